//! `overlap data`: lists a model's drafts on held-out cases, to be graded for the verifier.

use std::io::Write;
use std::path::Path;

use anyhow::Result;
use overlap_engine::verifier::{Candidate, MAYBE_SHARED};
use pollster::block_on;
use rayon::prelude::*;
use serde::Serialize;

use super::Inputs;
use super::judged::Proposal;

/// The drafts listed for one pair of sentences.
const DRAFTS: usize = 4;

#[derive(Serialize)]
struct Line<'a> {
    #[serde(flatten)]
    proposal: Proposal,
    a: &'a str,
    b: &'a str,
    text: String,
    screen: f32,
}

pub fn run(inputs: Inputs, backbone_dir: Option<&Path>) -> Result<()> {
    let session = inputs.session(backbone_dir)?;
    let (model, grades, trials) = (session.model()?, session.grades(), session.trials()?);
    let lines = trials.par_iter().map(|trial| {
        let views = &block_on(model.views(&[&trial.pairing]))?[0];
        if views[0].verdict.shared.midpoint(views[1].verdict.shared) <= MAYBE_SHARED {
            return Ok(Vec::new());
        }
        let mut candidates = block_on(model.candidates(&trial.pairing, views))?;
        // The decoder's first choice from each side, then the screen's favourites.
        let firsts = [0, 1].map(|side| candidates.iter().find(|candidate| candidate.side == side).cloned());
        let rank = |candidate: &Candidate| {
            candidate.promise() + f32::from(firsts.iter().flatten().any(|first| first == candidate))
        };
        candidates.sort_by(|x, y| rank(y).total_cmp(&rank(x)));
        let [a, b] = trial.sentences.each_ref().map(|sentence| sentence.text.as_str());
        let lines = candidates.into_iter().take(DRAFTS).map(|Candidate { side, draft, text, confidence, .. }| Line {
            proposal: trial.proposal(side, &draft),
            a,
            b,
            text,
            screen: confidence,
        });
        let graded = || grades.get(&trial.key()).into_iter().flatten();
        Ok(lines.filter(|line| graded().all(|judged| judged.proposal != line.proposal)).collect())
    });
    for line in lines.collect::<Result<Vec<Vec<_>>>>()?.iter().flatten() {
        writeln!(std::io::stdout(), "{}", serde_json::to_string(line)?)?;
    }
    Ok(())
}
