//! A linear layer of seven-bit weights, applied to rows that are quantised one at a time to eight bits.

use super::gemm::{Kernel, Panels};
use super::lanes::{self, ROUND};
use crate::Matrix;
use crate::backend::Activation;
use crate::weights::{Precision, Quantised};

/// Rows multiplied in one go: enough to repay reading the weights, few enough to stay in cache.
const BLOCK: usize = 96;

const TOP: i32 = Precision::SevenBit.top() as i32;

pub struct Linear {
    inputs: usize,
    panels: Panels,
    /// For each output: half its scale, the sum of its weights, and its bias.
    half_scales: Vec<f32>,
    sums: Vec<f32>,
    bias: Vec<f32>,
}

/// A quantised row stands for `code * step + middle`.
#[derive(Clone, Copy, Default)]
struct Grid {
    step: f32,
    middle: f32,
    code_sum: i32,
}

#[inline(always)]
fn quantise(row: &[f32], codes: &mut [i8]) -> Grid {
    let (low, high) = (lanes::min(row), lanes::max(row));
    let (step, middle) = (((high - low) / 254.0).max(1e-20), (high + low) / 2.0);
    let inverse = 1.0 / step;
    for (code, value) in codes.iter_mut().zip(row) {
        *code = ((value - middle) * inverse + ROUND).to_bits() as i8;
    }
    Grid { step, middle, code_sum: codes.iter().map(|&code| i32::from(code)).sum() }
}

impl Linear {
    pub fn new(weight: &Quantised, bias: Vec<f32>) -> Self {
        let half_scales: Vec<f32> = weight.scales.iter().map(|scale| scale / 2.0).collect();
        let doubled = |row| weight.row_codes(row).iter().map(|&code| 2 * i32::from(code) - TOP).sum::<i32>();
        let sums = half_scales.iter().enumerate().map(|(row, half)| doubled(row) as f32 * half).collect();
        Self { inputs: weight.cols, panels: Panels::new(weight), half_scales, sums, bias }
    }

    #[inline(always)]
    pub fn forward(&self, kernel: Kernel, x: &Matrix, activation: Activation) -> Matrix {
        assert_eq!(x.cols, self.inputs, "linear: the input's width is not the layer's");
        let (depth, width) = (self.panels.depth(), self.panels.width());
        let block = BLOCK.min(x.len());
        let (mut codes, mut dots, mut grids) =
            (vec![0; block * depth], vec![0; block * width], [Grid::default(); BLOCK]);
        let mut out = Matrix::zeros(x.len(), self.bias.len());
        for (x, out) in x.data.chunks(BLOCK * x.cols).zip(out.data.chunks_mut(BLOCK * self.bias.len())) {
            for ((row, codes), grid) in x.chunks(self.inputs).zip(codes.chunks_mut(depth)).zip(&mut grids) {
                *grid = quantise(row, codes);
            }
            kernel.multiply(&codes[..x.len() / self.inputs * depth], &self.panels, &mut dots);
            for ((out, dots), grid) in out.chunks_mut(self.bias.len()).zip(dots.chunks(width)).zip(grids) {
                match activation {
                    Activation::None => self.finish(dots, grid, out, |value| value),
                    Activation::Relu => self.finish(dots, grid, out, |value| if value > 0.0 { value } else { 0.0 }),
                    Activation::Gelu => self.finish(dots, grid, out, lanes::gelu),
                    Activation::Tanh => self.finish(dots, grid, out, lanes::tanh),
                }
            }
        }
        out
    }

    /// Turns one row's integer products back into floats.
    #[inline(always)]
    fn finish(&self, dots: &[i32], grid: Grid, out: &mut [f32], activation: impl Fn(f32) -> f32) {
        let columns = self.half_scales.iter().zip(&self.sums).zip(&self.bias);
        for ((out, dot), ((half_scale, sum), bias)) in out.iter_mut().zip(dots).zip(columns) {
            let centred = (2 * dot - TOP * grid.code_sum) as f32;
            *out = activation(centred * (grid.step * half_scale) + (grid.middle * sum + bias));
        }
    }
}
