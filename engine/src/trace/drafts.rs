//! The drafts of one pair, with their ratings and what became of them.

use serde::{Deserialize, Serialize};

use super::{Forced, Support, Trace};
use crate::align::Pairing;
use crate::backend::Backend;
use crate::decoder;
use crate::matrix::argmax;
use crate::verifier::{Candidate, Finding, Grade, objection};
use crate::{Matrix, Model, Result, Strictness, View};

/// How many drafts are listed, the whole sentences aside. Each costs two passes through the backbone.
const LISTED: usize = 5;

#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    Beam,
    Pruning,
    Whole,
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Rated {
    pub side: usize,
    pub origin: Origin,
    pub text: String,
    /// By A, and by B. A comparison computes this only for the drafts that it gives to the judge.
    pub support: [Support; 2],
    /// The chances that it is good. Two equal sentences need no screen, and only the best drafts reach the judge.
    pub screen: Option<f32>,
    pub judge: Option<f32>,
    /// What is likeliest to be wrong with it, by the last of the two to rate it.
    pub fault: Option<Grade>,
    /// The rule that bars it, if one does.
    pub objection: Option<String>,
    /// Why it did not reach the judge.
    stopped: Option<Fate>,
}

/// What became of a draft.
#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Fate {
    Chosen,
    /// The judge passed it, and preferred another.
    Outranked,
    /// The judge rated it below the bar.
    Rejected,
    /// The search ended before its turn.
    Skipped,
    /// The screen rated it hopeless.
    Screened,
    /// It breaks a rule, and so was never rated.
    Barred,
    /// The operator doubts that the sentences share anything.
    Unshared,
}

impl Rated {
    pub(super) fn reorder(&mut self, swapped: bool) {
        if swapped {
            self.side = 1 - self.side;
            self.support.reverse();
        }
    }
}

impl Trace {
    /// The fate of each of [`drafts`](Self::drafts).
    pub fn fates(&self, strictness: Strictness) -> Vec<Fate> {
        let statement = self.outcome(strictness).statement.as_ref();
        let passes = |draft: &Rated| draft.judge >= Some(self.pass_mark(strictness));
        let chosen = self.drafts.iter().position(|draft| passes(draft) && Some(&draft.text) == statement);
        let fate = |(index, draft): (usize, &Rated)| match draft.stopped {
            Some(fate) => fate,
            None if Some(index) == chosen => Fate::Chosen,
            None if !passes(draft) => Fate::Rejected,
            None if statement.is_some() => Fate::Outranked,
            None => Fate::Unshared,
        };
        self.drafts.iter().enumerate().map(fate).collect()
    }
}

pub(super) struct Weighed {
    pub finding: Finding,
    pub drafted: usize,
    pub drafts: Vec<Rated>,
}

fn is_same(x: &Candidate, y: &Candidate) -> bool {
    x.side == y.side && x.draft == y.draft
}

impl<B: Backend> Model<B> {
    /// Examines a pairing, less the drafts that disobey `forced`.
    pub(super) async fn weigh(&self, pairing: &Pairing, views: &[View; 2], forced: &[Forced]) -> Result<Weighed> {
        let (pairings, sources) = (std::slice::from_ref(pairing), pairing.readings.each_ref().map(|own| &*own.text));
        let obeys = |candidate: &Candidate| forced.iter().all(|forced| forced.allows(candidate));
        let (finding, mut screened) = if sources[0] == sources[1] && forced.is_empty() {
            (self.examine(pairings).await?.remove(0), Vec::new())
        } else {
            let (finding, mut queue) = self.open(pairing, views.clone()).await?;
            queue.retain(obeys);
            let finding = self.search(pairings, vec![finding], vec![queue]).await?.remove(0);
            (finding, self.candidates(pairing, views).await?)
        };
        screened.retain(obeys);
        screened.sort_by(|x, y| y.promise().total_cmp(&x.promise()));

        let is_whole = |candidate: &Candidate| candidate.draft.steps.len() == views[candidate.side].choices.keep.len();
        let mut listed: Vec<_> = finding.candidates.iter().collect();
        for candidate in &screened {
            if (listed.len() < LISTED || is_whole(candidate)) && listed.iter().all(|seen| seen.text != candidate.text) {
                listed.push(candidate);
            }
        }
        let mut drafted = screened.len().max(listed.len());
        let written = [0, 1].map(|side| {
            let drafts = decoder::drafts(&pairing.readings[side], &views[side].choices).into_iter();
            drafts.map(|draft| Candidate::new(pairing, views, side, draft)).filter(obeys).collect::<Vec<_>>()
        });
        for (rank, candidate) in written.iter().flat_map(|side| side.iter().enumerate()) {
            if objection(pairing, candidate).is_some() {
                drafted += 1;
                listed.extend((rank == 0 || is_whole(candidate)).then_some(candidate));
            }
        }

        let mut drafts = Vec::new();
        for (index, candidate) in listed.into_iter().enumerate() {
            let judged = index < finding.candidates.len();
            let screened = screened.iter().find(|screened| is_same(screened, candidate));
            let origin = match views[candidate.side].choices.beam().contains(&candidate.draft) {
                _ if is_whole(candidate) => Origin::Whole,
                true => Origin::Beam,
                false => Origin::Pruning,
            };
            let objection = objection(pairing, candidate).map(str::to_owned);
            let stopped = match candidate.is_hopeless() {
                _ if objection.is_some() => Fate::Barred,
                _ if !finding.may_be_shared() => Fate::Unshared,
                true => Fate::Screened,
                false => Fate::Skipped,
            };
            drafts.push(Rated {
                side: candidate.side,
                origin,
                text: candidate.text.clone(),
                support: self.support(sources, &candidate.text).await?,
                screen: screened.map(|screened| screened.confidence),
                judge: judged.then_some(candidate.confidence),
                fault: match screened {
                    Some(screened) => Some(self.fault(pairing, screened, judged).await?),
                    None => None,
                },
                objection,
                stopped: (!judged).then_some(stopped),
            });
        }
        Ok(Weighed { finding, drafted, drafts })
    }

    async fn fault(&self, pairing: &Pairing, screened: &Candidate, judged: bool) -> Result<Grade> {
        let (scorer, clues) = if judged {
            (&self.judge, self.check(&[(pairing, screened)]).await?)
        } else {
            (&self.screen, Matrix::new(screened.clues.len(), screened.clues.clone()))
        };
        Ok(Grade::ALL[1 + argmax(&scorer.score(&self.backend, clues).await?.data[1..])])
    }
}
