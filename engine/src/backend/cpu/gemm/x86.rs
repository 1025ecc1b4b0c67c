//! Tiles for x86-64.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::{PANEL, STRIP, Step, parts};

#[target_feature(enable = "avx512f,avx512vnni")]
pub fn vnni<const R: usize>(rows: &[[i8; 4]], strip: &[Step], out: &mut [i32], stride: usize) {
    let steps = strip.len() / 4;
    let (rows, panels) = (parts::<_, R>(rows, steps), parts::<_, 4>(strip, steps));
    let mut sums = [[_mm512_setzero_si512(); 4]; R];
    for step in 0..steps {
        for row in 0..R {
            let quad = _mm512_set1_epi32(cast(rows[row][step]));
            for panel in 0..4 {
                sums[row][panel] = _mm512_dpbusd_epi32(sums[row][panel], cast(panels[panel][step].0), quad);
            }
        }
    }
    for (row, sums) in sums.into_iter().enumerate() {
        out[row * stride..][..STRIP].copy_from_slice(bytemuck::cast_slice(&sums));
    }
}

#[target_feature(enable = "avx2")]
pub fn avx2<const R: usize>(rows: &[[i8; 4]], strip: &[Step], out: &mut [i32], stride: usize) {
    let steps = strip.len() / 4;
    let (rows, ones) = (parts::<_, R>(rows, steps), _mm256_set1_epi16(1));
    for (index, panel) in parts::<_, 4>(strip, steps).into_iter().enumerate() {
        let mut sums = [[_mm256_setzero_si256(); 2]; R];
        for step in 0..steps {
            let weights: [__m256i; 2] = cast(panel[step].0);
            for row in 0..R {
                let quad = _mm256_set1_epi32(cast(rows[row][step]));
                for half in 0..2 {
                    // Seven-bit weights keep each pair of products inside 16 bits.
                    let products = _mm256_madd_epi16(_mm256_maddubs_epi16(weights[half], quad), ones);
                    sums[row][half] = _mm256_add_epi32(sums[row][half], products);
                }
            }
        }
        for (row, sums) in sums.into_iter().enumerate() {
            out[row * stride + index * PANEL..][..PANEL].copy_from_slice(bytemuck::cast_slice(&sums));
        }
    }
}
