//! Each operation as its definition reads.

use overlap_engine::Matrix;
use overlap_engine::backend::{Activation, DISTANCES, NORM_EPSILON, Packing, distance_column};

fn dot(x: &[f32], y: &[f32]) -> f32 {
    x.iter().zip(y).map(|(&x, &y)| f64::from(x) * f64::from(y)).sum::<f64>() as f32
}

pub fn linear(x: &Matrix, weight: &Matrix, bias: &[f32], activation: Activation) -> Matrix {
    let activate = |x: f32| match activation {
        Activation::None => x,
        Activation::Relu => x.max(0.0),
        Activation::Gelu => x / 2.0 * (1.0 + libm::erff(x / 2_f32.sqrt())),
        Activation::Tanh => x.tanh(),
    };
    let cells = x.rows().flat_map(|row| weight.rows().zip(bias).map(move |(weight, bias)| dot(row, weight) + bias));
    Matrix::new(bias.len(), cells.map(activate).collect())
}

pub fn attention(qkv: &Matrix, packing: &Packing, heads: usize) -> Matrix {
    let (width, size) = (qkv.cols / 3, qkv.cols / 3 / heads);
    let mut out = Vec::new();
    for rows in &packing.sequences {
        for (row, head) in rows.clone().flat_map(|row| (0..heads).map(move |head| (row, head))) {
            let part = |row: usize, part: usize| &qkv.row(row)[part * width + head * size..][..size];
            let score = |other| f64::from(dot(part(row, 0), part(other, 1)) / (size as f32).sqrt());
            let raised: Vec<_> = rows.clone().map(|other| score(other).exp()).collect();
            let mix = |at: usize| rows.clone().zip(&raised).map(move |(other, w)| w * f64::from(part(other, 2)[at]));
            out.extend((0..size).map(|at| (mix(at).sum::<f64>() / raised.iter().sum::<f64>()) as f32));
        }
    }
    Matrix::new(width, out)
}

/// Each row's scores, as many as its sequence is long.
pub fn point(x: &Matrix, packing: &Packing) -> Vec<Vec<f32>> {
    let width = (x.cols - DISTANCES) / 2;
    let score = |from: usize, to: usize| {
        let product = dot(&x.row(from)[..width], &x.row(to)[width..2 * width]);
        product / (width as f32).sqrt() + x.row(from)[2 * width + distance_column(from, to)]
    };
    let sequences = packing.sequences.iter();
    sequences.flat_map(|rows| rows.clone().map(|from| rows.clone().map(|to| score(from, to)).collect())).collect()
}

pub fn add(x: &Matrix, y: &Matrix) -> Matrix {
    Matrix::new(x.cols, x.data.iter().zip(&y.data).map(|(x, y)| x + y).collect())
}

pub fn norm(x: &Matrix, gain: &[f32], bias: &[f32]) -> Matrix {
    let rows = x.rows().map(|row| {
        let mean = row.iter().sum::<f32>() / x.cols as f32;
        let variance = row.iter().map(|value| (value - mean).powi(2)).sum::<f32>() / x.cols as f32;
        (0..x.cols).map(|at| (row[at] - mean) / (variance + NORM_EPSILON).sqrt() * gain[at] + bias[at]).collect()
    });
    Matrix::from_rows(x.cols, rows.collect::<Vec<Vec<_>>>())
}
