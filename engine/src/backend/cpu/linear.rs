//! A linear layer of seven-bit weights, applied to rows that are quantised one at a time to eight bits.

use super::gemm::{Kernel, Panels, Rows, STRIP, TILE_ROWS};
use super::lanes::{self, ROUND};
use crate::Matrix;
use crate::backend::Activation;
use crate::weights::{Precision, Quantised};

/// Rows multiplied in one go: enough to repay reading the weights, few enough to stay in cache.
const BLOCK: usize = 32 * TILE_ROWS;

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
    Grid { step, middle, code_sum: total(codes) }
}

#[inline(always)]
fn total(codes: &[i8]) -> i32 {
    // So few codes add up inside 16 bits, of which a vector holds twice as many.
    codes.chunks(256).map(|codes| i32::from(codes.iter().map(|&code| i16::from(code)).sum::<i16>())).sum()
}

impl Linear {
    pub fn new(weight: &Quantised, bias: Vec<f32>) -> Self {
        let half_scales: Vec<f32> = weight.scales.iter().map(|scale| scale / 2.0).collect();
        let doubled = |row| 2 * total(bytemuck::cast_slice(weight.row_codes(row))) - TOP * weight.cols as i32;
        let sums = half_scales.iter().enumerate().map(|(row, half)| doubled(row) as f32 * half).collect();
        Self { inputs: weight.cols, panels: Panels::new(weight), half_scales, sums, bias }
    }

    #[inline(always)]
    pub fn forward(&self, kernel: Kernel, x: &Matrix, activation: Activation) -> Matrix {
        assert_eq!(x.cols, self.inputs, "linear: the input's width is not the layer's");
        let outputs = self.bias.len();
        let mut out = Matrix::zeros(x.len(), outputs);
        // Blocks are of nearly one height, since a low one would read the weights for little.
        let block = x.len().div_ceil(x.len().div_ceil(BLOCK).max(1)).max(1);
        let (mut rows, mut grids, mut dots) = (Rows::default(), vec![Grid::default(); block], vec![[0; STRIP]; block]);
        for (x, out) in x.data.chunks(block * x.cols).zip(out.data.chunks_mut(block * outputs)) {
            rows.fill(
                x.len() / self.inputs,
                self.inputs,
                #[inline(always)]
                |row, codes| grids[row] = quantise(&x[row * self.inputs..][..self.inputs], codes),
            );
            for first in (0..outputs).step_by(STRIP) {
                kernel.multiply(&rows, &self.panels, first / STRIP, &mut dots);
                for ((out, dots), &grid) in out.chunks_mut(outputs).zip(&dots).zip(&grids) {
                    let out = &mut out[first..outputs.min(first + STRIP)];
                    self.restore(dots, grid, first, out);
                    activate(out, activation);
                }
            }
        }
        out
    }

    /// Turns one row's integer products, for the outputs from `first` on, back into floats.
    #[inline(always)]
    fn restore(&self, dots: &[i32], grid: Grid, first: usize, out: &mut [f32]) {
        let columns = self.half_scales[first..].iter().zip(&self.sums[first..]).zip(&self.bias[first..]);
        for ((out, dot), ((half_scale, sum), bias)) in out.iter_mut().zip(dots).zip(columns) {
            let centred = (2 * dot - TOP * grid.code_sum) as f32;
            *out = centred * (grid.step * half_scale) + (grid.middle * sum + bias);
        }
    }
}

#[inline(always)]
fn activate(values: &mut [f32], activation: Activation) {
    match activation {
        Activation::None => {}
        Activation::Relu => lanes::apply(values, |value| if value > 0.0 { value } else { 0.0 }),
        Activation::Gelu => lanes::apply(values, lanes::gelu),
        Activation::Tanh => lanes::apply(values, lanes::tanh),
    }
}
