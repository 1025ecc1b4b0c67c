//! From the published checkpoint to our weight format.

use std::collections::HashMap;

use anyhow::{Context, Result};
use candle_core::{Device, Tensor};
use overlap_engine::Matrix;
use overlap_engine::encoder::backbone::{LAYERS, WINDOW};
use overlap_engine::weights::{Precision, Writer};

/// The checkpoint's tensors under the engine's names and in its layout, still in f32.
pub fn rename(checkpoint: &[u8]) -> Result<HashMap<String, Tensor>> {
    let theirs = candle_core::safetensors::load_buffer(checkpoint, &Device::Cpu)?;
    let get = |name: &str| theirs.get(name).with_context(|| format!("the checkpoint lacks `{name}`"));
    let table = |kind: &str| get(&format!("roberta.embeddings.{kind}_embeddings.weight"));
    // RoBERTa counts positions from 2, and has one token type, which is folded in here.
    let positions = table("position")?.narrow(0, 2, WINDOW)?.broadcast_add(table("token_type")?)?;
    let mut ours =
        HashMap::from([("tokens.weight".into(), table("word")?.clone()), ("positions.weight".into(), positions)]);
    let mut stack = |name: &str, prefix: &str, layers: &[&str]| -> Result<()> {
        for part in ["weight", "bias"] {
            let tensors =
                layers.iter().map(|layer| get(&format!("{prefix}.{layer}.{part}"))).collect::<Result<Vec<_>>>()?;
            ours.insert(format!("{name}.{part}"), Tensor::cat(&tensors, 0)?);
        }
        Ok(())
    };
    stack("norm", "roberta.embeddings", &["LayerNorm"])?;
    stack("pool", "classifier", &["dense"])?;
    stack("classify", "classifier", &["out_proj"])?;
    for layer in 0..LAYERS {
        let parts: [(&str, &[&str]); 6] = [
            ("qkv", &["attention.self.query", "attention.self.key", "attention.self.value"]),
            ("merge", &["attention.output.dense"]),
            ("attention_norm", &["attention.output.LayerNorm"]),
            ("up", &["intermediate.dense"]),
            ("down", &["output.dense"]),
            ("output_norm", &["output.LayerNorm"]),
        ];
        for (name, layers) in parts {
            stack(&format!("layer.{layer}.{name}"), &format!("roberta.encoder.layer.{layer}"), layers)?;
        }
    }
    Ok(ours)
}

pub fn convert(checkpoint: &[u8], tokenizer: &[u8]) -> Result<Vec<u8>> {
    let mut writer = Writer::default();
    writer.bytes("tokenizer", tokenizer);
    for (name, tensor) in rename(checkpoint)? {
        let values = tensor.flatten_all()?.to_vec1()?;
        let precision = if name == "tokens.weight" { Precision::FourBit } else { Precision::SevenBit };
        match *tensor.dims() {
            [_, cols] => writer.matrix(&name, &Matrix::new(cols, values), precision),
            _ => writer.vector(&name, &values),
        }
    }
    Ok(writer.finish())
}
