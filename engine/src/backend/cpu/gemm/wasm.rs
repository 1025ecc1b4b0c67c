//! Tiles for WebAssembly. A module that holds a relaxed instruction fails to load where they are unknown, so the
//! choice is a cargo feature.
//!
//! On x86, V8 has about fourteen vector registers, and LLVM decides the order of the loads. Three rows by three
//! vectors, a single step at a time, fits in any order. A larger tile or an unrolled loop spills, at half the speed.

use std::arch::wasm32::*;

use bytemuck::cast;

pub use self::simd::{Quad, quad};
use super::{Kernel, STRIP, Step, steps, store};

pub const PANEL: usize = 12;
pub const TILE_ROWS: usize = 3;

pub fn available() -> Vec<Kernel> {
    vec![Kernel([tile::<1>, tile::<2>, tile::<3>])]
}

#[cfg_attr(feature = "relaxed-simd", target_feature(enable = "relaxed-simd"))]
fn tile<const R: usize>(rows: &[Quad], panel: &[Step], sums: &mut [[i32; STRIP]], at: usize) {
    let mut tile = [[i32x4_splat(0); 3]; R];
    for (quads, step) in steps::<R>(rows, panel) {
        let weights: [v128; 3] = cast(step.0);
        for row in 0..R {
            for part in 0..3 {
                tile[row][part] = simd::dot_add(&quads[row], weights[part], tile[row][part]);
            }
        }
    }
    store(tile, sums, at);
}

#[cfg(feature = "relaxed-simd")]
mod simd {
    pub use bytemuck::cast as quad;

    use super::*;

    pub type Quad = i32;

    #[target_feature(enable = "relaxed-simd")]
    #[inline]
    pub fn dot_add(quad: &Quad, weights: v128, sum: v128) -> v128 {
        i32x4_relaxed_dot_i8x16_i7x16_add(i32x4_splat(*quad), weights, sum)
    }
}

/// Plain SIMD multiplies only 16-bit numbers. Two weights read as one such number are `low + 256·high`, and
/// `a·low + b·high = a·(low + 256·high) + (b - 256·a)·high`. So weights need one shift and no mask.
#[cfg(not(feature = "relaxed-simd"))]
mod simd {
    use super::*;

    /// For both pairs of codes, `a`; and then for both, `b - 256·a`.
    pub type Quad = [i32; 2];

    pub fn quad(codes: [i8; 4]) -> Quad {
        let [a, b, c, d] = codes.map(i16::from);
        cast([a, c, b - 256 * a, d - 256 * c])
    }

    #[inline]
    pub fn dot_add(quad: &Quad, weights: v128, sum: v128) -> v128 {
        let sum = i32x4_add(sum, i32x4_dot_i16x8(i32x4_splat(quad[0]), weights));
        i32x4_add(sum, i32x4_dot_i16x8(i32x4_splat(quad[1]), u16x8_shr(weights, 8)))
    }
}
