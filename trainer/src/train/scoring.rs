//! Trains a scorer to answer yes-or-no questions from rows of clues.

use anyhow::Result;
use overlap_engine::Matrix;
use overlap_engine::backend::candle::Candle;
use overlap_engine::layers::Scorer;
use overlap_engine::train::Variables;
use overlap_engine::train::loss::{Answer, answers};
use overlap_engine::weights::Writer;

use super::fit::{Example, Recipe};
use super::session::Session;

pub struct Row {
    pub clues: Vec<f32>,
    /// One for each output of the scorer.
    pub answers: Vec<bool>,
    pub held_out: bool,
}

impl Example for Row {
    fn is_held_out(&self) -> bool {
        self.held_out
    }
}

pub fn fit_scorer(
    session: &Session,
    name: &str,
    recipe: Recipe,
    build: impl FnOnce(&Variables) -> overlap_engine::Result<Scorer<Candle>>,
    rows: &[Row],
) -> Result<Option<Writer>> {
    if rows.iter().all(Row::is_held_out) {
        return Ok(None);
    }
    let variables = Variables::new(session.seed);
    let scorer = build(&variables)?;
    let heads = session.fit(name, recipe, &variables, rows, |b, batch| {
        let logits = scorer.forward(b, Matrix::from_rows(batch[0].clues.len(), batch.iter().map(|row| &row.clues)))?;
        let cells = batch.iter().enumerate().flat_map(|(row, example)| {
            example.answers.iter().enumerate().map(move |(column, &yes)| Answer { row, column, yes, weight: 1.0 })
        });
        Ok(answers(&logits, &cells.collect::<Vec<_>>())?)
    })?;
    Ok(Some(heads))
}
