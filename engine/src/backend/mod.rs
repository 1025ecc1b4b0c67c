//! The operations that model code is written in, and the devices that carry them out.
//!
//! Every tensor is a matrix with one row for each token or word. Sequences lie end to end with no padding, and a
//! row's result never depends on which other sequences share its batch.

#[cfg(feature = "train")]
pub mod candle;
pub mod cpu;
#[cfg(feature = "gpu")]
pub mod gpu;

use std::ops::Range;

use crate::weights::{Quantised, Weights};
use crate::{Matrix, Result};

/// The epsilon of every layer norm.
pub const NORM_EPSILON: f32 = 1e-5;

/// [`Backend::point`] tells distances apart up to this many rows each way.
pub const REACH: usize = 12;

/// The columns of [`Backend::point`]'s input after its query and key: one for each distance.
pub const DISTANCES: usize = 2 * REACH + 1;

/// The column, among the [`DISTANCES`], for pointing from one row of a sequence to another.
pub fn distance_column(from: usize, to: usize) -> usize {
    (to + REACH).saturating_sub(from).min(2 * REACH)
}

/// What follows a linear layer.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Activation {
    None,
    Relu,
    Gelu,
    Tanh,
}

/// Which rows of a tensor belong to which sequence.
#[derive(Clone, Debug, Default)]
pub struct Packing {
    pub sequences: Vec<Range<usize>>,
}

impl Packing {
    pub fn new(lengths: impl IntoIterator<Item = usize>) -> Self {
        let ranges = lengths.into_iter().scan(0, |end, length| {
            *end += length;
            Some(*end - length..*end)
        });
        Self { sequences: ranges.collect() }
    }

    pub fn rows(&self) -> usize {
        self.sequences.last().map_or(0, |last| last.end)
    }

    pub fn longest(&self) -> usize {
        self.sequences.iter().map(Range::len).max().unwrap_or(0)
    }

    /// The first row of each sequence.
    pub fn starts(&self) -> Vec<u32> {
        self.sequences.iter().map(|rows| rows.start as u32).collect()
    }
}

/// A device that runs layer-sized operations. Only [`download`](Self::download) waits for it.
#[expect(async_fn_in_trait, reason = "browser devices are not `Send`")]
pub trait Backend {
    type Tensor: Clone;
    type Linear;
    type Norm;
    type Table;

    fn upload(&self, matrix: Matrix) -> Result<Self::Tensor>;

    async fn download(&self, x: &Self::Tensor) -> Result<Matrix>;

    /// The rows `ids` of an embedding table.
    fn lookup(&self, table: &Self::Table, ids: &[u32]) -> Result<Self::Tensor>;

    /// `activation(x · weightᵀ + bias)`.
    fn linear(&self, x: &Self::Tensor, layer: &Self::Linear, activation: Activation) -> Result<Self::Tensor>;

    /// Scaled dot-product attention within each sequence. `qkv`: [rows, 3 · width], giving [rows, width].
    /// A head's width is a multiple of 16.
    fn attention(&self, qkv: &Self::Tensor, packing: &Packing, heads: usize) -> Result<Self::Tensor>;

    /// How strongly each row points at each row of its own sequence: `query · key / √width`, plus the pointing
    /// row's own score for that distance. `x`: [rows, 2 · width + DISTANCES], giving [rows, longest sequence];
    /// columns past the end of a sequence hold no meaning.
    fn point(&self, x: &Self::Tensor, packing: &Packing) -> Result<Self::Tensor>;

    fn add(&self, x: &Self::Tensor, y: &Self::Tensor) -> Result<Self::Tensor>;

    /// Layer norm of `x + y`.
    fn add_norm(&self, x: &Self::Tensor, y: &Self::Tensor, norm: &Self::Norm) -> Result<Self::Tensor>;

    /// The given rows of `x`.
    fn gather(&self, x: &Self::Tensor, rows: &[u32]) -> Result<Self::Tensor>;

    /// Tensors with equally many rows, side by side.
    fn concat(&self, parts: &[Self::Tensor]) -> Result<Self::Tensor>;

    /// Zeroes a random share of the values while training; otherwise changes nothing.
    fn dropout(&self, x: Self::Tensor, _rate: f32) -> Result<Self::Tensor> {
        Ok(x)
    }
}

/// Where a model's layers come from: a weight file, or new variables to be trained.
pub trait Source<B: Backend> {
    fn linear(&self, name: &str, inputs: usize, outputs: usize) -> Result<B::Linear>;
    fn norm(&self, name: &str, width: usize) -> Result<B::Norm>;
    fn table(&self, name: &str, rows: usize, width: usize) -> Result<B::Table>;
}

/// A back end that runs stored, quantised weights.
pub trait Device: Backend {
    /// `weight`: [outputs, inputs], at seven bits.
    fn load_linear(&self, weight: Quantised, bias: Vec<f32>) -> Result<Self::Linear>;
    fn load_norm(&self, gain: Vec<f32>, bias: Vec<f32>) -> Result<Self::Norm>;
    fn load_table(&self, table: Quantised) -> Result<Self::Table>;
}

/// Puts the layers of a weight file on a device.
pub struct Stored<'a, D> {
    pub device: &'a D,
    pub weights: &'a Weights<'a>,
}

impl<D: Device> Source<D> for Stored<'_, D> {
    fn linear(&self, name: &str, inputs: usize, outputs: usize) -> Result<D::Linear> {
        let weight = self.weights.matrix(&format!("{name}.weight"), outputs, inputs)?;
        if weight.precision != crate::weights::Precision::SevenBit {
            return Err(crate::Error::weights(format!("`{name}` is not stored at seven bits")));
        }
        self.device.load_linear(weight, self.weights.vector(&format!("{name}.bias"), outputs)?)
    }

    fn norm(&self, name: &str, width: usize) -> Result<D::Norm> {
        let vector = |part| self.weights.vector(&format!("{name}.{part}"), width);
        self.device.load_norm(vector("weight")?, vector("bias")?)
    }

    fn table(&self, name: &str, rows: usize, width: usize) -> Result<D::Table> {
        self.device.load_table(self.weights.matrix(&format!("{name}.weight"), rows, width)?)
    }
}
