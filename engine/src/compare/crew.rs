//! The work of a comparison, cut into jobs that any thread or worker with the model can do.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::align::Pairing;
use crate::backend::{Backend, Packing};
use crate::encoder::Reading;
use crate::encoder::backbone::LAYERS;
use crate::text::{Sentence, sentences};
use crate::trace::{Probe, Question, Refusable, Trace};
use crate::verifier::Finding;
use crate::{Matrix, Model, Result};

#[derive(Clone, Debug, Deserialize, Serialize)]
pub enum Job {
    Split(String),
    Read(Vec<String>),
    ScorePronouns(Matrix),
    ScoreLinks(Matrix),
    Examine(Vec<Pairing>),
    Trace(Question),
    Probe {
        sources: [String; 2],
        text: String,
    },
    /// Sequences of token ids, to go through the whole backbone. Benchmarks time this.
    Encode(Vec<Vec<u32>>),
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub enum Done {
    Sentences(Vec<Sentence>),
    Readings(Vec<Arc<Reading>>),
    Logits(Vec<f32>),
    Findings(Vec<Finding>),
    Trace(Refusable<Arc<Trace>>),
    Probe(Refusable<Probe>),
    /// The last layer at each sequence's first token.
    Vectors(Matrix),
}

/// Whatever does jobs: one model, or a pool of threads or workers that each have one.
#[expect(async_fn_in_trait, reason = "browser workers are not `Send`")]
pub trait Crew {
    /// How many jobs it can do at once.
    fn size(&self) -> usize;

    async fn run(&self, job: Job) -> Result<Done>;
}

impl<B: Backend> Crew for Model<B> {
    fn size(&self) -> usize {
        1
    }

    async fn run(&self, job: Job) -> Result<Done> {
        Ok(match job {
            Job::Split(text) => Done::Sentences(sentences(&text, &self.tokenizer)),
            Job::Read(sentences) => Done::Readings(self.read(&sentences).await?.into_iter().map(Arc::new).collect()),
            Job::ScorePronouns(clues) => Done::Logits(self.pronouns.score(&self.backend, clues).await?.data),
            Job::ScoreLinks(clues) => Done::Logits(self.links.score(&self.backend, clues).await?.data),
            Job::Examine(pairings) => Done::Findings(self.examine(&pairings).await?),
            Job::Trace(question) => Done::Trace(Box::pin(self.trace(&question)).await?.map(Arc::new)),
            Job::Probe { sources: [a, b], text } => Done::Probe(self.probe([&a, &b], &text).await?),
            Job::Encode(sequences) => {
                let (b, packing) = (&self.backend, Packing::new(sequences.iter().map(Vec::len)));
                let layers = self.backbone.layers(b, &sequences.concat(), &packing, LAYERS)?;
                Done::Vectors(b.download(&b.gather(&layers[LAYERS], &packing.starts())?).await?)
            }
        })
    }
}

/// Runs a job and unwraps its kind of answer.
macro_rules! ask {
    ($crew:expr, $job:expr, $kind:path) => {
        match $crew.run($job).await? {
            $kind(answer) => answer,
            _ => return Err($crate::Error::Backend("a worker answered the wrong question".into())),
        }
    };
}
pub(super) use ask;
