//! The frozen backbone's features, computed once and kept on disk. They come from the quantised backbone, which is
//! the one that ships.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use half::f16;
use half::slice::HalfFloatSliceExt;
use overlap_engine::Matrix;
use overlap_engine::backend::Stored;
use overlap_engine::backend::cpu::Cpu;
use overlap_engine::encoder::backbone::{Backbone, FEATURES};
use overlap_engine::text::{Tokenizer, Tokens};
use overlap_engine::weights::Weights;
use rayon::prelude::*;
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};
use xxhash_rust::xxh3::xxh3_128;

use crate::{files, progress};

/// Sentences in one file of the cache, and in one batch.
const SHARD: usize = 1_024;
const BATCH: usize = 8;

/// A sentence's features, followed by the three entailment logits if it was read beside a premise.
#[derive(Clone)]
pub struct Features(Arc<[f16]>);

impl Features {
    pub fn rows(&self) -> usize {
        self.0.len() / FEATURES
    }

    pub fn entailment(&self) -> Vec<f32> {
        self.0[self.rows() * FEATURES..].to_f32_vec()
    }

    pub fn stack<'a>(all: impl IntoIterator<Item = &'a Self> + Clone) -> Matrix {
        let mut matrix = Matrix::zeros(all.clone().into_iter().map(Self::rows).sum(), FEATURES);
        let mut rest = &mut matrix.data[..];
        for features in all {
            let own = rest.split_off_mut(..features.rows() * FEATURES).expect("the rows were counted");
            features.0[..own.len()].convert_to_f32_slice(own);
        }
        matrix
    }
}

pub struct FeatureCache {
    pub tokenizer: Tokenizer,
    backbone: Backbone<Cpu>,
    folder: PathBuf,
}

impl FeatureCache {
    pub fn new(backbone: &[u8], cache: &Path) -> Result<Self> {
        let weights = Weights::parse(backbone)?;
        Ok(Self {
            tokenizer: Tokenizer::new(weights.bytes("tokenizer")?)?,
            backbone: Backbone::new(&Stored { device: &Cpu::new(), weights: &weights })?,
            folder: cache.join("features").join(&weights.checksum),
        })
    }

    pub fn alone(&self, sentences: &[&str]) -> Result<Vec<Features>> {
        let inputs = sentences.par_iter().map(|text| [Tokens::default(), self.tokenizer.tokens(text)]).collect();
        self.get("alone", inputs, |batch| {
            let sentences: Vec<_> = batch.iter().map(|[_, sentence]| sentence).collect();
            Ok((self.backbone.alone(&Cpu::new(), &sentences)?, None))
        })
    }

    /// Each pair is a premise, then the sentence whose features are wanted.
    pub fn beside(&self, pairs: &[[&str; 2]]) -> Result<Vec<Features>> {
        let inputs = pairs.par_iter().map(|pair| pair.map(|text| self.tokenizer.tokens(text))).collect();
        self.get("beside", inputs, |batch| {
            let pairs: Vec<_> = batch.iter().map(|[premise, sentence]| (premise, sentence)).collect();
            let (features, logits) = self.backbone.beside(&Cpu::new(), &pairs)?;
            Ok((features, Some(logits)))
        })
    }

    fn get(
        &self,
        kind: &str,
        inputs: Vec<[Tokens; 2]>,
        compute: impl Fn(&[&[Tokens; 2]]) -> Result<(Arc<Matrix>, Option<Arc<Matrix>>)> + Sync,
    ) -> Result<Vec<Features>> {
        let keys: Vec<_> =
            inputs.iter().map(|input| format!("{:x}", xxh3_128(format!("{input:?}").as_bytes()))).collect();
        let folder = self.folder.join(kind);
        let mut known = stored(&folder, &keys.iter().map(String::as_str).collect());
        let mut seen = HashSet::new();
        let missing: Vec<_> =
            keys.iter().zip(&inputs).filter(|(key, _)| !known.contains_key(*key) && seen.insert(*key)).collect();
        let bar = progress::steps("Encoding", missing.len());
        for shard in missing.chunks(SHARD) {
            let batches = shard.par_chunks(BATCH).map(|batch| {
                let (features, logits) = compute(&batch.iter().map(|&(_, input)| input).collect::<Vec<_>>())?;
                let mut rest = &features.data[..];
                let each = batch.iter().enumerate().map(|(index, &(key, [_, sentence]))| {
                    let own = rest.split_off(..(1 + sentence.words.len()) * FEATURES).expect("each word has a row");
                    let values = own.iter().chain(logits.iter().flat_map(|logits| logits.row(index)));
                    (key.clone(), Features(values.map(|&value| f16::from_f32(value)).collect()))
                });
                bar.inc(batch.len() as u64);
                Ok(each.collect::<Vec<_>>())
            });
            let fresh = batches.collect::<Result<Vec<_>>>()?.concat();
            let views = fresh.iter().map(|(key, Features(values))| {
                Ok((key, TensorView::new(Dtype::F16, vec![values.len()], bytemuck::cast_slice(values))?))
            });
            files::write(&folder.join(shard[0].0), &safetensors::serialize(views.collect::<Result<Vec<_>>>()?, None)?)?;
            known.extend(fresh);
        }
        Ok(keys.iter().map(|key| known[key].clone()).collect())
    }
}

/// The wanted features that a folder of the cache holds. A damaged file holds none.
fn stored(folder: &Path, wanted: &HashSet<&str>) -> HashMap<String, Features> {
    let mut known = HashMap::new();
    for bytes in std::fs::read_dir(folder).into_iter().flatten().flatten().flat_map(|entry| std::fs::read(entry.path()))
    {
        for (key, view) in SafeTensors::deserialize(&bytes).into_iter().flat_map(|file| file.tensors()) {
            if wanted.contains(key.as_str()) {
                known.insert(key, Features(bytemuck::pod_collect_to_vec(view.data()).into()));
            }
        }
    }
    known
}
