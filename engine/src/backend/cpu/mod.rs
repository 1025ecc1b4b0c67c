//! The quantised SIMD back end, native and wasm.
//!
//! Products are exact integers, and float code fixes its order of operations and never fuses a multiply with an add.
//! So every processor gives the same bits.

mod attention;
mod gemm;
mod lanes;
mod linear;

use std::sync::Arc;

use fearless_simd::{Level, dispatch};

use self::linear::Linear;
use super::{Activation, Backend, Device, NORM_EPSILON, Packing};
use crate::weights::Quantised;
use crate::{Matrix, Result};

/// Runs models on the calling thread, with the widest instructions that the processor has.
#[derive(Clone, Copy)]
pub struct Cpu {
    level: Level,
    kernel: gemm::Kernel,
}

impl Cpu {
    pub fn new() -> Self {
        Self { level: Level::new(), kernel: gemm::Kernel::available()[0] }
    }
}

impl Default for Cpu {
    fn default() -> Self {
        Self::new()
    }
}

pub struct Norm {
    gain: Vec<f32>,
    bias: Vec<f32>,
}

impl Norm {
    #[inline(always)]
    fn apply(&self, x: &mut Matrix) {
        for row in x.rows_mut() {
            let count = row.len() as f32;
            let mean = lanes::sum(row, |value| value) / count;
            let variance = lanes::sum(row, |value| (value - mean) * (value - mean)) / count;
            let scale = 1.0 / (variance + NORM_EPSILON).sqrt();
            for ((value, gain), bias) in row.iter_mut().zip(&self.gain).zip(&self.bias) {
                *value = (*value - mean) * scale * gain + bias;
            }
        }
    }
}

fn sum(x: &Matrix, y: &Matrix) -> Matrix {
    assert_eq!((x.len(), x.cols), (y.len(), y.cols), "add: the shapes differ");
    Matrix::new(x.cols, x.data.iter().zip(&y.data).map(|(x, y)| x + y).collect())
}

impl Backend for Cpu {
    type Tensor = Arc<Matrix>;
    type Linear = Linear;
    type Norm = Norm;
    type Table = Quantised<'static>;

    fn upload(&self, matrix: Matrix) -> Result<Self::Tensor> {
        Ok(matrix.into())
    }

    async fn download(&self, x: &Self::Tensor) -> Result<Matrix> {
        Ok(Matrix::clone(x))
    }

    fn lookup(&self, table: &Self::Table, ids: &[u32]) -> Result<Self::Tensor> {
        Ok(table.restore(ids.iter().map(|&id| id as usize)).into())
    }

    fn linear(&self, x: &Self::Tensor, layer: &Linear, activation: Activation) -> Result<Self::Tensor> {
        Ok(dispatch!(self.level, _ => layer.forward(self.kernel, x, activation)).into())
    }

    fn attention(&self, qkv: &Self::Tensor, packing: &Packing, heads: usize) -> Result<Self::Tensor> {
        Ok(dispatch!(self.level, simd => attention::attend(simd, qkv, packing, heads)).into())
    }

    fn point(&self, x: &Self::Tensor, packing: &Packing) -> Result<Self::Tensor> {
        Ok(dispatch!(self.level, simd => attention::point(simd, x, packing)).into())
    }

    fn add(&self, x: &Self::Tensor, y: &Self::Tensor) -> Result<Self::Tensor> {
        Ok(sum(x, y).into())
    }

    fn add_norm(&self, x: &Self::Tensor, y: &Self::Tensor, norm: &Norm) -> Result<Self::Tensor> {
        let mut out = sum(x, y);
        dispatch!(self.level, _ => norm.apply(&mut out));
        Ok(out.into())
    }

    fn gather(&self, x: &Self::Tensor, rows: &[u32]) -> Result<Self::Tensor> {
        Ok(Matrix::from_rows(x.cols, rows.iter().map(|&row| x.row(row as usize))).into())
    }

    fn concat(&self, parts: &[Self::Tensor]) -> Result<Self::Tensor> {
        let pieces = (0..parts[0].len()).flat_map(|row| parts.iter().map(move |part| part.row(row)));
        Ok(Matrix::from_rows(parts.iter().map(|part| part.cols).sum(), pieces).into())
    }
}

impl Device for Cpu {
    fn load_linear(&self, weight: Quantised, bias: Vec<f32>) -> Result<Linear> {
        Ok(Linear::new(&weight, bias))
    }

    fn load_norm(&self, gain: Vec<f32>, bias: Vec<f32>) -> Result<Norm> {
        Ok(Norm { gain, bias })
    }

    fn load_table(&self, table: Quantised) -> Result<Self::Table> {
        Ok(table.into_owned())
    }
}
