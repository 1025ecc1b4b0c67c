//! Tiles for WebAssembly. A module that holds a relaxed instruction fails to load where they are unknown, so the
//! choice is a cargo feature.

use std::arch::wasm32::*;

use bytemuck::cast;

use super::{PANEL, Step, parts};

/// Adds to each lane of `sum` the dot product of four values with four weights.
#[cfg(feature = "relaxed-simd")]
#[target_feature(enable = "relaxed-simd")]
#[inline]
fn dot_add(quad: v128, weights: v128, sum: v128) -> v128 {
    i32x4_relaxed_dot_i8x16_i7x16_add(quad, weights, sum)
}

#[cfg(not(feature = "relaxed-simd"))]
#[inline]
fn dot_add(quad: v128, weights: v128, sum: v128) -> v128 {
    let even = i32x4_dot_i16x8(i16x8_shr(i16x8_shl(quad, 8), 8), v128_and(weights, i16x8_splat(255)));
    let odd = i32x4_dot_i16x8(i16x8_shr(quad, 8), u16x8_shr(weights, 8));
    i32x4_add(sum, i32x4_add(even, odd))
}

#[cfg_attr(feature = "relaxed-simd", target_feature(enable = "relaxed-simd"))]
pub fn tile<const R: usize>(rows: &[[i8; 4]], strip: &[Step], out: &mut [i32], stride: usize) {
    let steps = strip.len() / 4;
    let rows = parts::<_, R>(rows, steps);
    for (index, panel) in parts::<_, 4>(strip, steps).into_iter().enumerate() {
        for half in 0..2 {
            let mut sums = [[i32x4_splat(0); 2]; R];
            for step in 0..steps {
                let weights = bytemuck::cast_ref::<_, [[[u8; 16]; 2]; 2]>(&panel[step].0)[half];
                for row in 0..R {
                    let quad = i32x4_splat(cast(rows[row][step]));
                    for part in 0..2 {
                        sums[row][part] = dot_add(quad, cast(weights[part]), sums[row][part]);
                    }
                }
            }
            for (row, sums) in sums.into_iter().enumerate() {
                out[row * stride + index * PANEL + half * 8..][..8].copy_from_slice(bytemuck::cast_slice(&sums));
            }
        }
    }
}
