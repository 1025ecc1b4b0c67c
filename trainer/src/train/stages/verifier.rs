//! Trains the screen and the judge on graded drafts from cases that the operator has not seen.

use anyhow::Result;
use overlap_engine::verifier::{self, Candidate, Grade};
use overlap_engine::weights::Writer;
use pollster::block_on;
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use crate::progress;
use crate::train::fit::Recipe;
use crate::train::judged::Trial;
use crate::train::scoring::{Row, fit_scorer};
use crate::train::session::Session;

const RECIPE: Recipe = Recipe { epochs: 100, batch: 64, rate: 5e-3, decay: 0.3 };

pub fn train(session: &Session) -> Result<Option<Writer>> {
    let (model, grades, trials) = (session.model()?, session.grades(), session.trials()?);
    let graded: Vec<_> = trials.iter().filter_map(|trial| Some((trial, grades.get(&trial.key())?))).collect();
    let bar = progress::steps("Checking drafts", graded.len());
    let rows = graded.par_iter().map(|&(trial @ Trial { pairing, .. }, judged)| {
        let views = &block_on(model.views(&[pairing]))?[0];
        let drafts = judged.iter().filter_map(|judged| {
            Some((Candidate::new(pairing, views, judged.proposal.side, trial.draft(&judged.proposal)?), judged.grade))
        });
        let drafts: Vec<_> = drafts.collect();
        let checks =
            block_on(model.check(&drafts.iter().map(|(candidate, _)| (pairing, candidate)).collect::<Vec<_>>()))?;
        let held_out = (xxh3_64(trial.case.as_bytes()) >> 32).is_multiple_of(10);
        let rows = drafts.iter().zip(checks.rows()).map(|((candidate, grade), check)| {
            [&candidate.clues[..], check]
                .map(|clues| Row {
                    clues: clues.into(),
                    answers: Grade::ALL.map(|each| each == *grade).into(),
                    held_out,
                })
                .into()
        });
        bar.inc(1);
        Ok(rows.collect::<Vec<(Row, Row)>>())
    });
    let (screened, checked): (Vec<_>, Vec<_>) = rows.collect::<Result<Vec<_>>>()?.into_iter().flatten().unzip();
    let screen = fit_scorer(session, "screen", RECIPE, verifier::screen, &screened)?;
    let judge = fit_scorer(session, "judge", RECIPE, verifier::judge, &checked)?;
    let Some((mut both, judge)) = screen.zip(judge) else { return Ok(None) };
    both.extend(judge);
    Ok(Some(both))
}
