//! The decoder's choices for one sentence, and the search for the likeliest paths through them.

use serde::{Deserialize, Serialize};

use super::{Draft, INSERTS, Scores, Step};
use crate::matrix::{Matrix, log_sigmoid, log_softmax};

const BEAM: usize = 8;

/// How much the operator's opinion of the skipped and copied words counts in a step.
const KEEP_WEIGHT: f32 = 0.3;

/// Place 0 is both the start and the stop; place `w + 1` is word `w`.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Choices {
    /// The operator's logit for keeping each word.
    pub keep: Vec<f32>,
    /// From each place, the log-probability of each place coming next.
    pub next: Vec<Vec<f32>>,
    leaving: Matrix,
    arriving: Matrix,
}

impl Choices {
    /// From the `rows` of a batch that belong to one sentence.
    pub fn new(keep: Vec<f32>, scores: &Scores<Matrix>, rows: std::ops::Range<usize>) -> Self {
        let next = rows.clone().enumerate().map(|(from, row)| {
            let mut logits = vec![f32::NEG_INFINITY; rows.len()];
            let mut skipped = 0.0;
            for to in from + 1..rows.len() {
                logits[to] = scores.next.row(row)[to] + KEEP_WEIGHT * (skipped + log_sigmoid(keep[to - 1]));
                skipped += log_sigmoid(-keep[to - 1]);
            }
            if from > 0 {
                logits[0] = scores.next.row(row)[0] + KEEP_WEIGHT * skipped;
            }
            log_softmax(&logits).into_iter().map(|odds| odds.max(-99.0)).collect()
        });
        Self {
            next: next.collect(),
            keep,
            leaving: scores.leaving.slice(rows.clone()),
            arriving: scores.arriving.slice(rows),
        }
    }

    fn join(&self, from: usize, to: usize) -> Vec<f32> {
        self.leaving.row(from).iter().zip(self.arriving.row(to)).map(|(leaving, arriving)| leaving + arriving).collect()
    }

    /// The log-probability of each insert between two places.
    pub fn inserts(&self, from: usize, to: usize) -> Vec<f32> {
        log_softmax(&self.join(from, to)[..INSERTS.len()])
    }

    /// Whether a comma belongs at the cut between two words.
    pub fn wants_comma(&self, before: usize, after: usize) -> bool {
        self.join(before + 1, after + 1)[INSERTS.len()] > 0.0
    }

    /// The log-probability of each step of a draft, and of its stop.
    pub fn odds(&self, draft: &Draft) -> Vec<f32> {
        let (mut odds, mut from) = (Vec::new(), 0);
        for step in &draft.steps {
            odds.push(self.next[from][step.word + 1] + self.inserts(from, step.word + 1)[step.insert]);
            from = step.word + 1;
        }
        odds.push(self.next[from][0]);
        odds
    }

    /// The likeliest drafts, best first. A step depends only on the last word copied, so keeping the best few paths
    /// to each word finds them.
    pub fn beam(&self) -> Vec<Draft> {
        const HOPELESS: f32 = -9.0;
        let best = |mut paths: Vec<(f32, Draft)>| {
            paths.sort_by(|x, y| y.0.total_cmp(&x.0));
            paths.truncate(BEAM);
            paths
        };
        let mut reaching = vec![vec![(0.0, Draft::default())]];
        for to in 1..self.next.len() {
            let mut paths = Vec::new();
            for from in (0..to).filter(|&from| self.next[from][to] > HOPELESS) {
                for (insert, odds) in
                    self.inserts(from, to).into_iter().enumerate().filter(|&(_, odds)| odds > HOPELESS / 2.0)
                {
                    paths.extend(reaching[from].iter().map(|(score, draft)| {
                        let steps = [&draft.steps[..], &[Step { insert, word: to - 1 }]].concat();
                        (score + self.next[from][to] + odds, Draft { steps })
                    }));
                }
            }
            reaching.push(best(paths));
        }
        let ends = reaching.into_iter().zip(&self.next).skip(1);
        let stopped = ends.flat_map(|(paths, next)| paths.into_iter().map(|(score, draft)| (score + next[0], draft)));
        best(stopped.collect()).into_iter().map(|(_, draft)| draft).collect()
    }
}
