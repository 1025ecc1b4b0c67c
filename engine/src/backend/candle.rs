//! The f32 back end on candle: it trains, and it is the reference for the others.
//!
//! Candle's fused layer norm and softmax pass no gradient and raise no error, so both are spelled out here.

use std::cell::RefCell;
use std::collections::HashMap;

use candle_core::{D, Device, Tensor};
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};

use super::{Activation, Backend, DISTANCES, NORM_EPSILON, Packing, Source, distance_column};
use crate::{Error, Matrix, Result};

impl From<candle_core::Error> for Error {
    fn from(cause: candle_core::Error) -> Self {
        Self::Backend(cause.to_string())
    }
}

/// A logit that softmax turns into zero.
pub const IMPOSSIBLE: f32 = -1e9;

/// The weight and bias of a linear layer or of a norm.
pub struct Affine {
    pub weight: Tensor,
    pub bias: Tensor,
}

#[derive(Default)]
pub struct Candle {
    /// Draws dropout masks. Without it, dropout is off.
    noise: Option<RefCell<SmallRng>>,
}

impl Candle {
    /// A back end with dropout on.
    pub fn training(seed: u64) -> Self {
        Self { noise: Some(SmallRng::seed_from_u64(seed).into()) }
    }
}

/// A one-dimensional tensor of indices.
pub fn indices(values: impl IntoIterator<Item = usize>) -> Result<Tensor> {
    Ok(Tensor::from_iter(values.into_iter().map(|value| value as u32), &Device::Cpu)?)
}

/// [rows, width] to [sequences, longest, width]. A short sequence repeats its last row.
fn pad(x: &Tensor, packing: &Packing) -> Result<Tensor> {
    let longest = packing.longest();
    let rows = packing.sequences.iter().flat_map(|rows| (rows.start..).take(longest).map(|row| row.min(rows.end - 1)));
    Ok(x.index_select(&indices(rows)?, 0)?.reshape((packing.sequences.len(), longest, ()))?)
}

/// The inverse of [`pad`].
fn unpad(x: &Tensor, packing: &Packing) -> Result<Tensor> {
    let longest = packing.longest();
    let rows = packing.sequences.iter().enumerate().flat_map(|(index, rows)| (index * longest..).take(rows.len()));
    Ok(x.reshape((packing.sequences.len() * longest, ()))?.index_select(&indices(rows)?, 0)?)
}

impl Backend for Candle {
    type Tensor = Tensor;
    type Linear = Affine;
    type Norm = Affine;
    type Table = Tensor;

    fn upload(&self, matrix: Matrix) -> Result<Tensor> {
        let shape = (matrix.len(), matrix.cols);
        Ok(Tensor::from_vec(matrix.data, shape, &Device::Cpu)?)
    }

    async fn download(&self, x: &Tensor) -> Result<Matrix> {
        Ok(Matrix::new(x.dim(1)?, x.flatten_all()?.to_vec1()?))
    }

    fn lookup(&self, table: &Tensor, ids: &[u32]) -> Result<Tensor> {
        self.gather(table, ids)
    }

    fn linear(&self, x: &Tensor, layer: &Affine, activation: Activation) -> Result<Tensor> {
        // As a product, the bias gets its gradient far faster than through a broadcast.
        let ones = Tensor::ones((x.dim(0)?, 1), x.dtype(), x.device())?;
        let y = (x.matmul(&layer.weight.t()?)? + ones.matmul(&layer.bias.unsqueeze(0)?)?)?;
        Ok(match activation {
            Activation::None => y,
            Activation::Relu => y.relu()?,
            Activation::Gelu => y.gelu_erf()?,
            Activation::Tanh => y.tanh()?,
        })
    }

    fn attention(&self, qkv: &Tensor, packing: &Packing, heads: usize) -> Result<Tensor> {
        let (count, longest, size) = (packing.sequences.len(), packing.longest(), qkv.dim(1)? / 3 / heads);
        // Seen as rows one head wide, each of query, key and value is a single gather: [sequences · heads, longest, size].
        let pieces = qkv.reshape(((), size))?;
        let part = |part: usize| -> Result<Tensor> {
            let mut rows = Vec::with_capacity(count * heads * longest);
            for (sequence, head) in packing.sequences.iter().flat_map(|rows| (0..heads).map(move |head| (rows, head))) {
                rows.extend(
                    (sequence.start..).take(longest).map(|row| (row.min(sequence.end - 1) * 3 + part) * heads + head),
                );
            }
            Ok(pieces.index_select(&indices(rows)?, 0)?.reshape(((), longest, size))?)
        };
        let mask = packing.sequences.iter().flat_map(|rows| {
            (0..heads * longest * longest).map(|cell| if cell % longest < rows.len() { 0.0 } else { IMPOSSIBLE })
        });
        let mask = Tensor::from_iter(mask, qkv.device())?.reshape(((), longest, longest))?;
        let scores = ((part(0)? / (size as f64).sqrt())?.matmul(&part(1)?.t()?)? + mask)?;
        let raised = scores.broadcast_sub(&scores.detach().max_keepdim(D::Minus1)?)?.exp()?;
        let mixed = raised.matmul(&part(2)?)?.broadcast_mul(&raised.sum_keepdim(D::Minus1)?.recip()?)?;
        let back = packing.sequences.iter().enumerate().flat_map(|(index, rows)| {
            (0..rows.len()).flat_map(move |row| (0..heads).map(move |head| (index * heads + head) * longest + row))
        });
        Ok(mixed.reshape(((), size))?.index_select(&indices(back)?, 0)?.reshape(((), heads * size))?)
    }

