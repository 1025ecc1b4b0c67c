//! Overruling the operator about a word.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::STOP;
use crate::decoder::Choices;
use crate::encoder::Reading;
use crate::matrix::log_softmax;
use crate::verifier::Candidate;

/// The keep logit of a word that is forced in.
const SURE: f32 = 6.0;

/// The log-probability that the decoder gives to a step that cannot be taken.
pub(super) const IMPOSSIBLE: f32 = -99.0;

/// A word that every draft from its sentence must keep, or must drop.
#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
pub struct Forced {
    pub side: usize,
    pub word: usize,
    pub keep: bool,
}

impl Forced {
    pub(super) fn fits(self, readings: &[Arc<Reading>; 2]) -> bool {
        readings.get(self.side).is_some_and(|reading| self.word < reading.words.len())
    }

    pub(super) fn allows(self, candidate: &Candidate) -> bool {
        candidate.side != self.side || candidate.draft.keeps(self.word) == self.keep
    }

    /// Closes the steps that would break the rule, and shares their probability among the others.
    pub(super) fn apply(self, choices: &mut Choices) {
        choices.keep[self.word] = if self.keep { SURE } else { -SURE };
        let place = self.word + 1;
        for next in &mut choices.next[..place] {
            for (to, odds) in next.iter_mut().enumerate() {
                let breaks = if self.keep { to > place || to == STOP } else { to == place };
                if breaks || *odds <= IMPOSSIBLE {
                    *odds = f32::NEG_INFINITY;
                }
            }
            *next = log_softmax(next).into_iter().map(|odds| odds.max(IMPOSSIBLE)).collect();
        }
    }
}
