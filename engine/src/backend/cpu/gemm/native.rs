//! What the native architectures share.

use super::{PANEL, Quad, STRIP, Step, steps, store};

/// The `Kernel` of a tile function that is generic over its rows.
macro_rules! kernel {
    ($tile:ident) => {
        Kernel([$tile::<1>, $tile::<2>, $tile::<3>, $tile::<4>, $tile::<5>, $tile::<6>])
    };
}
pub(super) use kernel;

/// For a processor without a dot-product instruction.
pub fn plain<const R: usize>(rows: &[Quad], panel: &[Step], sums: &mut [[i32; STRIP]], at: usize) {
    let mut tile = [[0; PANEL]; R];
    for (quads, step) in steps::<R>(rows, panel) {
        for (sums, &quad) in tile.iter_mut().zip(quads) {
            let codes: [i8; 4] = bytemuck::cast(quad);
            for (sum, weights) in sums.iter_mut().zip(step.0) {
                *sum += (0..4).map(|k| i32::from(weights[k]) * i32::from(codes[k])).sum::<i32>();
            }
        }
    }
    store(tile, sums, at);
}
