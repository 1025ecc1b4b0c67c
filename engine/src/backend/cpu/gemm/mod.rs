//! The integer matrix product: signed eight-bit rows times unsigned seven-bit weights, exactly.

#[cfg(target_arch = "wasm32")]
mod wasm;
#[cfg(target_arch = "x86_64")]
mod x86;

use crate::weights::Quantised;

/// Outputs in a panel.
const PANEL: usize = 16;
/// Outputs that one call of a tile function computes.
const STRIP: usize = 4 * PANEL;
/// The most rows that one call of a tile function computes.
const TILE_ROWS: usize = 6;

/// Four consecutive weights of each of a panel's outputs: one step of a dot-product instruction.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Step([[u8; 4]; PANEL]);

/// Weights in the order that the kernels read them: panel by panel, step by step, padded with zeros.
pub struct Panels {
    steps: Vec<Step>,
    per_panel: usize,
}

impl Panels {
    pub fn new(weight: &Quantised) -> Self {
        let (outputs, per_panel) = (weight.scales.len(), weight.cols.div_ceil(4));
        let mut steps = vec![Step([[0; 4]; PANEL]); outputs.next_multiple_of(STRIP) / PANEL * per_panel];
        for output in 0..outputs {
            let panel = &mut steps[output / PANEL * per_panel..][..per_panel];
            let (quads, rest) = weight.row_codes(output).as_chunks::<4>();
            panel.iter_mut().zip(quads).for_each(|(step, quad)| step.0[output % PANEL] = *quad);
            panel[per_panel - 1].0[output % PANEL][..rest.len()].copy_from_slice(rest);
        }
        Self { steps, per_panel }
    }

    /// Inputs, with padding.
    pub fn depth(&self) -> usize {
        4 * self.per_panel
    }

    /// Outputs, with padding.
    pub fn width(&self) -> usize {
        self.steps.len() / self.per_panel * PANEL
    }
}

/// Multiplies `rows` (as many as the function was made for) by a strip of four panels, into `out`, whose rows lie
/// `stride` apart. Unsafe only in that the processor must have the function's instructions.
type Tile = unsafe fn(rows: &[[i8; 4]], strip: &[Step], out: &mut [i32], stride: usize);

/// Tile functions for one to [`TILE_ROWS`] rows, which this processor can run.
#[derive(Clone, Copy)]
pub struct Kernel([Tile; TILE_ROWS]);

macro_rules! kernel {
    ($($tile:ident)::+) => {
        Kernel([$($tile)::+::<1>, $($tile)::+::<2>, $($tile)::+::<3>, $($tile)::+::<4>, $($tile)::+::<5>, $($tile)::+::<6>])
    };
}

/// The kernels that this processor can run, fastest first and the plain one last.
pub fn available() -> Vec<Kernel> {
    let mut kernels = Vec::new();
    #[cfg(target_arch = "x86_64")]
    {
        if is_x86_feature_detected!("avx512vnni") {
            kernels.push(kernel!(x86::vnni));
        }
        if is_x86_feature_detected!("avx2") {
            kernels.push(kernel!(x86::avx2));
        }
    }
    #[cfg(target_arch = "wasm32")]
    kernels.push(kernel!(wasm::tile));
    kernels.push(kernel!(plain));
    kernels
}

impl Kernel {
    /// `rows`: [rows, depth], giving `out`: [rows, width].
    pub fn multiply(self, rows: &[i8], panels: &Panels, out: &mut [i32]) {
        let (quads, stride) = (rows.as_chunks().0, panels.width());
        for (strip_index, strip) in panels.steps.chunks(4 * panels.per_panel).enumerate() {
            for (tile_index, tile) in quads.chunks(TILE_ROWS * panels.per_panel).enumerate() {
                let out = &mut out[tile_index * TILE_ROWS * stride + strip_index * STRIP..];
                // SAFETY: `available` hands out only kernels whose instructions the processor has.
                unsafe { self.0[tile.len() / panels.per_panel - 1](tile, strip, out, stride) };
            }
        }
    }
}

/// Cuts `items` into `N` equal parts, in a way that lets the compiler drop later bounds checks.
#[inline(always)]
fn parts<T, const N: usize>(items: &[T], len: usize) -> [&[T]; N] {
    std::array::from_fn(|part| &items[part * len..][..len])
}

/// The reference, and the kernel of processors that have no other.
fn plain<const R: usize>(rows: &[[i8; 4]], strip: &[Step], out: &mut [i32], stride: usize) {
    let steps = strip.len() / 4;
    for (index, row) in parts::<_, R>(rows, steps).into_iter().enumerate() {
        for (panel, out) in strip.chunks(steps).zip(out[index * stride..].chunks_mut(PANEL)) {
            out.fill(0);
            for (step, quad) in panel.iter().zip(row) {
                for (out, weights) in out.iter_mut().zip(step.0) {
                    *out += (0..4).map(|k| i32::from(weights[k]) * i32::from(quad[k])).sum::<i32>();
                }
            }
        }
    }
}