    fn point(&self, x: &Tensor, packing: &Packing) -> Result<Tensor> {
        let (width, longest) = ((x.dim(1)? - DISTANCES) / 2, packing.longest());
        let part = |start, len| x.narrow(1, start, len)?.contiguous();
        let (queries, keys) = (pad(&part(0, width)?, packing)?, pad(&part(width, width)?, packing)?);
        let scores = (unpad(&queries.matmul(&keys.t()?)?, packing)? / (width as f64).sqrt())?;
        let places = packing.sequences.iter().flat_map(|rows| 0..rows.len());
        let columns = indices(places.flat_map(|from| (0..longest).map(move |to| distance_column(from, to))))?;
        Ok((scores + part(2 * width, DISTANCES)?.gather(&columns.reshape(((), longest))?, 1)?)?)
    }

    fn add(&self, x: &Tensor, y: &Tensor) -> Result<Tensor> {
        Ok((x + y)?)
    }

    fn add_norm(&self, x: &Tensor, y: &Tensor, norm: &Affine) -> Result<Tensor> {
        // Broadcasts are written as products with ones, whose gradients are fast.
        let sum = (x + y)?;
        let (rows, width) = sum.dims2()?;
        let ones = |shape: (usize, usize)| Tensor::ones(shape, sum.dtype(), sum.device());
        let mean = |x: &Tensor| x.matmul(&(ones((width, 1))? / width as f64)?);
        let across = |column: Tensor| column.matmul(&ones((1, width))?);
        let centred = (&sum - across(mean(&sum)?)?)?;
        let scale = (mean(&centred.sqr()?)? + f64::from(NORM_EPSILON))?.sqrt()?.recip()?;
        let bias = ones((rows, 1))?.matmul(&norm.bias.unsqueeze(0)?)?;
        Ok(((centred * scale.matmul(&norm.weight.unsqueeze(0)?)?)? + bias)?)
    }

    fn gather(&self, x: &Tensor, rows: &[u32]) -> Result<Tensor> {
        Ok(x.index_select(&Tensor::new(rows, x.device())?, 0)?)
    }

    fn concat(&self, parts: &[Tensor]) -> Result<Tensor> {
        Ok(Tensor::cat(parts, 1)?)
    }

    fn dropout(&self, x: Tensor, rate: f32) -> Result<Tensor> {
        let Some(noise) = &self.noise else { return Ok(x) };
        let mut draws = vec![0_u8; x.elem_count()];
        noise.borrow_mut().fill(&mut draws[..]);
        let (floor, gain) = ((rate * 256.0) as u8, 1.0 / (1.0 - rate));
        let mask = draws.into_iter().map(|draw| if draw < floor { 0.0 } else { gain }).collect();
        Ok((&x * Tensor::from_vec(mask, x.shape(), x.device())?)?)
    }
}

/// Unquantised weights by name.
impl Source<Candle> for HashMap<String, Tensor> {
    fn linear(&self, name: &str, inputs: usize, outputs: usize) -> Result<Affine> {
        Ok(Affine {
            weight: named(self, name, "weight", &[outputs, inputs])?,
            bias: named(self, name, "bias", &[outputs])?,
        })
    }

    fn norm(&self, name: &str, width: usize) -> Result<Affine> {
        Ok(Affine { weight: named(self, name, "weight", &[width])?, bias: named(self, name, "bias", &[width])? })
    }

    fn table(&self, name: &str, rows: usize, width: usize) -> Result<Tensor> {
        named(self, name, "weight", &[rows, width])
    }
}

fn named(tensors: &HashMap<String, Tensor>, layer: &str, part: &str, shape: &[usize]) -> Result<Tensor> {
    let tensor = tensors.get(&format!("{layer}.{part}")).filter(|tensor| tensor.dims() == shape);
    tensor.cloned().ok_or_else(|| Error::weights(format!("there is no `{layer}.{part}` of shape {shape:?}")))
}
