//! Plain numbers in host memory, and the little arithmetic that is done outside a back end.

use serde::{Deserialize, Serialize};

/// A row-major matrix with at least one column.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Matrix {
    pub cols: usize,
    pub data: Vec<f32>,
}

impl Matrix {
    pub fn new(cols: usize, data: Vec<f32>) -> Self {
        assert!(cols > 0 && data.len().is_multiple_of(cols), "{} values do not fill rows of {cols}", data.len());
        Self { cols, data }
    }

    pub fn zeros(rows: usize, cols: usize) -> Self {
        Self::new(cols, vec![0.0; rows * cols])
    }

    /// Stacks rows, or whole matrices given by their data.
    pub fn from_rows(cols: usize, rows: impl IntoIterator<Item = impl AsRef<[f32]>>) -> Self {
        let mut data = Vec::new();
        rows.into_iter().for_each(|row| data.extend_from_slice(row.as_ref()));
        Self::new(cols, data)
    }

    pub fn len(&self) -> usize {
        self.data.len() / self.cols
    }

    pub fn is_empty(&self) -> bool {
        self.data.is_empty()
    }

    pub fn row(&self, index: usize) -> &[f32] {
        &self.data[index * self.cols..][..self.cols]
    }

    pub fn rows(&self) -> std::slice::ChunksExact<'_, f32> {
        self.data.chunks_exact(self.cols)
    }

    pub fn rows_mut(&mut self) -> std::slice::ChunksExactMut<'_, f32> {
        self.data.chunks_exact_mut(self.cols)
    }

    /// A copy of some consecutive rows.
    pub fn slice(&self, rows: std::ops::Range<usize>) -> Self {
        Self::new(self.cols, self.data[rows.start * self.cols..rows.end * self.cols].to_vec())
    }
}

// `libm` gives the same bits on every platform, so the page and the command line make the same choices.

pub fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-logit))
}

pub fn log_sigmoid(logit: f32) -> f32 {
    logit.min(0.0) - libm::log1pf(libm::expf(-logit.abs()))
}

pub fn log_softmax(logits: &[f32]) -> Vec<f32> {
    let most = logits.iter().copied().fold(f32::MIN, f32::max);
    let total = libm::logf(logits.iter().map(|logit| libm::expf(logit - most)).sum());
    logits.iter().map(|logit| logit - most - total).collect()
}

/// The place of the largest value; the first of equals, and 0 if there is none.
pub fn argmax(values: &[f32]) -> usize {
    (0..values.len()).fold(0, |best, index| if values[index] > values[best] { index } else { best })
}
