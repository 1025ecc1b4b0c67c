//! Decides which draft, if any, is grammatical and said by both sentences.
//!
//! A cheap screen ranks all drafts from what is already known. The best are then read afresh and held against each
//! source, and a judge weighs all the evidence. Both learned from judged drafts, so their chances are calibrated.

mod clues;
mod rules;
mod search;

use serde::{Deserialize, Serialize};

pub use self::rules::objection;
pub use self::search::{Finding, MAYBE_SHARED};
use crate::Result;
use crate::align::Pairing;
use crate::backend::{Backend, Source};
use crate::decoder::{Draft, drafts, write};
use crate::layers::Scorer;
use crate::matrix::{Matrix, sigmoid};
use crate::model::{Model, View};

/// How a draft was judged. The scorers have a logit for each, in this order.
#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Grade {
    Good,
    Ungrammatical,
    Unfaithful,
    Empty,
}

impl Grade {
    pub const ALL: [Self; 4] = [Self::Good, Self::Ungrammatical, Self::Unfaithful, Self::Empty];
}

pub fn screen<B: Backend>(source: &impl Source<B>) -> Result<Scorer<B>> {
    Scorer::new(source, "screen", clues::OF_DRAFT, Grade::ALL.len())
}

pub fn judge<B: Backend>(source: &impl Source<B>) -> Result<Scorer<B>> {
    Scorer::new(source, "judge", clues::OF_DRAFT + clues::OF_CHECK, Grade::ALL.len())
}

/// A draft from one side of a pairing, written out.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Candidate {
    pub side: usize,
    pub draft: Draft,
    pub text: String,
    /// What it is worth if it is good, from 0 to 1: more for keeping more of what is shared, and for standing alone.
    pub worth: f32,
    /// The chance that it is good: the screen's, and later the judge's.
    pub confidence: f32,
    /// What the screen sees.
    #[serde(skip)]
    pub clues: Vec<f32>,
}

impl Candidate {
    /// `views` holds each side of the pairing against the other.
    pub fn new(pairing: &Pairing, views: &[View; 2], side: usize, draft: Draft) -> Self {
        let (reading, choices) = (&pairing.readings[side], &views[side].choices);
        let (text, clues) = (write(reading, &draft, choices), clues::of_draft(pairing, views, side, &draft));
        Self { side, text, worth: clues::worth(reading, &choices.keep, &draft), confidence: 0.0, clues, draft }
    }
}

impl<B: Backend> Model<B> {
    /// Holds each side of each pairing against the other.
    pub async fn views(&self, pairings: &[&Pairing]) -> Result<Vec<[View; 2]>> {
        let pairs = pairings.iter().flat_map(|Pairing { readings: [a, b], .. }| [[&**a, &**b], [&**b, &**a]]);
        Ok(self.hold(&pairs.collect::<Vec<_>>()).await?.as_chunks().0.to_vec())
    }

    /// The screened candidates of one pairing, side by side in the decoder's order. Headings and joined sentences give none.
    pub async fn candidates(&self, pairing: &Pairing, views: &[View; 2]) -> Result<Vec<Candidate>> {
        let writers = (0..2).filter(|&side| !pairing.settings[side].heading && !pairing.settings[side].joined);
        let all = writers.flat_map(|side| {
            let drafts = drafts(&pairing.readings[side], &views[side].choices);
            drafts.into_iter().map(move |draft| Candidate::new(pairing, views, side, draft))
        });
        let mut candidates: Vec<_> = all.filter(|candidate| objection(pairing, candidate).is_none()).collect();
        let rows = Matrix::from_rows(clues::OF_DRAFT, candidates.iter().map(|candidate| &candidate.clues));
        let logits = self.screen.score(&self.backend, rows).await?;
        candidates
            .iter_mut()
            .zip(logits.rows())
            .for_each(|(candidate, logits)| candidate.confidence = sigmoid(logits[0]));
        Ok(candidates)
    }

    /// What the judge sees of each candidate: the screen's clues, how it parses, and how each source supports it.
    pub async fn check(&self, candidates: &[(&Pairing, &Candidate)]) -> Result<Matrix> {
        let readings = self.read(&candidates.iter().map(|(_, candidate)| &candidate.text).collect::<Vec<_>>()).await?;
        let each = || candidates.iter().zip(&readings);
        let pairs = each().flat_map(|((pairing, candidate), written)| {
            [candidate.side, 1 - candidate.side].map(|side| [written, &pairing.readings[side]])
        });
        let views = self.hold(&pairs.collect::<Vec<_>>()).await?;
        let rows = each().zip(views.as_chunks().0).map(|(((pairing, candidate), written), views)| {
            [
                candidate.clues.clone(),
                clues::of_check(&pairing.readings[candidate.side], &candidate.draft, written, views),
            ]
            .concat()
        });
        Ok(Matrix::from_rows(clues::OF_DRAFT + clues::OF_CHECK, rows))
    }
}
