//! One run of the trainer: its data, the weights so far, and the engine's early stages applied to that data.

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use candle_core::Tensor;
use overlap_engine::align::{Passage, pronouns};
use overlap_engine::backend::Stored;
use overlap_engine::backend::candle::Candle;
use overlap_engine::backend::cpu::Cpu;
use overlap_engine::encoder::Reader;
use overlap_engine::text::{Sentence, sentences};
use overlap_engine::train::Variables;
use overlap_engine::weights::{Weights, Writer};
use pollster::block_on;
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use super::corpus::{Case, Corpus};
use super::features::{FeatureCache, Features};
use super::fit::{Example, Recipe, Run};
use super::labels::{Label, labels};

pub struct Session {
    pub corpus: Corpus,
    pub backbone: Vec<u8>,
    pub features: FeatureCache,
    /// The weights of every stage, each replaced as it is trained.
    pub heads: Writer,
    pub seed: u64,
    /// Overrides each recipe's.
    pub epochs: Option<usize>,
    pub checkpoints: PathBuf,
}

/// A case as the engine sees it.
pub struct Split<'a> {
    pub case: &'a Case,
    pub sentences: [Vec<Sentence>; 2],
    pub labels: Vec<Label>,
}

/// A case's two texts, read.
pub type Texts = [Vec<Passage>; 2];

impl Session {
    /// Builds a part of the model from the weights so far.
    pub fn load<T>(&self, build: impl FnOnce(&Stored<Cpu>) -> overlap_engine::Result<T>) -> Result<T> {
        Ok(build(&Stored { device: &Cpu::new(), weights: &Weights::parse(&self.heads.finish())? })?)
    }

    /// Trains `variables`, and returns them quantised.
    pub fn fit<E: Example>(
        &self,
        name: &str,
        recipe: Recipe,
        variables: &Variables,
        examples: &[E],
        loss: impl Fn(&Candle, &[&E]) -> Result<Tensor>,
    ) -> Result<Writer> {
        let recipe = Recipe { epochs: self.epochs.unwrap_or(recipe.epochs), ..recipe };
        // A checkpoint serves only a run with the same data, settings, layers and earlier weights.
        let shapes: Vec<_> =
            variables.all().into_iter().map(|(name, variable)| (name, variable.dims().to_vec())).collect();
        let identity = format!("{recipe:?}{shapes:?}{}", self.seed);
        let key = xxh3_64(identity.as_bytes()) ^ self.corpus.hash.digest() ^ xxh3_64(&self.heads.finish());
        let checkpoint = self.checkpoints.join(format!("{name}-{key:016x}.safetensors"));
        eprintln!("{name}: {} examples", examples.len());
        Run { name, recipe, seed: self.seed, checkpoint: &checkpoint }.fit(variables, examples, loss)?;
        let mut heads = Writer::default();
        variables.store(&mut heads)?;
        Ok(heads)
    }

    pub fn split(&self, wanted: impl Fn(&Case) -> bool + Sync) -> Vec<Split<'_>> {
        let cases = self.corpus.cases.par_iter().filter(|case| wanted(case));
        let split = cases.map(|case| {
            let sentences = [&case.a, &case.b].map(|text| sentences(text, &self.features.tokenizer));
            Split { case, labels: labels(case, &sentences), sentences }
        });
        split.collect()
    }

    pub fn passages(&self, cases: Vec<[Vec<Sentence>; 2]>) -> Result<Vec<Texts>> {
        let texts: BTreeSet<_> = cases.iter().flatten().flatten().map(|sentence| sentence.text.as_str()).collect();
        let texts = Vec::from_iter(texts);
        let (features, reader) = (self.features.alone(&texts)?, self.load(|source| Reader::new(source))?);
        let read = |(texts, features): (&[&str], &[Features])| {
            block_on(reader.read(&Cpu::new(), texts, &Features::stack(features).into()))
        };
        let readings = texts.par_chunks(16).zip(features.par_chunks(16)).map(read).collect::<Result<Vec<_>, _>>()?;
        let readings: HashMap<_, _> =
            readings.into_iter().flatten().map(|reading| (reading.text.clone(), Arc::new(reading))).collect();
        let passage = |sentence: Sentence| Passage { reading: readings[&sentence.text].clone(), sentence };
        Ok(cases.into_iter().map(|sides| sides.map(|side| side.into_iter().map(passage).collect())).collect())
    }

    /// Each case's sentences as they are written.
    pub fn read(&self, cases: &[Split]) -> Result<Vec<Texts>> {
        self.passages(cases.iter().map(|split| split.sentences.clone()).collect())
    }

    /// Each case's sentences with their pronouns replaced.
    pub fn resolve(&self, cases: &[Split]) -> Result<Vec<Texts>> {
        let scorer = self.load(|source| pronouns::scorer(source))?;
        let resolve = |text: &[Passage]| -> overlap_engine::Result<_> {
            let questions = pronouns::questions(text);
            let logits = block_on(scorer.score(&Cpu::new(), pronouns::clues(&questions)))?;
            Ok(pronouns::resolve(text, &questions, &logits.data))
        };
        let resolved = self.read(cases)?.into_par_iter().map(|[a, b]| Ok([resolve(&a)?, resolve(&b)?]));
        self.passages(resolved.collect::<overlap_engine::Result<_>>()?)
    }
}
