//! `overlap trace`: prints what each stage does with two sentences.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Error, Result};
use overlap_engine::trace::Question;

use crate::model;

#[derive(clap::Args)]
pub struct Args {
    /// Sentence A
    a: String,
    /// Sentence B
    b: String,
    /// `default`, or a folder written by `overlap train`
    #[arg(long, value_name = "NAME", default_value = model::DEFAULT)]
    model: PathBuf,
}

pub fn run(args: Args, backbone_dir: Option<&Path>) -> Result<()> {
    let question = Question { texts: [args.a, args.b], forced: Vec::new() };
    let trace = pollster::block_on(model::load(&args.model, backbone_dir)?.trace(&question))?.map_err(Error::msg)?;
    Ok(writeln!(std::io::stdout(), "{}", serde_json::to_string(&trace)?)?)
}
