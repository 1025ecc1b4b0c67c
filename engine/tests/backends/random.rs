//! Seeded inputs.

use std::ops::RangeInclusive;

use overlap_engine::Matrix;
use overlap_engine::backend::Packing;
use overlap_engine::weights::{Precision, Quantised};
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};

pub struct Random(SmallRng);

/// Runs a case with each of some seeds. A failing test prints the last.
pub fn cases(count: u64, case: impl Fn(&mut Random)) {
    for seed in 0..count {
        println!("seed {seed}");
        case(&mut Random(SmallRng::seed_from_u64(seed)));
    }
}

impl Random {
    /// Small sizes, where the edge cases are, come as often as large ones.
    pub fn size(&mut self, range: RangeInclusive<usize>) -> usize {
        let span = (range.end() - range.start() + 1) as f64;
        range.start() + (self.0.random::<f64>().powi(2) * span) as usize
    }

    pub fn values(&mut self, count: usize, reach: f32) -> Vec<f32> {
        (0..count).map(|_| self.0.random_range(-reach..reach)).collect()
    }

    pub fn indices(&mut self, count: usize, below: usize) -> Vec<u32> {
        (0..count).map(|_| self.0.random_range(0..below as u32)).collect()
    }

    pub fn matrix(&mut self, rows: usize, cols: usize, reach: f32) -> Matrix {
        Matrix::new(cols, self.values(rows * cols, reach))
    }

    /// Rows that eight bits hold exactly: each spans its own grid of 255 values.
    pub fn matrix_on_a_grid(&mut self, rows: usize, cols: usize) -> Matrix {
        let row = |_| {
            let (middle, step) = (self.0.random_range(-1.0..1.0), self.0.random_range(0.001..0.05));
            let codes = [-127, 127].into_iter().chain(std::iter::repeat_with(|| self.0.random_range(-127..=127)));
            codes.take(cols).map(|code: i8| middle + step * f32::from(code)).collect::<Vec<f32>>()
        };
        Matrix::from_rows(cols, (0..rows).map(row))
    }

    pub fn weights(&mut self, rows: usize, cols: usize, precision: Precision) -> Quantised<'static> {
        Quantised::new(&self.matrix(rows, cols, 2.0 / (cols as f32).sqrt()), precision)
    }

    pub fn packing(&mut self) -> Packing {
        Packing::new((0..self.size(1..=5)).map(|_| self.size(1..=70)))
    }
}
