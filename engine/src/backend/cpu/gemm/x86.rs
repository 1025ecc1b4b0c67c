//! Tiles for x86-64.

use std::arch::x86_64::*;

use bytemuck::cast;
pub use bytemuck::cast as quad;

use super::native::{kernel, plain};
use super::{Kernel, STRIP, Step, steps, store};

pub const PANEL: usize = 64;
pub const TILE_ROWS: usize = 6;

pub type Quad = i32;

pub fn available() -> Vec<Kernel> {
    let kernels = [
        (is_x86_feature_detected!("avx512vnni"), kernel!(avx512_vnni)),
        (is_x86_feature_detected!("avxvnni"), kernel!(avx_vnni)),
        (is_x86_feature_detected!("avx2"), kernel!(avx2)),
        (true, kernel!(plain)),
    ];
    kernels.into_iter().filter_map(|(present, kernel)| present.then_some(kernel)).collect()
}

#[target_feature(enable = "avx512f,avx512vnni")]
fn avx512_vnni<const R: usize>(rows: &[Quad], panel: &[Step], sums: &mut [[i32; STRIP]], at: usize) {
    let mut tile = [[_mm512_setzero_si512(); 4]; R];
    for (quads, step) in steps::<R>(rows, panel) {
        let weights: [__m512i; 4] = cast(step.0);
        for row in 0..R {
            let quad = _mm512_set1_epi32(quads[row]);
            for part in 0..4 {
                tile[row][part] = _mm512_dpbusd_epi32(tile[row][part], weights[part], quad);
            }
        }
    }
    store(tile, sums, at);
}

#[target_feature(enable = "avx2,avxvnni")]
fn avx_vnni<const R: usize>(rows: &[Quad], panel: &[Step], sums: &mut [[i32; STRIP]], at: usize) {
    by_quarters::<R>(rows, panel, sums, at, |sum, weights, quad| {
        _mm256_dpbusd_avx_epi32(sum, weights, _mm256_set1_epi32(quad))
    });
}

#[target_feature(enable = "avx2")]
fn avx2<const R: usize>(rows: &[Quad], panel: &[Step], sums: &mut [[i32; STRIP]], at: usize) {
    by_quarters::<R>(rows, panel, sums, at, |sum, weights, quad| {
        // Seven-bit weights keep each pair of products inside 16 bits.
        let pairs = _mm256_maddubs_epi16(weights, _mm256_set1_epi32(quad));
        _mm256_add_epi32(sum, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)))
    });
}

/// Sixteen registers of 256 bits hold the sums of a quarter of a panel.
#[inline(always)]
fn by_quarters<const R: usize>(
    rows: &[Quad],
    panel: &[Step],
    sums: &mut [[i32; STRIP]],
    at: usize,
    dot_add: impl Fn(__m256i, __m256i, i32) -> __m256i,
) {
    for quarter in 0..4 {
        let mut tile: [[__m256i; 2]; R] = bytemuck::Zeroable::zeroed();
        for (quads, step) in steps::<R>(rows, panel) {
            let weights: [__m256i; 2] = cast(step.0.as_chunks::<16>().0[quarter]);
            for row in 0..R {
                for part in 0..2 {
                    tile[row][part] = dot_add(tile[row][part], weights[part], quads[row]);
                }
            }
        }
        store(tile, sums, at + quarter * PANEL / 4);
    }
}
