//! The integer matrix product: signed eight-bit rows times unsigned seven-bit weights, exactly.
//!
//! Both sides are stored in the order that a kernel reads them, so its inner loop walks two plain arrays. Each
//! architecture shapes a tile to fill its registers: up to `TILE_ROWS` rows by `PANEL` outputs.

#[cfg_attr(target_arch = "aarch64", path = "arm.rs")]
#[cfg_attr(target_arch = "wasm32", path = "wasm.rs")]
#[cfg_attr(target_arch = "x86_64", path = "x86.rs")]
mod arch;
mod layout;
#[cfg(not(target_arch = "wasm32"))]
mod native;

pub use self::arch::TILE_ROWS;
use self::arch::{PANEL, Quad};
use self::layout::Step;
pub use self::layout::{Panels, Rows};

/// Outputs in one call of [`Kernel::multiply`]: few enough that their sums stay in cache until they are used.
pub const STRIP: usize = 192;

/// Multiplies a tile of rows by a panel, into `sums` from column `at`. Unsafe only in that the processor must have
/// the function's instructions.
type Tile = unsafe fn(rows: &[Quad], panel: &[Step], sums: &mut [[i32; STRIP]], at: usize);

/// Tile functions for one to [`TILE_ROWS`] rows, which this processor can run.
#[derive(Clone, Copy)]
pub struct Kernel([Tile; TILE_ROWS]);

impl Kernel {
    /// The kernels that this processor can run, fastest first.
    pub fn available() -> Vec<Self> {
        arch::available()
    }

    /// Fills a row of `sums` for each of `rows`, with its products with the outputs of the given strip.
    pub fn multiply(self, rows: &Rows, weights: &Panels, strip: usize, sums: &mut [[i32; STRIP]]) {
        for (index, panel) in weights.panels().skip(strip * STRIP / PANEL).take(STRIP / PANEL).enumerate() {
            for (range, tile) in rows.tiles() {
                // SAFETY: `available` hands out only kernels whose instructions the processor has.
                unsafe { self.0[range.len() - 1](tile, panel, &mut sums[range], index * PANEL) };
            }
        }
    }
}

/// Each step of a panel, with the quads of `R` rows that it multiplies.
#[inline(always)]
fn steps<'a, const R: usize>(rows: &'a [Quad], panel: &'a [Step]) -> impl Iterator<Item = (&'a [Quad; R], &'a Step)> {
    rows.as_chunks().0.iter().zip(panel)
}

/// Copies a tile's registers out.
#[inline(always)]
fn store<V: bytemuck::Pod, const R: usize>(tile: [V; R], sums: &mut [[i32; STRIP]], at: usize) {
    for (row, sums) in tile.into_iter().zip(&mut sums[..R]) {
        sums[at..][..size_of::<V>() / 4].copy_from_slice(bytemuck::cast_slice(&[row]));
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::SmallRng;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::weights::{Precision, Quantised};

    #[test]
    fn every_kernel_gives_the_exact_products() {
        for seed in 0..60 {
            let mut random = SmallRng::seed_from_u64(seed);
            let [count, cols, outputs] = [20, 70, 2 * STRIP].map(|most| random.random_range(1..=most));
            // Half the cases hold only extremes, which would overflow a sum that is too narrow.
            let mut draw = |low: i8| match seed % 2 {
                0 => random.random_range(low..=127),
                _ => [low, 127, 127][random.random_range(0..3)],
            };
            let x: Vec<_> = (0..count * cols).map(|_| draw(-127)).collect();
            let codes = (0..outputs * cols).map(|_| draw(0) as u8).collect();
            let weight = Quantised { precision: Precision::SevenBit, cols, scales: vec![1.0; outputs], codes };
            let (mut rows, panels) = (Rows::default(), Panels::new(&weight));
            rows.fill(count, cols, |row, codes| codes.copy_from_slice(&x[row * cols..][..cols]));

            for (index, kernel) in Kernel::available().into_iter().enumerate() {
                let mut sums = vec![[0; STRIP]; count];
                for output in 0..outputs {
                    if output % STRIP == 0 {
                        kernel.multiply(&rows, &panels, output / STRIP, &mut sums);
                    }
                    for (row, sums) in x.chunks(cols).zip(&sums) {
                        let pairs = row.iter().zip(weight.row_codes(output));
                        let expected: i32 = pairs.map(|(&x, &w)| i32::from(x) * i32::from(w)).sum();
                        assert_eq!(sums[output % STRIP], expected, "kernel {index}, seed {seed}");
                    }
                }
            }
        }
    }
}
