//! Trains the choice of sentence pairs, on documents that the meaning projection has not seen.

use anyhow::Result;
use overlap_engine::align::links::{self, Shortlist};
use overlap_engine::weights::Writer;

use crate::train::fit::Recipe;
use crate::train::scoring::{Row, fit_scorer};
use crate::train::session::Session;

const RECIPE: Recipe = Recipe { epochs: 20, batch: 128, rate: 1e-2, decay: 0.02 };

pub fn train(session: &Session) -> Result<Option<Writer>> {
    let cases = session.split(|case| case.documents && case.held_out);
    let mut rows = Vec::new();
    for (index, (split, [a, b])) in cases.iter().zip(session.resolve(&cases)?).enumerate() {
        let shortlist = Shortlist::new([&a, &b]);
        rows.extend(shortlist.pairs.iter().zip(shortlist.clues.rows()).map(|(pair, clues)| {
            let linked = split.labels.iter().any(|label| label.sentences == *pair);
            Row { clues: clues.into(), answers: vec![linked], held_out: index % 8 == 7 }
        }));
    }
    fit_scorer(session, "links", RECIPE, links::scorer, &rows)
}
