//! Trains the projection under which linked sentences lie close together.

use anyhow::Result;
use overlap_engine::Matrix;
use overlap_engine::backend::{Activation, Backend};
use overlap_engine::encoder::backbone::FEATURES;
use overlap_engine::encoder::meaning_layer;
use overlap_engine::train::Variables;
use overlap_engine::train::loss::{Pick, choices};
use overlap_engine::weights::Writer;

use crate::train::features::Features;
use crate::train::fit::{Example, Recipe};
use crate::train::session::Session;

const RECIPE: Recipe = Recipe { epochs: 8, batch: 48, rate: 1e-3, decay: 0.1 };

/// Multiplies cosines into logits.
const SHARPNESS: f64 = 14.0;

/// The links of one case: for each, the mean word features of its two sentences. Links from one case share a batch,
/// where they are each other's hardest wrong answers.
struct Lesson {
    links: Vec<[Vec<f32>; 2]>,
    held_out: bool,
}

impl Example for Lesson {
    fn is_held_out(&self) -> bool {
        self.held_out
    }
}

fn mean(features: &Features) -> Vec<f32> {
    let matrix = Features::stack([features]);
    let mut mean = vec![0.0; FEATURES];
    for row in matrix.rows().skip(1) {
        mean.iter_mut().zip(row).for_each(|(mean, value)| *mean += value / (matrix.len() - 1) as f32);
    }
    mean
}

pub fn train(session: &Session) -> Result<Option<Writer>> {
    let cases = session.split(|_| true);
    let linked = cases.iter().map(|split| {
        let labels = split.labels.iter().filter(|label| label.disputed || label.writable.contains(&true));
        labels
            .flat_map(|label| [0, 1].map(|side| split.sentences[side][label.sentences[side]].text.as_str()))
            .collect::<Vec<_>>()
    });
    let linked: Vec<_> = linked.collect();
    let features = session.features.alone(&linked.concat())?;
    let mut pairs = features.as_chunks::<2>().0.iter().map(|pair| pair.each_ref().map(mean));
    let lessons = cases.iter().zip(&linked).filter(|(_, texts)| !texts.is_empty());
    let lessons = lessons.map(|(split, texts)| Lesson {
        links: pairs.by_ref().take(texts.len() / 2).collect(),
        held_out: split.case.held_out,
    });
    let variables = Variables::new(session.seed);
    let layer = meaning_layer(&variables)?;
    let heads = session.fit("meaning", RECIPE, &variables, &lessons.collect::<Vec<_>>(), |b, batch| {
        let [a, b] = [0, 1].map(|side| -> Result<_> {
            let rows = batch.iter().flat_map(|lesson| &lesson.links).map(|link| &link[side]);
            let vectors =
                b.linear(&b.dropout(b.upload(Matrix::from_rows(FEATURES, rows))?, 0.15)?, &layer, Activation::None)?;
            Ok(vectors.broadcast_div(&vectors.sqr()?.sum_keepdim(1)?.sqrt()?)?)
        });
        let logits = (a?.matmul(&b?.t()?)? * SHARPNESS)?;
        let rows: Vec<_> = (0..logits.dim(0)?).collect();
        let own = |row, column| Pick::right_if(row == column);
        Ok((choices(&logits, &rows, own)? + choices(&logits.t()?, &rows, own)?)?)
    })?;
    Ok(Some(heads))
}
