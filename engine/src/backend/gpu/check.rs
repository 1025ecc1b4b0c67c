//! A driver may run a kernel wrongly and report nothing, so a device must first give some known answers.

use super::Gpu;
use crate::backend::cpu::Cpu;
use crate::backend::{Activation, DISTANCES, Device, Packing};
use crate::weights::{Precision, Quantised};
use crate::{Error, Matrix, Result};

/// The answers are about 1 in size. The CPU's own rounding to eight bits moves them by up to a third of this.
const TOLERANCE: f32 = 0.03;

/// Compares every kernel with the CPU back end, which gives the same bits on every device.
pub async fn known_answers(gpu: &Gpu) -> Result<()> {
    let (found, known) = (answers(gpu).await?, answers(&Cpu::new()).await?);
    if found.data.iter().zip(&known.data).all(|(found, known)| (found - known).abs() < TOLERANCE) {
        return Ok(());
    }
    Err(Error::Backend("the GPU gave wrong answers to its self-check".into()))
}

/// Values in -1..1 that follow no pattern a faulty kernel could share.
fn noise(rows: usize, cols: usize, seed: u64) -> Matrix {
    let draw = |cell: usize| xxhash_rust::xxh3::xxh3_64_with_seed(&(cell as u64).to_le_bytes(), seed) as i16;
    Matrix::new(cols, (0..rows * cols).map(|cell| f32::from(draw(cell)) / 32_768.0).collect())
}

/// Every operation, side by side, on shapes that fill more than one tile and leave the last one partly empty.
async fn answers<D: Device>(d: &D) -> Result<Matrix> {
    const WIDTH: usize = 96;
    const ROWS: usize = 37;
    let (whole, parted) = (Packing::new([ROWS]), Packing::new([19, 1, 17]));
    let shuffled: Vec<_> = (0..ROWS as u32).map(|row| row * 7 % ROWS as u32).collect();
    let table = |precision| d.load_table(Quantised::new(&noise(ROWS, WIDTH, 0), precision));
    let x = d.lookup(&table(Precision::FourBit)?, &shuffled)?;
    let y = d.gather(&d.lookup(&table(Precision::SevenBit)?, &shuffled)?, &shuffled)?;

    let mut weight = noise(70, WIDTH, 1);
    weight.data.iter_mut().for_each(|weight| *weight /= 4.0);
    let layer = d.load_linear(Quantised::new(&weight, Precision::SevenBit), noise(1, 70, 2).data)?;
    let mut parts = vec![
        d.add(&x, &y)?,
        d.add_norm(&x, &y, &d.load_norm(noise(1, WIDTH, 3).data, noise(1, WIDTH, 4).data)?)?,
        d.attention(&d.concat(&[x.clone(), x.clone(), y])?, &parted, 3)?,
        d.point(&d.upload(noise(ROWS, 2 * 20 + DISTANCES, 5))?, &whole)?,
    ];
    for activation in [Activation::None, Activation::Relu, Activation::Gelu, Activation::Tanh] {
        parts.push(d.linear(&x, &layer, activation)?);
    }
    d.download(&d.concat(&parts)?).await
}
