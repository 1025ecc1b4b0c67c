//! A record of what each stage did with two sentences, to be drawn.
//!
//! The [`Comparer`] runs as it always does, on a crew that takes notes. So no stage knows of tracing, and a comparison
//! that is not traced pays nothing for it.

mod attention;
mod drafts;
mod force;
mod map;
mod paths;
mod probe;

use std::cell::{Cell, OnceCell};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use self::attention::{Pass, Token};
pub use self::drafts::{Fate, Origin, Rated};
pub use self::force::Forced;
pub use self::paths::STOP;
pub use self::probe::{Probe, Support};
use crate::align::Pairing;
use crate::backend::Backend;
use crate::compare::Bars;
use crate::decoder::Choices;
use crate::encoder::Reading;
use crate::matrix::sigmoid;
use crate::operator::partner;
use crate::text::sentences;
use crate::verifier::Finding;
use crate::{Comparer, Crew, Done, Error, Job, Model, Result, Strictness};

/// The version of the JSON form of a [`Trace`].
pub const TRACE_VERSION: u32 = 1;

/// A trace, or the reason, in words for users, why its input cannot have one.
pub type Refusable<T> = std::result::Result<T, String>;

/// What to trace. Only the first sentence of each text is used.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct Question {
    pub texts: [String; 2],
    pub forced: Vec<Forced>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Trace {
    pub version: u32,
    pub question: Question,
    /// A text had more than one sentence.
    pub shortened: bool,
    pub sides: [Side; 2],
    /// The share of the word vectors' variance along each axis of the map.
    pub spread: [f32; 2],
    /// The operator's chances that the sentences share a fact, and that they disagree.
    pub shared: f32,
    pub disputed: f32,
    /// How many different drafts were written.
    pub drafted: usize,
    /// Those that the judge rated, best first; then the best of the rest, the whole sentences, and
    /// those of note that a rule bars.
    pub drafts: Vec<Rated>,
    /// One for each strictness.
    pub outcomes: Vec<Outcome>,
}

/// What became of one sentence.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Side {
    pub reading: Arc<Reading>,
    pub alone: Pass,
    pub beside: Pass,
    /// Each word's place on the map.
    pub points: Vec<[f32; 2]>,
    /// For each word, the word opposite that stands for it.
    pub partners: Vec<usize>,
    /// The operator's own chance for keeping each word.
    pub keep: Vec<f32>,
    /// The decoder's choices, once words have been forced.
    pub choices: Choices,
}

/// What the comparison reports.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Outcome {
    pub strictness: Strictness,
    pub statement: Option<String>,
    /// The sentences agree, but no statement could be written.
    pub matched: bool,
    pub disputed: bool,
}

impl Trace {
    /// The least rating by the judge at which a draft can be the statement.
    pub fn pass_mark(&self, strictness: Strictness) -> f32 {
        Bars::new(strictness).for_statement(self.outcome(strictness).disputed)
    }

    pub fn outcome(&self, strictness: Strictness) -> &Outcome {
        self.outcomes.iter().find(|outcome| outcome.strictness == strictness).expect("every strictness is traced")
    }
}

/// A crew of one that keeps what it learns while it examines a pair.
struct Witness<'a, B: Backend> {
    model: &'a Model<B>,
    question: &'a Question,
    shortened: Cell<bool>,
    trace: OnceCell<Trace>,
}

impl<B: Backend> Crew for Witness<'_, B> {
    fn size(&self) -> usize {
        1
    }

    async fn run(&self, job: Job) -> Result<Done> {
        match job {
            Job::Split(text) => {
                let mut sentences = sentences(&text, &self.model.tokenizer);
                self.shortened.set(self.shortened.get() || sentences.len() > 1);
                sentences.truncate(1);
                Ok(Done::Sentences(sentences))
            }
            Job::Examine(pairings) => Ok(Done::Findings(vec![self.examine(&pairings[0]).await?])),
            job => Box::pin(self.model.run(job)).await,
        }
    }
}

impl<B: Backend> Witness<'_, B> {
    async fn examine(&self, pairing: &Pairing) -> Result<Finding> {
        let (model, readings) = (self.model, &pairing.readings);
        // The comparer puts the texts in an order of its own.
        let swapped = sentences(&self.question.texts[0], &model.tokenizer)[0].text != readings[0].text;
        let turn = |side: usize| side ^ usize::from(swapped);

        let unforced = model.views(&[pairing]).await?.remove(0);
        let forced = self.question.forced.iter().map(|&forced| Forced { side: turn(forced.side), ..forced });
        let forced: Vec<_> = forced.filter(|forced| forced.fits(readings)).collect();
        let mut views = unforced.clone();
        forced.iter().for_each(|forced| forced.apply(&mut views[forced.side].choices));
        let drafts::Weighed { finding, drafted, mut drafts } = model.weigh(pairing, &views, &forced).await?;
        drafts.iter_mut().for_each(|draft| draft.reorder(swapped));

        let (own, other) = (&readings[turn(0)], &readings[turn(1)]);
        let map::Map { points: [points_a, points_b], spread } = map::Map::new([own, other]);
        let side = async |side: usize, points| -> Result<Side> {
            let (own, other) = (&readings[turn(side)], &readings[turn(1 - side)]);
            Ok(Side {
                reading: own.clone(),
                alone: model.pass(side, own, None).await?,
                beside: model.pass(side, own, Some(other)).await?,
                points,
                partners: own.words.iter().map(|word| partner(word, other)).collect(),
                keep: unforced[turn(side)].choices.keep.iter().copied().map(sigmoid).collect(),
                choices: views[turn(side)].choices.clone(),
            })
        };
        let trace = Trace {
            version: TRACE_VERSION,
            question: self.question.clone(),
            shortened: self.shortened.get(),
            sides: [side(0, points_a).await?, side(1, points_b).await?],
            spread,
            shared: sigmoid(finding.shared),
            disputed: sigmoid(finding.disputed),
            drafted,
            drafts,
            outcomes: Vec::new(),
        };
        self.trace.get_or_init(|| trace);
        Ok(finding)
    }
}

impl<B: Backend> Model<B> {
    /// Compares two sentences, and records each stage.
    pub async fn trace(&self, question: &Question) -> Result<Refusable<Trace>> {
        let witness = Witness { model: self, question, shortened: Cell::new(false), trace: OnceCell::new() };
        let (mut comparer, mut outcomes, [a, b]) = (Comparer::default(), Vec::new(), &question.texts);
        // The first comparison does the work, and the others come from its caches.
        for strictness in [Strictness::Strict, Strictness::Balanced, Strictness::Generous] {
            let found = match comparer.compare(&witness, a, b, strictness, drop).await {
                Err(refusal @ (Error::TooLong { .. } | Error::NotEnglish { .. })) => {
                    return Ok(Err(refusal.to_string()));
                }
                found => found?,
            };
            outcomes.push(Outcome {
                strictness,
                statement: found.statements.into_iter().next().map(|statement| statement.text),
                matched: !found.passages.is_empty(),
                disputed: !found.conflicts.is_empty(),
            });
        }
        let trace = witness.trace.into_inner().map(|trace| Trace { outcomes, ..trace });
        Ok(trace.ok_or_else(|| "Each sentence needs at least one word.".to_owned()))
    }
}
