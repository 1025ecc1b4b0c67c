//! Products between the rows of one sequence, in f32.

use std::ops::Range;

use super::lanes::{self, LANES};
use crate::Matrix;
use crate::backend::{DISTANCES, Packing, distance_column};

/// `out = Σ weights[i] · rows[i]`, where row `i` starts at `i * stride` and `out` is a whole number of lanes.
#[inline(always)]
fn mix(weights: &[f32], rows: &[f32], stride: usize, out: &mut [f32]) {
    for (block, out) in out.as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
        let mut total = [0.0; LANES];
        for (weight, row) in weights.iter().zip(rows[block * LANES..].chunks(stride)) {
            for (total, value) in total.iter_mut().zip(&row[..LANES]) {
                *total += weight * value;
            }
        }
        *out = total;
    }
}

/// Some columns of some rows, divided by √width, transposed, and padded to whole lanes.
#[inline(always)]
fn keys(x: &Matrix, rows: Range<usize>, columns: Range<usize>) -> Matrix {
    let mut keys = Matrix::zeros(columns.len(), rows.len().next_multiple_of(LANES));
    let scale = 1.0 / (columns.len() as f32).sqrt();
    for (place, row) in rows.enumerate() {
        for (key, value) in keys.rows_mut().zip(&x.row(row)[columns.clone()]) {
            key[place] = value * scale;
        }
    }
    keys
}

#[inline(always)]
pub fn attend(qkv: &Matrix, packing: &Packing, heads: usize) -> Matrix {
    let width = qkv.cols / 3;
    let size = width / heads;
    let mut out = Matrix::zeros(qkv.len(), width);
    for rows in &packing.sequences {
        let mut scores = vec![0.0; rows.len().next_multiple_of(LANES)];
        for head in (0..width).step_by(size) {
            let keys = keys(qkv, rows.clone(), width + head..width + head + size);
            let values = &qkv.data[rows.start * qkv.cols + 2 * width + head..];
            for row in rows.clone() {
                mix(&qkv.row(row)[head..head + size], &keys.data, keys.cols, &mut scores);
                lanes::softmax(&mut scores[..rows.len()]);
                mix(&scores[..rows.len()], values, qkv.cols, &mut out.data[row * width + head..][..size]);
            }
        }
    }
    out
}

#[inline(always)]
pub fn point(x: &Matrix, packing: &Packing) -> Matrix {
    let width = (x.cols - DISTANCES) / 2;
    let mut out = Matrix::zeros(x.len(), packing.longest());
    for rows in &packing.sequences {
        let keys = keys(x, rows.clone(), width..2 * width);
        let mut scores = vec![0.0; keys.cols];
        for (from, row) in rows.clone().enumerate() {
            mix(&x.row(row)[..width], &keys.data, keys.cols, &mut scores);
            for (to, score) in scores[..rows.len()].iter().enumerate() {
                out.data[row * out.cols + to] = score + x.row(row)[2 * width + distance_column(from, to)];
            }
        }
    }
    out
}
