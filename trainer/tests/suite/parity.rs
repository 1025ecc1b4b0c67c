//! Our backbone against an independent implementation: candle-transformers' `xlm_roberta`.

use candle_core::{DType, Device, Tensor};
use candle_nn::VarBuilder;
use candle_transformers::models::xlm_roberta::XLMRobertaModel;
use overlap_engine::Matrix;
use overlap_engine::backend::candle::Candle;
use overlap_engine::backend::{Backend, Packing};
use overlap_engine::encoder::backbone::{Backbone, LAYERS, WIDTH};
use overlap_trainer::backbone;
use serde_json::json;

use crate::{MODEL, backbone_dir, dev_texts};

fn last_layer<B: Backend>(b: &B, backbone: &Backbone<B>, sequences: &[Vec<u32>]) -> Matrix {
    let layers =
        backbone.layers(b, &sequences.concat(), &Packing::new(sequences.iter().map(Vec::len)), LAYERS).unwrap();
    pollster::block_on(b.download(&layers[LAYERS])).unwrap()
}

fn oracle(checkpoint: &[u8], sequences: &[Vec<u32>]) -> Matrix {
    let config = json!({
        "hidden_size": 768, "layer_norm_eps": 1e-5, "attention_probs_dropout_prob": 0.0, "hidden_dropout_prob": 0.0,
        "num_attention_heads": 12, "position_embedding_type": "absolute", "intermediate_size": 3072, "hidden_act": "gelu",
        "num_hidden_layers": 6, "vocab_size": 50265, "max_position_embeddings": 514, "type_vocab_size": 1, "pad_token_id": 1,
    });
    let weights = VarBuilder::from_slice_safetensors(checkpoint, DType::F32, &Device::Cpu).unwrap();
    let model = XLMRobertaModel::new(&serde_json::from_value(config).unwrap(), weights.pp("roberta")).unwrap();
    let outputs = sequences.iter().map(|ids| {
        let ids = Tensor::new(&ids[..], &Device::Cpu)?.unsqueeze(0)?;
        model.forward(&ids, &ids.ones_like()?, &ids.zeros_like()?, None, None, None)?.flatten_all()?.to_vec1::<f32>()
    });
    Matrix::from_rows(WIDTH, outputs.map(Result::unwrap))
}

fn cosine(x: &[f32], y: &[f32]) -> f32 {
    let dot = |x: &[f32], y: &[f32]| x.iter().zip(y).map(|(x, y)| x * y).sum::<f32>();
    dot(x, y) / (dot(x, x) * dot(y, y)).sqrt()
}

#[test]
fn the_backbone_agrees_with_candle_transformers() {
    let checkpoint = backbone::original(&backbone::MODEL, backbone_dir().as_deref()).unwrap();
    let texts = dev_texts("traps").into_iter().step_by(20).flatten();
    let sequences: Vec<_> = texts.map(|text| [vec![0], MODEL.tokenizer.ids(&text), vec![2]].concat()).collect();
    let expected = oracle(&checkpoint, &sequences);

    let exact =
        last_layer(&Candle::default(), &Backbone::new(&backbone::rename(&checkpoint).unwrap()).unwrap(), &sequences);
    let worst = exact.data.iter().zip(&expected.data).map(|(x, y)| (x - y).abs()).fold(0.0, f32::max);
    let quantised = last_layer(&MODEL.backend, &MODEL.backbone, &sequences);
    let mean = quantised.rows().zip(expected.rows()).map(|(x, y)| cosine(x, y)).sum::<f32>() / expected.len() as f32;
    println!("f32: largest difference {worst:e}; quantised: mean cosine of a token {mean:.4}");
    assert!(worst < 1e-4 && mean >= 0.99);
}

#[test]
fn a_sequence_is_encoded_alike_alone_and_in_a_batch() {
    let sequences = [vec![0, 713, 16, 10, 1296, 2], vec![0, 20, 2]];
    let encode = |sequences| last_layer(&MODEL.backend, &MODEL.backbone, sequences).data;
    assert_eq!(encode(&sequences), [encode(&sequences[..1]), encode(&sequences[1..])].concat());
}
