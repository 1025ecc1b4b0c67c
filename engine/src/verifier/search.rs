//! Finds the best statement of each pairing, checking as few candidates as it can.

use serde::{Deserialize, Serialize};

use super::{Candidate, objection};
use crate::Result;
use crate::align::Pairing;
use crate::backend::Backend;
use crate::decoder::Draft;
use crate::encoder::Reading;
use crate::matrix::sigmoid;
use crate::model::{Model, View};

/// Below this logit of sharing a fact, nothing is written.
pub const MAYBE_SHARED: f32 = -1.0;

/// The most candidates that are checked for one pairing.
const MAX_CHECKS: usize = 4;

/// A candidate that the screen rates below this is not checked.
const HOPELESS: f32 = 0.1;

/// The logit of what needs no model to see.
const CERTAIN: f32 = 9.0;

/// All that was learned about one pairing. The logits are means over both directions.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Finding {
    pub shared: f32,
    pub disputed: f32,
    /// For each side, each word's logit of being said by both.
    pub keep: [Vec<f32>; 2],
    /// The candidates that were checked, best first.
    pub candidates: Vec<Candidate>,
}

impl Finding {
    pub(crate) fn may_be_shared(&self) -> bool {
        self.shared > MAYBE_SHARED
    }
}

impl Candidate {
    pub(crate) fn is_hopeless(&self) -> bool {
        self.confidence <= HOPELESS
    }

    /// A wrong statement costs more than a right one gains, so confidence counts more than once.
    pub fn promise(&self) -> f32 {
        self.worth * self.confidence * self.confidence
    }
}

/// Both sides have this very sentence. It is a statement if it is a clause.
fn identical(pairing: &Pairing) -> Finding {
    let reading: &Reading = &pairing.readings[0];
    let keep = vec![CERTAIN; reading.words.len()];
    let clause =
        reading.words.iter().any(|word| word.is_finite()) && reading.words.iter().any(|word| word.is_subject());
    let text = if crate::text::is_closed(&reading.text) {
        reading.text.clone()
    } else {
        format!("{}.", reading.text.trim_end_matches([':', ';', ',']))
    };
    let whole =
        Candidate { side: 0, draft: Draft::of(0..keep.len()), text, worth: 1.0, confidence: 1.0, clues: Vec::new() };
    let stated =
        clause && !pairing.settings.iter().all(|setting| setting.heading) && objection(pairing, &whole).is_none();
    Finding {
        shared: CERTAIN,
        disputed: -CERTAIN,
        keep: [keep.clone(), keep],
        candidates: Vec::from_iter(stated.then_some(whole)),
    }
}

impl<B: Backend> Model<B> {
    pub async fn examine(&self, pairings: &[Pairing]) -> Result<Vec<Finding>> {
        let differs = |pairing: &&Pairing| pairing.readings[0].text != pairing.readings[1].text;
        let mut views = self.views(&pairings.iter().filter(differs).collect::<Vec<_>>()).await?.into_iter();
        let (mut findings, mut queues) = (Vec::new(), Vec::new());
        for pairing in pairings {
            let (finding, queue) = match differs(&pairing).then(|| views.next()).flatten() {
                Some(views) => self.open(pairing, views).await?,
                None => (identical(pairing), Vec::new()),
            };
            findings.push(finding);
            queues.push(queue);
        }
        self.search(pairings, findings, queues).await
    }

    /// Each round checks one more candidate of every pairing that might yet do better.
    pub(crate) async fn search(
        &self,
        pairings: &[Pairing],
        mut findings: Vec<Finding>,
        mut queues: Vec<Vec<Candidate>>,
    ) -> Result<Vec<Finding>> {
        for _ in 0..MAX_CHECKS {
            let next = queues.iter_mut().zip(&findings).enumerate().filter_map(|(index, (queue, finding))| {
                let to_beat = finding.candidates.first().map_or(0.0, Candidate::promise);
                Some((index, queue.pop_if(|next| next.promise() > to_beat)?))
            });
            let next: Vec<_> = next.collect();
            let clues = self
                .check(&next.iter().map(|(index, candidate)| (&pairings[*index], candidate)).collect::<Vec<_>>())
                .await?;
            for ((index, candidate), logits) in
                next.into_iter().zip(self.judge.score(&self.backend, clues).await?.rows())
            {
                let checked = &mut findings[index].candidates;
                checked.push(Candidate { confidence: sigmoid(logits[0]), clues: Vec::new(), ..candidate });
                checked.sort_by(|x, y| y.promise().total_cmp(&x.promise()));
            }
        }
        Ok(findings)
    }

    /// A finding with nothing checked yet, and the candidates to check, best last.
    pub(crate) async fn open(&self, pairing: &Pairing, views: [View; 2]) -> Result<(Finding, Vec<Candidate>)> {
        let [a, b] = [views[0].verdict, views[1].verdict];
        let (shared, disputed) = (a.shared.midpoint(b.shared), a.disputed.midpoint(b.disputed));
        let keep = views.each_ref().map(|view| view.choices.keep.clone());
        let finding = Finding { shared, disputed, keep, candidates: Vec::new() };
        let mut queue = if finding.may_be_shared() { self.candidates(pairing, &views).await? } else { Vec::new() };
        queue.retain(|candidate| !candidate.is_hopeless());
        queue.sort_by(|x, y| x.promise().total_cmp(&y.promise()));
        Ok((finding, queue))
    }
}
