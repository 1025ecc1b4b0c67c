//! Tiles for 64-bit Arm.

use std::arch::aarch64::*;
use std::arch::is_aarch64_feature_detected;

use bytemuck::cast;
pub use bytemuck::cast as quad;

use super::native::{kernel, plain};
use super::{Kernel, STRIP, Step, steps, store};

pub const PANEL: usize = 16;
pub const TILE_ROWS: usize = 6;

pub type Quad = i32;

pub fn available() -> Vec<Kernel> {
    let fast = is_aarch64_feature_detected!("dotprod").then_some(kernel!(dotprod));
    fast.into_iter().chain([kernel!(plain)]).collect()
}

#[target_feature(enable = "neon,dotprod")]
fn dotprod<const R: usize>(rows: &[Quad], panel: &[Step], sums: &mut [[i32; STRIP]], at: usize) {
    let mut tile = [[vdupq_n_s32(0); 4]; R];
    for (quads, step) in steps::<R>(rows, panel) {
        // Seven bits read the same signed or unsigned.
        let weights: [int8x16_t; 4] = cast(step.0);
        for row in 0..R {
            let quad = vreinterpretq_s8_s32(vdupq_n_s32(quads[row]));
            for part in 0..4 {
                tile[row][part] = vdotq_s32(tile[row][part], weights[part], quad);
            }
        }
    }
    store(tile, sums, at);
}
