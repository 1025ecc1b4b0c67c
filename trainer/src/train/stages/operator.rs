//! Trains the operator and the decoder together: on every link in both directions, and on the near misses that the
//! aligner picks in whole documents.

use std::sync::Arc;

use anyhow::Result;
use candle_core::Tensor;
use overlap_engine::align::links::{self, Shortlist};
use overlap_engine::backend::candle::Candle;
use overlap_engine::backend::cpu::Cpu;
use overlap_engine::backend::{Backend, Packing};
use overlap_engine::decoder::{Decoder, Draft, INSERTS, Scores};
use overlap_engine::encoder::Reading;
use overlap_engine::operator::{Operator, column, layout};
use overlap_engine::train::Variables;
use overlap_engine::train::loss::{Answer, Pick, answers, choices};
use overlap_engine::weights::Writer;

use crate::train::features::Features;
use crate::train::fit::{Example, Recipe};
use crate::train::labels::Label;
use crate::train::session::Session;

const RECIPE: Recipe = Recipe { epochs: 8, batch: 32, rate: 1.5e-3, decay: 0.1 };

/// A sentence has one verdict but many words.
const VERDICT_WEIGHT: f32 = 4.0;

/// Unlinked pairs above this logit are near misses.
const NEAR: f32 = -3.5;

/// One sentence, held against another.
struct Target {
    own: Arc<Reading>,
    other: Arc<Reading>,
    shared: bool,
    writable: bool,
    disputed: bool,
    /// The overlap, whether each step follows a comma, and whether the decoder could write it.
    overlap: Option<(Draft, Vec<bool>, bool)>,
    held_out: bool,
}

type Lesson = (Target, Features);

impl Example for Lesson {
    fn length(&self) -> usize {
        self.0.own.words.len()
    }

    fn is_held_out(&self) -> bool {
        self.0.held_out
    }
}

fn targets(session: &Session) -> Result<Vec<Target>> {
    let (cases, scorer) = (session.split(|case| !case.links.is_empty()), session.load(|source| links::scorer(source))?);
    let mut targets = Vec::new();
    for (split, texts) in cases.iter().zip(session.resolve(&cases)?) {
        let mut misses = Vec::new();
        if split.case.documents {
            let shortlist = Shortlist::new([&texts[0], &texts[1]]);
            let logits = pollster::block_on(scorer.score(&Cpu::new(), shortlist.clues.clone()))?;
            // Headings are never linked, even where they say a shared fact.
            let unlinked = |pair: &[usize; 2]| {
                split.labels.iter().all(|label| label.sentences != *pair)
                    && (0..2).all(|side| !texts[side][pair[side]].sentence.heading)
            };
            let near =
                shortlist.pairs.into_iter().zip(logits.data).filter(|(pair, logit)| *logit > NEAR && unlinked(pair));
            misses.extend(near.map(|(sentences, _)| Label {
                sentences,
                writable: [false; 2],
                deletions: [None, None],
                disputed: false,
            }));
        }
        for label in split.labels.iter().chain(&misses) {
            let passages = [0, 1].map(|side| &texts[side][label.sentences[side]]);
            targets.extend([0, 1].map(|side| Target {
                own: passages[side].reading.clone(),
                other: passages[1 - side].reading.clone(),
                shared: label.writable.contains(&true),
                writable: label.writable[side],
                disputed: label.disputed,
                overlap: label.deletions[side].as_ref().map(|deletion| deletion.apply(&passages[side].sentence)),
                held_out: split.case.held_out,
            }));
        }
    }
    Ok(targets)
}

fn operator_loss(logits: &Tensor, batch: &[&Lesson], packing: &Packing) -> Result<Tensor> {
    let mut cells = Vec::new();
    for ((target, _), rows) in batch.iter().zip(&packing.sequences) {
        let verdicts =
            [(column::SHARED, target.shared), (column::WRITABLE, target.writable), (column::DISPUTED, target.disputed)];
        cells.extend(verdicts.map(|(column, yes)| Answer { row: rows.start, column, yes, weight: VERDICT_WEIGHT }));
        if let Some((draft, ..)) = &target.overlap {
            let words = rows.clone().skip(1).enumerate();
            cells.extend(words.map(|(word, row)| Answer {
                row,
                column: column::KEEP,
                yes: draft.keeps(word),
                weight: 0.5,
            }));
        }
    }
    Ok(answers(logits, &cells)?)
}

fn decoder_loss(b: &Candle, scores: &Scores<Tensor>, batch: &[&Lesson], packing: &Packing) -> Result<Tensor> {
    // A move goes from one place of a sentence to another. A join is made at the row that a move arrives at.
    let (mut move_rows, mut moves, mut join_rows, mut inserts, mut commas) = (vec![], vec![], vec![], vec![], vec![]);
    let mut left_from = vec![0; packing.rows()];
    for ((target, _), rows) in batch.iter().zip(&packing.sequences) {
        let Some((draft, after_comma, true)) = &target.overlap else { continue };
        let mut from = 0;
        for (step, &yes) in draft.steps.iter().zip(after_comma) {
            let (to, row) = (step.word + 1, rows.start + step.word + 1);
            move_rows.push(rows.start + from);
            moves.push((from, to, rows.len()));
            left_from[row] = (rows.start + from) as u32;
            join_rows.push(row);
            inserts.push(step.insert);
            commas.push(Answer { row, column: INSERTS.len(), yes, weight: if to > from + 1 { 1.0 } else { 0.1 } });
            from = to;
        }
        move_rows.push(rows.start + from);
        moves.push((from, 0, rows.len()));
    }
    let next = choices(&scores.next, &move_rows, |at, column| match moves[at] {
        (from, to, places) if column < places && (column > from || column == 0 && from > 0) => {
            Pick::right_if(column == to)
        }
        _ => Pick::Barred,
    })?;
    let joins = b.add(&b.gather(&scores.leaving, &left_from)?, &scores.arriving)?;
    let insert =
        |at: usize, column| if column < INSERTS.len() { Pick::right_if(column == inserts[at]) } else { Pick::Barred };
    Ok((((next + choices(&joins, &join_rows, insert)?)? + answers(&joins, &commas)?)? * 0.5)?)
}

pub fn train(session: &Session) -> Result<Option<Writer>> {
    let targets = targets(session)?;
    let pairs: Vec<_> = targets.iter().map(|target| [target.other.text.as_str(), &target.own.text]).collect();
    let features = session.features.beside(&pairs)?;
    let lessons: Vec<Lesson> = targets.into_iter().zip(features).collect();
    let variables = Variables::new(session.seed);
    let (operator, decoder) = (Operator::new(&variables)?, Decoder::new(&variables)?);
    let heads = session.fit("operator", RECIPE, &variables, &lessons, |b, batch| {
        let entailment: Vec<_> = batch.iter().map(|(_, features)| features.entailment()).collect();
        let layout = layout(
            batch.iter().zip(&entailment).map(|((target, _), logits)| (&*target.own, &*target.other, &logits[..])),
        );
        let marks =
            operator.forward(b, &b.upload(Features::stack(batch.iter().map(|(_, features)| features)))?, &layout)?;
        let scores = decoder.forward(b, &marks.vectors, &layout.packing)?;
        Ok((operator_loss(&marks.logits, batch, &layout.packing)? + decoder_loss(b, &scores, batch, &layout.packing)?)?)
    })?;
    Ok(Some(heads))
}
