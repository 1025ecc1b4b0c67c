//! Makes a trainable variable for each layer that a model asks for.

use std::cell::RefCell;
use std::collections::BTreeMap;

use candle_core::{Device, Tensor, Var};
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};

use crate::backend::Source;
use crate::backend::candle::{Affine, Candle};
use crate::weights::{Precision, Writer};
use crate::{Matrix, Result};

pub struct Variables {
    named: RefCell<BTreeMap<String, Var>>,
    /// Candle's own generator cannot be seeded on the CPU.
    random: RefCell<SmallRng>,
}

impl Variables {
    pub fn new(seed: u64) -> Self {
        Self { named: RefCell::default(), random: SmallRng::seed_from_u64(seed).into() }
    }

    /// Every variable made so far, in order of name.
    pub fn all(&self) -> Vec<(String, Var)> {
        self.named.borrow().clone().into_iter().collect()
    }

    /// Quantises every variable into a weight file.
    pub fn store(&self, writer: &mut Writer) -> Result<()> {
        for (name, variable) in self.all() {
            let values = variable.flatten_all()?.to_vec1()?;
            match *variable.dims() {
                [_, cols] => writer.matrix(&name, &Matrix::new(cols, values), Precision::SevenBit),
                _ => writer.vector(&name, &values),
            }
        }
        Ok(())
    }

    /// A variable drawn evenly from `centre ± spread`.
    fn make(&self, name: String, shape: &[usize], centre: f32, spread: f32) -> Result<Tensor> {
        let mut random = self.random.borrow_mut();
        let values = (0..shape.iter().product()).map(|_: usize| centre + spread * random.random_range(-1.0..1.0_f32));
        let variable = Var::from_vec(values.collect(), shape, &Device::Cpu)?;
        self.named.borrow_mut().insert(name, variable.clone());
        Ok(variable.into_inner())
    }
}

impl Source<Candle> for Variables {
    fn linear(&self, name: &str, inputs: usize, outputs: usize) -> Result<Affine> {
        let weight = self.make(format!("{name}.weight"), &[outputs, inputs], 0.0, (inputs as f32).sqrt().recip())?;
        Ok(Affine { weight, bias: self.make(format!("{name}.bias"), &[outputs], 0.0, 0.0)? })
    }

    fn norm(&self, name: &str, width: usize) -> Result<Affine> {
        let weight = self.make(format!("{name}.weight"), &[width], 1.0, 0.0)?;
        Ok(Affine { weight, bias: self.make(format!("{name}.bias"), &[width], 0.0, 0.0)? })
    }

    fn table(&self, name: &str, rows: usize, width: usize) -> Result<Tensor> {
        self.make(format!("{name}.weight"), &[rows, width], 0.0, 0.05)
    }
}
