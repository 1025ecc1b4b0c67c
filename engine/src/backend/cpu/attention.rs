//! Products between the rows of one sequence, in f32.

use std::ops::Range;

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

use super::lanes::{self, LANES};
use crate::Matrix;
use crate::backend::{DISTANCES, Packing, distance_column};

/// Rows that are multiplied together, to share each load. WebAssembly's narrow registers hold the sums of only two.
const GROUP: usize = if cfg!(target_arch = "wasm32") { 2 } else { 4 };

/// The right side of a product: for each [`LANES`] of its columns, all its rows.
#[derive(Default)]
struct Panels {
    lanes: Vec<[f32; LANES]>,
    depth: usize,
}

impl Panels {
    /// Takes some columns of some rows, transposed and divided by √width.
    #[inline(always)]
    fn set_keys(&mut self, x: &Matrix, rows: Range<usize>, columns: Range<usize>) {
        self.depth = columns.len();
        self.lanes.resize(rows.len().div_ceil(LANES) * self.depth, [0.0; LANES]);
        let scale = 1.0 / (columns.len() as f32).sqrt();
        for (place, row) in rows.enumerate() {
            let panel = &mut self.lanes[place / LANES * self.depth..];
            for (lanes, value) in panel.iter_mut().zip(&x.row(row)[columns.clone()]) {
                lanes[place % LANES] = value * scale;
            }
        }
    }

    /// Takes some columns, a whole number of lanes, of some rows.
    #[inline(always)]
    fn set_values(&mut self, x: &Matrix, rows: Range<usize>, columns: Range<usize>) {
        self.depth = rows.len();
        self.lanes.resize(columns.len() / LANES * self.depth, [0.0; LANES]);
        for (place, row) in rows.enumerate() {
            for (panel, lanes) in x.row(row)[columns.clone()].as_chunks().0.iter().enumerate() {
                self.lanes[panel * self.depth + place] = *lanes;
            }
        }
    }

    /// Multiplies a group of rows, each of which begins with `depth` values, into as many rows of `out`.
    #[inline(always)]
    fn multiply<S: Simd>(&self, simd: S, rows: [&[f32]; GROUP], out: &mut [Vec<[f32; LANES]>; GROUP]) {
        let rows = rows.map(|row| &row[..self.depth]);
        out.iter_mut().for_each(Vec::clear);
        for panel in self.lanes.chunks_exact(self.depth) {
            let mut totals = [f32x16::splat(simd, 0.0); GROUP];
            for index in 0..self.depth {
                let lanes = f32x16::from_slice(simd, &panel[index]);
                for member in 0..GROUP {
                    totals[member] += lanes * rows[member][index];
                }
            }
            for (out, total) in out.iter_mut().zip(totals) {
                out.push(total.into());
            }
        }
    }
}

/// The rows of `x` from `first`, from a given column on. Past the end of the sequence, its last row stands in.
#[inline(always)]
fn group<'x>(x: &'x Matrix, first: usize, sequence: &Range<usize>, column: usize) -> [&'x [f32]; GROUP] {
    std::array::from_fn(|member| &x.row((first + member).min(sequence.end - 1))[column..])
}

#[inline(always)]
pub fn attend<S: Simd>(simd: S, qkv: &Matrix, packing: &Packing, heads: usize) -> Matrix {
    let width = qkv.cols / 3;
    let size = width / heads;
    let mut out = Matrix::zeros(qkv.len(), width);
    let (mut keys, mut values, mut scores, mut mixed) = <(Panels, Panels, _, _)>::default();
    for rows in &packing.sequences {
        for head in (0..width).step_by(size) {
            keys.set_keys(qkv, rows.clone(), width + head..width + head + size);
            values.set_values(qkv, rows.clone(), 2 * width + head..2 * width + head + size);
            for first in rows.clone().step_by(GROUP) {
                keys.multiply(simd, group(qkv, first, rows, head), &mut scores);
                for scores in &mut scores {
                    lanes::softmax(scores, rows.len());
                }
                values.multiply(simd, scores.each_ref().map(|scores| scores.as_flattened()), &mut mixed);
                for (row, mixed) in (first..rows.end).zip(&mixed) {
                    out.data[row * width + head..][..size].copy_from_slice(mixed.as_flattened());
                }
            }
        }
    }
    out
}

#[inline(always)]
pub fn point<S: Simd>(simd: S, x: &Matrix, packing: &Packing) -> Matrix {
    let width = (x.cols - DISTANCES) / 2;
    let mut out = Matrix::zeros(x.len(), packing.longest());
    let (mut keys, mut scores) = <(Panels, _)>::default();
    for rows in &packing.sequences {
        keys.set_keys(x, rows.clone(), width..2 * width);
        for first in rows.clone().step_by(GROUP) {
            keys.multiply(simd, group(x, first, rows, 0), &mut scores);
            for (row, scores) in (first..rows.end).zip(&scores) {
                let distances = &x.row(row)[2 * width..];
                for (to, score) in scores.as_flattened()[..rows.len()].iter().enumerate() {
                    out.data[row * out.cols + to] = score + distances[distance_column(row - rows.start, to)];
                }
            }
        }
    }
    out
}
