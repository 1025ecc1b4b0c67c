//! `overlap train`: trains the default model, stage by stage, on the frozen backbone.

mod corpus;
mod features;
mod fit;
mod labels;
mod scoring;
mod session;
mod stages;
mod treebank;

use std::num::NonZero;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::ValueEnum;
use overlap_engine::weights::{Weights, Writer};

use self::corpus::Corpus;
use self::features::FeatureCache;
use self::session::Session;
use self::stages::Stage;
use crate::{backbone, files, model};

#[derive(clap::Args)]
pub struct Args {
    /// A folder of data to add to the built-in set: pairs/, hard/, linked/, trees/
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Where to write the model; load it with --model DIR
    #[arg(long, value_name = "DIR", default_value = "overlap-model")]
    out: PathBuf,
    /// The model whose weights stand in for stages that have no data or are not chosen
    #[arg(long, value_name = "NAME", default_value = model::DEFAULT)]
    from: PathBuf,
    /// Train only these stages
    #[arg(long, value_delimiter = ',')]
    stages: Vec<Stage>,
    /// The same seed and data give the same weights
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Passes over the data, in place of each stage's own number
    #[arg(long)]
    epochs: Option<NonZero<usize>>,
    /// Use only about this many cases, for a quick trial
    #[arg(long, value_name = "CASES")]
    limit: Option<NonZero<usize>>,
    /// Where features and checkpoints are kept; the same command resumes from them [default: the cache folder]
    #[arg(long, value_name = "DIR")]
    work: Option<PathBuf>,
}

pub fn run(args: Args, backbone_dir: Option<&Path>) -> Result<()> {
    let mut corpus = Corpus::load(args.data.as_deref())?;
    if let Some(limit) = args.limit {
        corpus.thin(limit.get());
    }
    let work = args.work.map_or_else(backbone::cache_dir, Ok)?;
    let mut heads = Writer::default();
    heads.extend(&Weights::parse(&model::heads(&args.from)?)?);
    let features = FeatureCache::new(&backbone::quantised(backbone_dir)?, &work)?;
    let (epochs, checkpoints) = (args.epochs.map(NonZero::get), work.join("checkpoints"));
    let mut session = Session { corpus, features, heads, seed: args.seed, epochs, checkpoints };
    for stage in Stage::value_variants().iter().filter(|stage| args.stages.is_empty() || args.stages.contains(stage)) {
        match stage.train(&session)? {
            Some(heads) => session.heads = heads,
            None => eprintln!(
                "{}: no data, so the weights of `{}` stay",
                format!("{stage:?}").to_lowercase(),
                args.from.display()
            ),
        }
    }
    files::write(&args.out.join(model::FILE), &session.heads.finish())?;
    eprintln!("Wrote {}", args.out.display());
    Ok(())
}
