//! `overlap export`: writes the two weight files that the engine loads.

use std::path::{Path, PathBuf};

use anyhow::Result;
use overlap_engine::{Cpu, Model};

use crate::{backbone, files, model};

#[derive(clap::Args)]
pub struct Args {
    /// Gets backbone.safetensors and default.safetensors
    dir: PathBuf,
    /// `default`, or a folder written by `overlap train`
    #[arg(long, value_name = "NAME", default_value = model::DEFAULT)]
    model: PathBuf,
}

pub fn run(args: Args, backbone_dir: Option<&Path>) -> Result<()> {
    let (heads, backbone) = (model::heads(&args.model)?, backbone::quantised(backbone_dir)?);
    // Weights that do not load are better refused here than in somebody's browser.
    Model::load(Cpu::new(), &backbone, &heads)?;
    files::write(&args.dir.join("backbone.safetensors"), &backbone)?;
    files::write(&args.dir.join(model::FILE), &heads)
}
