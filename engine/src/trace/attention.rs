//! The tokens of one pass through the backbone, and where each of them looked.

use serde::{Deserialize, Serialize};

use crate::backend::{Backend, Packing};
use crate::encoder::Reading;
use crate::encoder::backbone::{HEADS, WIDTH};
use crate::text::Tokens;
use crate::{Matrix, Model, Result};

const HEAD_WIDTH: usize = WIDTH / HEADS;

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Token {
    pub id: u32,
    /// With its leading space, if it has one.
    pub text: String,
    /// `None` for the marks around a sentence.
    pub side: Option<usize>,
    /// `None` for marks and punctuation.
    pub word: Option<usize>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Pass {
    pub tokens: Vec<Token>,
    /// For each layer that was run, attention in whole percent: [HEADS, tokens that look, tokens looked at].
    pub layers: Vec<Vec<u8>>,
}

impl Pass {
    /// For each token, the percent of its attention that it gives to each token.
    pub fn rows(&self, layer: usize, head: usize) -> impl Iterator<Item = &[u8]> {
        let count = self.tokens.len();
        self.layers[layer].chunks(count).skip(head * count).take(count)
    }
}

/// A back end gives only the values' weighted sum. Where each token's value is a one in a column of its own, that sum
/// is the weights. A head has only so many columns, so the tokens take turns.
async fn weights<B: Backend>(b: &B, mut qkv: Matrix) -> Result<Vec<u8>> {
    let count = qkv.len();
    let mut percents = vec![0; HEADS * count * count];
    for first in (0..count).step_by(HEAD_WIDTH) {
        for (token, row) in qkv.rows_mut().enumerate() {
            for (column, value) in row[2 * WIDTH..].iter_mut().enumerate() {
                *value = f32::from(first + column % HEAD_WIDTH == token);
            }
        }
        let sums = b.download(&b.attention(&b.upload(qkv.clone())?, &Packing::new([count]), HEADS)?).await?;
        for (token, row) in sums.rows().enumerate() {
            for (head, weights) in row.chunks(HEAD_WIDTH).enumerate() {
                let row = &mut percents[(head * count + token) * count..][first..count];
                row.iter_mut().zip(weights).for_each(|(percent, weight)| *percent = (100.0 * weight).round() as u8);
            }
        }
    }
    Ok(percents)
}

/// Each token's id, side and word.
fn places(side: usize, tokens: &Tokens) -> impl Iterator<Item = (u32, usize, Option<usize>)> {
    let word = |index| tokens.words.iter().position(|word| word.contains(&index));
    tokens.ids.iter().enumerate().map(move |(index, &id)| (id, side, word(index)))
}

impl<B: Backend> Model<B> {
    /// The pass that reads sentence `side`: alone, or after the `other`.
    pub(super) async fn pass(&self, side: usize, own: &Reading, other: Option<&Reading>) -> Result<Pass> {
        let b = &self.backend;
        let (own, other) = (self.tokenizer.tokens(&own.text), other.map(|other| self.tokenizer.tokens(&other.text)));
        let (ids, inputs) = self.backbone.attention_inputs(b, other.as_ref(), &own)?;
        let mut layers = Vec::new();
        for qkv in &inputs {
            layers.push(weights(b, b.download(qkv).await?).await?);
        }
        let mut places = other.iter().flat_map(|other| places(1 - side, other)).chain(places(side, &own)).peekable();
        let tokens = ids.into_iter().map(|id| {
            let place = places.next_if(|place| place.0 == id);
            let (side, word) = (place.map(|place| place.1), place.and_then(|place| place.2));
            Token { id, text: self.tokenizer.spelling(id), side, word }
        });
        Ok(Pass { tokens: tokens.collect(), layers })
    }
}
