//! `overlap train`: trains the default model, stage by stage, on the frozen backbone.

mod augment;
mod corpus;
mod features;
mod fit;
mod judged;
mod labels;
mod scoring;
mod session;
pub mod sheet;
mod stages;
mod treebank;

use std::num::NonZero;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::ValueEnum;
use overlap_engine::weights::Weights;

use self::corpus::Corpus;
use self::features::FeatureCache;
use self::session::Session;
use self::stages::Stage;
use crate::{backbone, files, model};

/// The data and the weights to start from.
#[derive(clap::Args)]
pub struct Inputs {
    /// A folder of data to add to the built-in set: pairs/, hard/, linked/, judged/, stories/, trees/
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// The model to start from; its weights stand for stages that have no data or are not chosen
    #[arg(long, value_name = "NAME", default_value = model::DEFAULT)]
    from: PathBuf,
    /// Use only about this many cases, for a quick trial
    #[arg(long, value_name = "CASES")]
    limit: Option<NonZero<usize>>,
    /// Where features and checkpoints are kept; the same command resumes from them [default: the cache folder]
    #[arg(long, value_name = "DIR")]
    work: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// Where to write the model; load it with --model DIR
    #[arg(long, value_name = "DIR", default_value = "overlap-model")]
    out: PathBuf,
    /// Train only these stages
    #[arg(long, value_delimiter = ',')]
    stages: Vec<Stage>,
    /// The same seed and data give the same weights
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Passes over the data, in place of each stage's own number
    #[arg(long)]
    epochs: Option<NonZero<usize>>,
}

impl Inputs {
    fn session(self, backbone_dir: Option<&Path>) -> Result<Session> {
        let mut corpus = Corpus::load(self.data.as_deref())?;
        if let Some(limit) = self.limit {
            corpus.thin(limit.get());
        }
        let work = self.work.map_or_else(backbone::cache_dir, Ok)?;
        let (heads, backbone) =
            (Weights::parse(&model::heads(&self.from)?)?.into(), backbone::quantised(backbone_dir)?);
        let features = FeatureCache::new(&backbone, &work)?;
        Ok(Session { corpus, backbone, features, heads, seed: 0, epochs: None, checkpoints: work.join("checkpoints") })
    }
}

pub fn run(args: Args, backbone_dir: Option<&Path>) -> Result<()> {
    let mut session =
        Session { seed: args.seed, epochs: args.epochs.map(NonZero::get), ..args.inputs.session(backbone_dir)? };
    for stage in Stage::value_variants().iter().filter(|stage| args.stages.is_empty() || args.stages.contains(stage)) {
        match stage.train(&session)? {
            Some(trained) => session.heads.extend(trained),
            None => eprintln!("{}: no data, so its weights stay as they are", format!("{stage:?}").to_lowercase()),
        }
    }
    files::write(&args.out.join(model::FILE), &session.heads.finish())?;
    eprintln!("Wrote {}", args.out.display());
    Ok(())
}
