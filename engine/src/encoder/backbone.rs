//! The frozen network: a six-layer RoBERTa that was trained to judge entailment.
//!
//! It reads a sentence alone, to parse it and liken it to others, and beside another, to see what that one supports.

use std::borrow::Borrow;
use std::ops::Range;

use crate::Result;
use crate::backend::{Activation, Backend, Packing, Source};
use crate::layers::{Block, BlockShape};
use crate::text::Tokens;

pub const WIDTH: usize = 768;
pub const LAYERS: usize = 6;
/// How many of them read a sentence alone.
const LAYERS_ALONE: usize = 4;
pub const HEADS: usize = 12;
const VOCABULARY: usize = 50_265;
/// The most tokens in one sequence.
pub const WINDOW: usize = 512;

/// The width of a word's features: the outputs of two layers.
pub const FEATURES: usize = 2 * WIDTH;

/// The columns of the entailment logits.
pub const CONTRADICTION: usize = 0;
pub const ENTAILMENT: usize = 1;

const START: u32 = 0;
const END: u32 = 2;

pub struct Backbone<B: Backend> {
    tokens: B::Table,
    positions: B::Table,
    norm: B::Norm,
    blocks: Vec<Block<B>>,
    pool: B::Linear,
    classify: B::Linear,
}

/// Token sequences laid end to end, and the rows at which each one's words begin and end.
#[derive(Default)]
struct Batch {
    ids: Vec<u32>,
    packing: Packing,
    firsts: Vec<u32>,
    lasts: Vec<u32>,
}

impl Batch {
    /// Adds `<s> sentence </s>`, or `<s> premise </s></s> sentence </s>`.
    fn push(&mut self, premise: Option<&Tokens>, sentence: &Tokens) {
        let start = self.ids.len();
        self.ids.push(START);
        self.ids.extend(premise.into_iter().flat_map(|premise| premise.ids.iter().chain(&[END, END])));
        let offset = self.ids.len();
        self.ids.extend(sentence.ids.iter().chain(&[END]));
        self.packing.sequences.push(start..self.ids.len());
        let words = sentence.words.iter().map(|word| offset + word.start..offset + word.end);
        for Range { start, end } in std::iter::once(start..start + 1).chain(words) {
            self.firsts.push(start as u32);
            self.lasts.push(end as u32 - 1);
        }
    }

    /// A word's features are the sum of its first and last tokens', at two layers.
    fn features<B: Backend>(&self, b: &B, layers: [&B::Tensor; 2]) -> Result<B::Tensor> {
        let [low, high] = layers.map(|x| b.add(&b.gather(x, &self.firsts)?, &b.gather(x, &self.lasts)?));
        b.concat(&[low?, high?])
    }
}

impl<B: Backend> Backbone<B> {
    pub fn new(source: &impl Source<B>) -> Result<Self> {
        let shape = BlockShape { width: WIDTH, hidden: 4 * WIDTH, heads: HEADS, activation: Activation::Gelu };
        Ok(Self {
            tokens: source.table("tokens", VOCABULARY, WIDTH)?,
            positions: source.table("positions", WINDOW, WIDTH)?,
            norm: source.norm("norm", WIDTH)?,
            blocks: (0..LAYERS)
                .map(|layer| Block::new(source, &format!("layer.{layer}"), shape))
                .collect::<Result<_>>()?,
            pool: source.linear("pool", WIDTH, WIDTH)?,
            classify: source.linear("classify", WIDTH, 3)?,
        })
    }

    /// The embeddings, then the output of each of the first `depth` layers: each [tokens, WIDTH].
    pub fn layers(&self, b: &B, ids: &[u32], packing: &Packing, depth: usize) -> Result<Vec<B::Tensor>> {
        if packing.longest() > WINDOW {
            return Err(crate::Error::Backend(format!("a sequence is longer than {WINDOW} tokens")));
        }
        let positions: Vec<_> = packing.sequences.iter().flat_map(|rows| 0..rows.len() as u32).collect();
        let mut layers =
            vec![b.add_norm(&b.lookup(&self.tokens, ids)?, &b.lookup(&self.positions, &positions)?, &self.norm)?];
        for (index, block) in self.blocks[..depth].iter().enumerate() {
            layers.push(block.forward(b, &layers[index], packing, None)?);
        }
        Ok(layers)
    }

    /// Each sentence's features: a row for the whole, then one for each word. [rows, FEATURES].
    pub fn alone(&self, b: &B, sentences: &[impl Borrow<Tokens>]) -> Result<B::Tensor> {
        let mut batch = Batch::default();
        sentences.iter().for_each(|sentence| batch.push(None, sentence.borrow()));
        let layers = self.layers(b, &batch.ids, &batch.packing, LAYERS_ALONE)?;
        batch.features(b, [&layers[2], &layers[4]])
    }

    /// The ids that [`alone`](Self::alone) or [`beside`](Self::beside) reads, and what attention gets in each layer.
    pub fn attention_inputs(
        &self,
        b: &B,
        premise: Option<&Tokens>,
        sentence: &Tokens,
    ) -> Result<(Vec<u32>, Vec<B::Tensor>)> {
        let mut batch = Batch::default();
        batch.push(premise, sentence);
        let depth = if premise.is_some() { LAYERS } else { LAYERS_ALONE };
        let layers = self.layers(b, &batch.ids, &batch.packing, depth - 1)?;
        let inputs = self.blocks.iter().zip(&layers).map(|(block, x)| block.attention_input(b, x));
        Ok((batch.ids, inputs.collect::<Result<_>>()?))
    }

    /// For each premise and sentence: the sentence's features in the light of the premise, laid out as by
    /// [`alone`](Self::alone); and the logits of contradiction, entailment and neither, [pairs, 3].
    pub fn beside(&self, b: &B, pairs: &[(&Tokens, &Tokens)]) -> Result<(B::Tensor, B::Tensor)> {
        let mut batch = Batch::default();
        pairs.iter().for_each(|(premise, sentence)| batch.push(Some(premise), sentence));
        let layers = self.layers(b, &batch.ids, &batch.packing, LAYERS - 1)?;
        let starts = batch.packing.starts();
        let whole = self.blocks[LAYERS - 1].forward(b, &layers[LAYERS - 1], &batch.packing, Some(&starts))?;
        let logits = b.linear(&b.linear(&whole, &self.pool, Activation::Tanh)?, &self.classify, Activation::None)?;
        Ok((batch.features(b, [&layers[3], &layers[5]])?, logits))
    }
}
