//! The weight file: safetensors, with a format version and a checksum in its metadata.
//!
//! A matrix `m` is two tensors, `m.codes` (bytes) and `m.scales` (f32); four-bit codes are named `m.nibbles`.
//! A vector is one f32 tensor. Anything else, such as a tokenizer, is a tensor of bytes.

mod quantise;

use std::collections::{BTreeMap, HashMap};

use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

pub use self::quantise::{Precision, Quantised};
use crate::{Error, Matrix, Result};

/// The version of the weight format that this engine writes.
pub const VERSION: u32 = 1;

/// The one metadata key. A single entry keeps files identical from run to run, as metadata has no order.
const KEY: &str = "overlap";

#[derive(Deserialize, Serialize)]
struct Header {
    version: u32,
    /// XXH3-128 of every tensor's name, shape and bytes, in order of name.
    checksum: String,
}

fn checksum(tensors: &BTreeMap<String, TensorView>) -> String {
    let mut hash = Xxh3::new();
    for (name, tensor) in tensors {
        hash.update(format!("{name}{:?}", tensor.shape()).as_bytes());
        hash.update(tensor.data());
    }
    format!("{:032x}", hash.digest128())
}

/// A weight file whose version and checksum have been checked.
pub struct Weights<'a> {
    tensors: BTreeMap<String, TensorView<'a>>,
    pub checksum: String,
}

impl<'a> Weights<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        let unreadable = |cause| Error::weights(format!("the file is damaged or is not a weight file ({cause})"));
        let (_, metadata) = SafeTensors::read_metadata(bytes).map_err(unreadable)?;
        let header = metadata.metadata().as_ref().and_then(|entries| entries.get(KEY));
        let header = header.ok_or_else(|| Error::weights("the file was not made by Overlap"))?;
        let Header { version, checksum: stated } = serde_json::from_str(header).map_err(Error::weights)?;
        if version != VERSION {
            return Err(Error::weights(format!("the file has format {version}, and this release reads {VERSION}")));
        }
        let tensors = SafeTensors::deserialize(bytes).map_err(unreadable)?.tensors().into_iter().collect();
        if checksum(&tensors) != stated {
            return Err(Error::weights("the file is damaged (its checksum does not match)"));
        }
        Ok(Self { tensors, checksum: stated })
    }

    fn tensor(&self, name: &str, dtype: Dtype) -> Result<&TensorView<'a>> {
        let tensor = self.tensors.get(name).filter(|tensor| tensor.dtype() == dtype);
        tensor.ok_or_else(|| Error::weights(format!("there is no {dtype} tensor `{name}`")))
    }

    pub fn bytes(&self, name: &str) -> Result<&'a [u8]> {
        Ok(self.tensor(name, Dtype::U8)?.data())
    }

    pub fn vector(&self, name: &str, len: usize) -> Result<Vec<f32>> {
        let tensor = self.tensor(name, Dtype::F32)?;
        expect_shape(name, tensor, &[len])?;
        Ok(bytemuck::pod_collect_to_vec(tensor.data()))
    }

    pub fn matrix(&self, name: &str, rows: usize, cols: usize) -> Result<Quantised<'a>> {
        let (precision, width, codes) = match self.tensor(&format!("{name}.nibbles"), Dtype::U8) {
            Ok(codes) => (Precision::FourBit, cols / 2, codes),
            Err(_) => (Precision::SevenBit, cols, self.tensor(&format!("{name}.codes"), Dtype::U8)?),
        };
        expect_shape(name, codes, &[rows, width])?;
        let scales = self.vector(&format!("{name}.scales"), rows)?;
        Ok(Quantised { precision, cols, scales, codes: codes.data().into() })
    }
}

fn expect_shape(name: &str, tensor: &TensorView, shape: &[usize]) -> Result<()> {
    if tensor.shape() == shape {
        return Ok(());
    }
    Err(Error::weights(format!("`{name}` has shape {:?}, not {shape:?}", tensor.shape())))
}

/// Collects tensors for a new weight file. A later tensor replaces an earlier one of the same name.
#[derive(Clone, Default)]
pub struct Writer {
    tensors: BTreeMap<String, (Dtype, Vec<usize>, Vec<u8>)>,
}

impl Writer {
    pub fn bytes(&mut self, name: &str, bytes: &[u8]) {
        self.tensors.insert(name.into(), (Dtype::U8, vec![bytes.len()], bytes.into()));
    }

    pub fn vector(&mut self, name: &str, values: &[f32]) {
        self.tensors.insert(name.into(), (Dtype::F32, vec![values.len()], bytemuck::cast_slice(values).into()));
    }

    pub fn matrix(&mut self, name: &str, matrix: &Matrix, precision: Precision) {
        let Quantised { scales, codes, .. } = Quantised::new(matrix, precision);
        let suffix = if precision == Precision::FourBit { "nibbles" } else { "codes" };
        let shape = vec![scales.len(), codes.len() / scales.len()];
        self.tensors.insert(format!("{name}.{suffix}"), (Dtype::U8, shape, codes.into_owned()));
        self.vector(&format!("{name}.scales"), &scales);
    }

    pub fn extend(&mut self, other: Self) {
        self.tensors.extend(other.tensors);
    }

    pub fn finish(&self) -> Vec<u8> {
        let views = self.tensors.iter().map(|(name, (dtype, shape, data))| {
            (name.clone(), TensorView::new(*dtype, shape.clone(), data).expect("each shape was taken from its data"))
        });
        let views = views.collect();
        let header = serde_json::json!(Header { version: VERSION, checksum: checksum(&views) });
        safetensors::serialize(views, Some(HashMap::from([(KEY.into(), header.to_string())])))
            .expect("the views are valid")
    }
}

impl From<Weights<'_>> for Writer {
    fn from(weights: Weights) -> Self {
        let owned = weights
            .tensors
            .into_iter()
            .map(|(name, tensor)| (name, (tensor.dtype(), tensor.shape().into(), tensor.data().into())));
        Self { tensors: owned.collect() }
    }
}
