//! Layers that several stages are built from.

use crate::backend::{Activation, Backend, Packing, Source};
use crate::{Matrix, Result};

const DROPOUT: f32 = 0.1;

/// A post-norm transformer layer.
pub struct Block<B: Backend> {
    qkv: B::Linear,
    merge: B::Linear,
    attention_norm: B::Norm,
    up: B::Linear,
    down: B::Linear,
    output_norm: B::Norm,
    shape: BlockShape,
}

#[derive(Clone, Copy)]
pub struct BlockShape {
    pub width: usize,
    pub hidden: usize,
    pub heads: usize,
    pub activation: Activation,
}

impl<B: Backend> Block<B> {
    pub fn new(source: &impl Source<B>, name: &str, shape: BlockShape) -> Result<Self> {
        let BlockShape { width, hidden, .. } = shape;
        Ok(Self {
            qkv: source.linear(&format!("{name}.qkv"), width, 3 * width)?,
            merge: source.linear(&format!("{name}.merge"), width, width)?,
            attention_norm: source.norm(&format!("{name}.attention_norm"), width)?,
            up: source.linear(&format!("{name}.up"), width, hidden)?,
            down: source.linear(&format!("{name}.down"), hidden, width)?,
            output_norm: source.norm(&format!("{name}.output_norm"), width)?,
            shape,
        })
    }

    /// Each row's queries, keys and values: [rows, 3 · width].
    pub fn attention_input(&self, b: &B, x: &B::Tensor) -> Result<B::Tensor> {
        b.linear(x, &self.qkv, Activation::None)
    }

    /// `x`: [rows, width]. Where only some rows are `wanted`, the others stop after attention, which saves three
    /// quarters of their cost.
    pub fn forward(&self, b: &B, x: &B::Tensor, packing: &Packing, wanted: Option<&[u32]>) -> Result<B::Tensor> {
        let attended = b.attention(&self.attention_input(b, x)?, packing, self.shape.heads)?;
        let (x, attended) = match wanted {
            Some(rows) => (b.gather(x, rows)?, b.gather(&attended, rows)?),
            None => (x.clone(), attended),
        };
        let merged = b.linear(&attended, &self.merge, Activation::None)?;
        let x = b.add_norm(&x, &b.dropout(merged, DROPOUT)?, &self.attention_norm)?;
        let hidden = b.linear(&x, &self.up, self.shape.activation)?;
        b.add_norm(&x, &b.dropout(b.linear(&hidden, &self.down, Activation::None)?, DROPOUT)?, &self.output_norm)
    }
}

/// What a [`Context`] is told about a batch of sentences, beside the backbone's features. Each sentence has a first
/// row of its own, and then one for each word.
pub struct Layout {
    pub packing: Packing,
    /// Facts about each row that plain code can work out.
    pub clues: Matrix,
    /// For each kind of neighbour, each row's neighbour of that kind.
    pub neighbours: Vec<Vec<u32>>,
}

impl Layout {
    /// A layout whose neighbours are the word before and the word after, from each sentence's clues.
    pub fn new(clues: &[Matrix]) -> Self {
        let packing = Packing::new(clues.iter().map(Matrix::len));
        let shifted = |by: isize| {
            let sentences = packing.sequences.iter();
            let shift = |row: usize, rows: &std::ops::Range<usize>| {
                row.checked_add_signed(by).filter(|row| rows.contains(row)).unwrap_or(rows.start)
            };
            sentences.flat_map(|rows| rows.clone().map(move |row| shift(row, rows) as u32)).collect()
        };
        let neighbours = vec![shifted(-1), shifted(1)];
        Self { clues: Matrix::from_rows(clues[0].cols, clues.iter().map(|clues| &clues.data)), neighbours, packing }
    }
}

/// Narrows the backbone's word features, and lets each word consult its neighbours and its whole sentence.
pub struct Context<B: Backend> {
    project: B::Linear,
    clues: B::Linear,
    norm: B::Norm,
    rounds: Vec<(B::Linear, B::Norm, Block<B>)>,
}

#[derive(Clone, Copy)]
pub struct ContextShape {
    pub features: usize,
    pub clues: usize,
    pub neighbours: usize,
    pub width: usize,
}

