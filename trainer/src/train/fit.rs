//! The training loop: seeded, with a checkpoint after each epoch from which it resumes exactly.

use std::path::Path;
use std::time::Instant;

use anyhow::{Result, ensure};
use candle_core::{Device, Tensor};
use overlap_engine::backend::candle::Candle;
use overlap_engine::train::{AdamW, Variables};
use rand::SeedableRng;
use rand::rngs::SmallRng;
use rand::seq::SliceRandom;

use crate::{files, progress};

#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    pub epochs: usize,
    pub batch: usize,
    /// The peak learning rate.
    pub rate: f32,
    pub decay: f32,
}

pub trait Example {
    /// Examples of like length share a batch, which saves padding.
    fn length(&self) -> usize {
        0
    }

    fn is_held_out(&self) -> bool;
}

pub struct Run<'a> {
    pub name: &'a str,
    pub recipe: Recipe,
    pub seed: u64,
    pub checkpoint: &'a Path,
}

fn batches<'a, E: Example>(mut examples: Vec<&'a E>, size: usize, random: &mut SmallRng) -> Vec<Vec<&'a E>> {
    examples.shuffle(random);
    examples.chunks_mut(6 * size).for_each(|pool| pool.sort_by_key(|example| example.length()));
    let mut batches: Vec<_> = examples.chunks(size).map(<[_]>::to_vec).collect();
    batches.shuffle(random);
    batches
}

impl Run<'_> {
    /// Lowers `loss`, which sums over a batch, on the examples that are not held out.
    pub fn fit<E: Example>(
        &self,
        variables: &Variables,
        examples: &[E],
        loss: impl Fn(&Candle, &[&E]) -> Result<Tensor>,
    ) -> Result<()> {
        let Recipe { epochs, batch, rate, decay } = self.recipe;
        let (held_out, training): (Vec<_>, Vec<_>) = examples.iter().partition(|example| example.is_held_out());
        ensure!(!training.is_empty(), "there is nothing to train the {} on", self.name);
        let per_epoch = training.len().div_ceil(batch);
        let mut optimiser = AdamW::new(variables, decay);
        if self.checkpoint.exists() {
            optimiser.resume(&candle_core::safetensors::load(self.checkpoint, &Device::Cpu)?)?;
            eprintln!("{}: resuming after epoch {} of {epochs}", self.name, optimiser.steps / per_epoch);
        }
        for epoch in optimiser.steps / per_epoch..epochs {
            let (started, seed) = (Instant::now(), self.seed.wrapping_mul(1_000).wrapping_add(epoch as u64));
            let (backend, mut random) = (Candle::training(seed), SmallRng::seed_from_u64(!seed));
            let bar = progress::steps(&format!("{}: epoch {} of {epochs}", self.name, epoch + 1), per_epoch);
            let mut total = 0.0;
            for examples in bar.wrap_iter(batches(training.clone(), batch, &mut random).into_iter()) {
                // One cycle: up for a tenth of the run, then down to nothing.
                let done = (optimiser.steps as f32 + 0.5) / (epochs * per_epoch) as f32;
                let sum = loss(&backend, &examples)?;
                total += sum.to_scalar::<f32>()?;
                optimiser.step(&(sum / batch as f64)?, rate * (done / 0.1).min((1.0 - done) / 0.9))?;
            }
            ensure!(optimiser.untouched().is_empty(), "these variables get no gradient: {:?}", optimiser.untouched());
            files::write(self.checkpoint, &safetensors::serialize(optimiser.checkpoint()?, None)?)?;
            let sample: Vec<_> = held_out.iter().copied().step_by(held_out.len().div_ceil(2_000).max(1)).collect();
            let unseen =
                sample.chunks(batch).map(|examples| Ok(loss(&Candle::default(), examples)?.to_scalar::<f32>()?));
            let unseen = unseen.sum::<Result<f32>>()? / sample.len() as f32;
            let unseen = if sample.is_empty() { String::new() } else { format!(", held out {unseen:.4}") };
            let (loss, seconds) = (total / training.len() as f32, started.elapsed().as_secs());
            eprintln!("{}: epoch {} of {epochs}, loss {loss:.4}{unseen} ({seconds} s)", self.name, epoch + 1);
        }
        Ok(())
    }
}
