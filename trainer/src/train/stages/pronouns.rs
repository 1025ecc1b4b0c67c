//! Trains the choice of a pronoun's antecedent.

use anyhow::Result;
use overlap_engine::Matrix;
use overlap_engine::align::pronouns::{self, CLUES};
use overlap_engine::backend::Backend;
use overlap_engine::text::{lexicon, words};
use overlap_engine::train::Variables;
use overlap_engine::train::loss::{Pick, choices};
use overlap_engine::weights::Writer;

use crate::train::fit::{Example, Recipe};
use crate::train::session::Session;

const RECIPE: Recipe = Recipe { epochs: 14, batch: 32, rate: 4e-3, decay: 0.3 };

struct Lesson {
    clues: Matrix,
    /// For each row of clues.
    right: Vec<bool>,
    held_out: bool,
}

impl Example for Lesson {
    fn is_held_out(&self) -> bool {
        self.held_out
    }
}

pub fn train(session: &Session) -> Result<Option<Writer>> {
    let cases = session.split(|case| !case.pronouns.is_empty());
    let mut lessons = Vec::new();
    for (split, texts) in cases.iter().zip(session.read(&cases)?) {
        for (side, text) in ['a', 'b'].into_iter().zip(&texts) {
            for question in pronouns::questions(text) {
                let start = text[question.sentence].sentence.words[question.word].start;
                let anaphor = split.case.pronouns.iter().find(|anaphor| anaphor.side == side && anaphor.start == start);
                let phrase =
                    anaphor.map(|anaphor| anaphor.refers_to.to_lowercase().replace('’', "'")).unwrap_or_default();
                // In "the head of the school", the antecedent is not the school.
                let phrase = phrase.split(" of ").next().unwrap_or_default();
                let last = words(phrase).pop().map(|at| lexicon::base(&phrase[at]));
                let mut right: Vec<_> =
                    question.mentions.iter().map(|mention| Some(mention.key(text)) == last).collect();
                right.insert(0, !right.contains(&true));
                lessons.push(Lesson { clues: question.clues, right, held_out: split.case.held_out });
            }
        }
    }
    if lessons.iter().all(Lesson::is_held_out) {
        return Ok(None);
    }
    let variables = Variables::new(session.seed);
    let scorer = pronouns::scorer(&variables)?;
    let heads = session.fit("pronouns", RECIPE, &variables, &lessons, |b, batch| {
        let logits = scorer.forward(b, Matrix::from_rows(CLUES, batch.iter().map(|lesson| &lesson.clues.data)))?;
        // One row of the table for each question, padded with repeats that are barred.
        let packing = overlap_engine::backend::Packing::new(batch.iter().map(|lesson| lesson.right.len()));
        let longest = packing.longest();
        let cells = packing.sequences.iter().flat_map(|rows| rows.clone().cycle().take(longest).map(|row| row as u32));
        let table = b.gather(&logits, &cells.collect::<Vec<_>>())?.reshape(((), longest))?;
        let pick = |row: usize, column: usize| {
            batch[row].right.get(column).map_or(Pick::Barred, |&right| Pick::right_if(right))
        };
        Ok(choices(&table, &Vec::from_iter(0..batch.len()), pick)?)
    })?;
    Ok(Some(heads))
}
