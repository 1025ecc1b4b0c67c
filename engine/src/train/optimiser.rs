//! AdamW with gradient clipping. Candle's own hides its moments, so it cannot resume from a checkpoint.

use std::collections::HashMap;

use candle_core::{Device, Tensor, Var};

use super::Variables;
use crate::{Error, Result};

const BETAS: [f32; 2] = [0.9, 0.99];

struct Slot {
    name: String,
    variable: Var,
    /// Running means of the gradient and of its square.
    moments: [Vec<f32>; 2],
}

pub struct AdamW {
    slots: Vec<Slot>,
    /// Applies to matrices, not to biases or norms.
    decay: f32,
    /// Updates made so far.
    pub steps: usize,
}

impl AdamW {
    pub fn new(variables: &Variables, decay: f32) -> Self {
        let slot = |(name, variable): (String, Var)| Slot {
            name,
            moments: [(); 2].map(|()| vec![0.0; variable.elem_count()]),
            variable,
        };
        Self { slots: variables.all().into_iter().map(slot).collect(), decay, steps: 0 }
    }

    /// Moves every variable against its gradient, clipped to length 1 over all. A variable with no gradient
    /// is an error: candle loses gradients silently.
    pub fn step(&mut self, loss: &Tensor, rate: f32) -> Result<()> {
        let store = loss.backward()?;
        let gradients = self.slots.iter().map(|slot| {
            let gradient =
                store.get(&slot.variable).ok_or_else(|| Error::Backend(format!("`{}` got no gradient", slot.name)))?;
            Ok(gradient.flatten_all()?.to_vec1::<f32>()?)
        });
        let gradients = gradients.collect::<Result<Vec<_>>>()?;
        let length = gradients.iter().flatten().map(|&value| f64::from(value * value)).sum::<f64>().sqrt() as f32;
        if !length.is_finite() {
            return Err(Error::Backend("a gradient is not finite".into()));
        }
        self.steps += 1;
        let clip = length.max(1.0).recip();
        let [first_gain, second_gain] = BETAS.map(|beta| (1.0 - beta.powi(self.steps as i32)).recip());
        for (Slot { variable, moments: [firsts, seconds], .. }, gradient) in self.slots.iter_mut().zip(gradients) {
            let shrink = if variable.rank() == 2 { 1.0 - rate * self.decay } else { 1.0 };
            let mut values = variable.flatten_all()?.to_vec1::<f32>()?;
            for (((value, first), second), gradient) in values.iter_mut().zip(firsts).zip(seconds).zip(gradient) {
                let gradient = gradient * clip;
                // The tiny constants keep idle moments out of the slow, subnormal range.
                *first = BETAS[0] * *first + (1.0 - BETAS[0]) * gradient + 1e-25;
                *second = BETAS[1] * *second + (1.0 - BETAS[1]) * gradient * gradient + 1e-30;
                *value = *value * shrink - rate * *first * first_gain / ((*second * second_gain).sqrt() + 1e-8);
            }
            variable.set(&Tensor::from_vec(values, variable.shape(), variable.device())?)?;
        }
        Ok(())
    }

    /// The variables whose gradient has been zero at every step.
    pub fn untouched(&self) -> Vec<&str> {
        self.slots
            .iter()
            .filter(|slot| slot.moments[1].iter().all(|&second| second < 1e-27))
            .map(|slot| slot.name.as_str())
            .collect()
    }

    /// All that is needed to carry on exactly from here.
    pub fn checkpoint(&self) -> Result<HashMap<String, Tensor>> {
        let mut tensors = HashMap::from([("steps".into(), Tensor::new(self.steps as u32, &Device::Cpu)?)]);
        for Slot { name, variable, moments } in &self.slots {
            let values = [variable.flatten_all()?.to_vec1()?, moments[0].clone(), moments[1].clone()].concat();
            tensors.insert(name.clone(), Tensor::from_vec(values, (3, variable.elem_count()), &Device::Cpu)?);
        }
        Ok(tensors)
    }

    pub fn resume(&mut self, checkpoint: &HashMap<String, Tensor>) -> Result<()> {
        let get =
            |name: &str| checkpoint.get(name).ok_or_else(|| Error::weights(format!("the checkpoint lacks `{name}`")));
        self.steps = get("steps")?.to_scalar::<u32>()? as usize;
        for Slot { name, variable, moments } in &mut self.slots {
            let stored = get(name)?;
            variable.set(&stored.get(0)?.reshape(variable.shape())?)?;
            *moments = [stored.get(1)?.to_vec1()?, stored.get(2)?.to_vec1()?];
        }
        Ok(())
    }
}