impl<B: Backend> Context<B> {
    pub fn new(source: &impl Source<B>, name: &str, shape: ContextShape) -> Result<Self> {
        let ContextShape { features, clues, neighbours, width } = shape;
        let block = BlockShape { width, hidden: 2 * width, heads: width / 32, activation: Activation::Relu };
        let round = |index| {
            Ok((
                source.linear(&format!("{name}.{index}.mix"), (1 + neighbours) * width, width)?,
                source.norm(&format!("{name}.{index}.mix_norm"), width)?,
                Block::new(source, &format!("{name}.{index}"), block)?,
            ))
        };
        Ok(Self {
            project: source.linear(&format!("{name}.project"), features, width)?,
            clues: source.linear(&format!("{name}.clues"), clues, width)?,
            norm: source.norm(&format!("{name}.norm"), width)?,
            rounds: (0..2).map(round).collect::<Result<_>>()?,
        })
    }

    /// `features`: [rows, features], giving [rows, width].
    pub fn forward(&self, b: &B, features: &B::Tensor, layout: &Layout) -> Result<B::Tensor> {
        let projected = b.linear(&b.dropout(features.clone(), 2.0 * DROPOUT)?, &self.project, Activation::None)?;
        let clues = b.linear(&b.upload(layout.clues.clone())?, &self.clues, Activation::None)?;
        let mut x = b.add_norm(&b.dropout(projected, DROPOUT)?, &clues, &self.norm)?;
        for (mix, norm, block) in &self.rounds {
            let mut around = vec![x.clone()];
            for rows in &layout.neighbours {
                around.push(b.gather(&x, rows)?);
            }
            let mixed = b.linear(&b.concat(&around)?, mix, Activation::Relu)?;
            x = block.forward(b, &b.add_norm(&x, &b.dropout(mixed, DROPOUT)?, norm)?, &layout.packing, None)?;
        }
        Ok(x)
    }
}

/// Weighs a row of clues: a linear model, plus a small hidden layer for what that misses.
pub struct Scorer<B: Backend> {
    direct: B::Linear,
    up: B::Linear,
    down: B::Linear,
}

impl<B: Backend> Scorer<B> {
    pub fn new(source: &impl Source<B>, name: &str, clues: usize, outputs: usize) -> Result<Self> {
        const HIDDEN: usize = 64;
        Ok(Self {
            direct: source.linear(&format!("{name}.direct"), clues, outputs)?,
            up: source.linear(&format!("{name}.up"), clues, HIDDEN)?,
            down: source.linear(&format!("{name}.down"), HIDDEN, outputs)?,
        })
    }

    /// `clues`: [rows, clues], giving logits: [rows, outputs].
    pub fn forward(&self, b: &B, clues: Matrix) -> Result<B::Tensor> {
        let x = b.upload(clues)?;
        let hidden = b.dropout(b.linear(&x, &self.up, Activation::Relu)?, 3.0 * DROPOUT)?;
        b.add(&b.linear(&x, &self.direct, Activation::None)?, &b.linear(&hidden, &self.down, Activation::None)?)
    }

    pub async fn score(&self, b: &B, clues: Matrix) -> Result<Matrix> {
        if clues.is_empty() { Ok(clues) } else { b.download(&self.forward(b, clues)?).await }
    }
}

/// A row of clues under construction. Values stay near ±1, as a row shares one eight-bit scale.
#[derive(Default)]
pub struct Clues(pub Vec<f32>);

impl Clues {
    pub fn flags<const N: usize>(&mut self, flags: [bool; N]) -> &mut Self {
        self.values(flags.map(f32::from))
    }

    pub fn values(&mut self, values: impl IntoIterator<Item = f32>) -> &mut Self {
        self.0.extend(values);
        self
    }

    /// Counts, on a scale that flattens as they grow.
    pub fn counts<const N: usize>(&mut self, counts: [usize; N]) -> &mut Self {
        self.values(counts.map(|count| libm::log1pf(count as f32) / 2.0))
    }

    /// Logits or log-probabilities, bounded.
    pub fn logits(&mut self, logits: impl IntoIterator<Item = f32>) -> &mut Self {
        self.values(logits.into_iter().map(|logit| (logit / 4.0).clamp(-2.0, 2.0)))
    }

    pub fn one_of(&mut self, index: usize, count: usize) -> &mut Self {
        self.values((0..count).map(|place| f32::from(place == index)))
    }
}
