//! The two sides of a product, stored in the order that the kernels read them.

use std::ops::Range;

use super::arch::{self, PANEL, Quad, TILE_ROWS};
use crate::weights::Quantised;

/// Four consecutive weights of each of a panel's outputs: one step of a dot-product instruction.
#[derive(Clone, Copy)]
#[cfg_attr(target_arch = "wasm32", repr(C, align(16)))]
#[cfg_attr(not(target_arch = "wasm32"), repr(C, align(64)))]
pub struct Step(pub [[u8; 4]; PANEL]);

/// A layer's weights: panel by panel, step by step, padded with zeros.
pub struct Panels {
    steps: Vec<Step>,
    per_panel: usize,
}

impl Panels {
    pub fn new(weight: &Quantised) -> Self {
        let per_panel = weight.cols.div_ceil(4);
        let mut steps = Vec::with_capacity(weight.scales.len().div_ceil(PANEL) * per_panel);
        for outputs in weight.codes.chunks(PANEL * weight.cols) {
            let start = steps.len();
            steps.resize(start + per_panel, Step([[0; 4]; PANEL]));
            for (output, codes) in (0..PANEL).zip(outputs.chunks(weight.cols)) {
                let (quads, rest) = codes.as_chunks();
                steps[start..].iter_mut().zip(quads).for_each(|(step, quad)| step.0[output] = *quad);
                steps[start + per_panel - 1].0[output][..rest.len()].copy_from_slice(rest);
            }
        }
        Self { steps, per_panel }
    }

    pub(super) fn panels(&self) -> std::slice::ChunksExact<'_, Step> {
        self.steps.chunks_exact(self.per_panel)
    }
}

/// Rows of codes: tile by tile, and within a tile four codes of each row in turn.
#[derive(Default)]
pub struct Rows {
    quads: Vec<Quad>,
    tiles: Vec<Range<usize>>,
    per_row: usize,
}

impl Rows {
    /// Replaces the rows. `write` is given each row's number, and a place for its codes.
    #[inline(always)]
    pub fn fill(&mut self, rows: usize, inputs: usize, mut write: impl FnMut(usize, &mut [i8])) {
        // Tiles are of nearly one height, since a very low one would leave the processor waiting.
        let count = rows.div_ceil(TILE_ROWS);
        self.tiles = (0..count).map(|tile| tile * rows / count..(tile + 1) * rows / count).collect();
        self.per_row = inputs.div_ceil(4);
        self.quads.resize(rows * self.per_row, Quad::default());
        let mut codes = vec![[0; 4]; self.per_row];
        for tile in &self.tiles {
            let quads = &mut self.quads[tile.start * self.per_row..tile.end * self.per_row];
            for (place, row) in tile.clone().enumerate() {
                write(row, &mut codes.as_flattened_mut()[..inputs]);
                for (step, &codes) in quads.chunks_exact_mut(tile.len()).zip(&codes) {
                    step[place] = arch::quad(codes);
                }
            }
        }
    }

    pub(super) fn tiles(&self) -> impl Iterator<Item = (Range<usize>, &[Quad])> {
        self.tiles.iter().map(|tile| (tile.clone(), &self.quads[tile.start * self.per_row..tile.end * self.per_row]))
    }
}
