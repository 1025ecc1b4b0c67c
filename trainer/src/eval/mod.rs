//! `overlap eval`: scores a model on a file of cases.

mod measures;
mod rouge;

use std::collections::HashMap;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use serde_json::Value;

use self::measures::{Case, Output};
use crate::summarize::pairs::compare;
use crate::{files, model, progress};

#[derive(clap::Args)]
pub struct Args {
    /// JSON Lines of {"id", "a", "b"} with any of "references", "must", "conflict" and "disputes"
    cases: PathBuf,
    /// Score these lines, as `summarize --pairs` prints them, and run no model
    #[arg(long, value_name = "FILE.jsonl", conflicts_with_all = ["model", "strictness"])]
    outputs: Option<PathBuf>,
    #[command(flatten)]
    settings: model::Settings,
}

fn given(path: &Path, cases: &[Case]) -> Result<Vec<Output>> {
    let rows: Vec<Value> = files::parse_lines(path, &files::read_text(path)?)?;
    let rows: HashMap<_, _> = rows.iter().map(|row| (&row["id"], row)).collect();
    let output = |case: &Case| -> Result<_> {
        Ok(serde_json::from_value(Value::clone(rows.get(&case.id).context("there is none")?))?)
    };
    cases
        .iter()
        .map(|case| output(case).with_context(|| format!("cannot use the output for case {}", case.id)))
        .collect()
}

pub fn run(args: Args, backbone_dir: Option<&Path>) -> Result<()> {
    let cases: Vec<Case> = files::parse_lines(&args.cases, &files::read_text(&args.cases)?)?;
    ensure!(!cases.is_empty(), "{} has no cases", args.cases.display());
    let outputs = if let Some(path) = &args.outputs {
        given(path, &cases)?
    } else {
        let (model, bar) = (args.settings.load(backbone_dir)?, progress::steps("Comparing", cases.len()));
        let output = |case: &Case| -> Result<Output> {
            let comparison = compare(&model, &case.a, &case.b, args.settings.strictness)
                .with_context(|| format!("case {}", case.id))?;
            bar.inc(1);
            Ok(serde_json::from_value(serde_json::to_value(comparison)?)?)
        };
        cases.par_iter().with_max_len(1).map(output).collect::<Result<_>>()?
    };
    Ok(writeln!(std::io::stdout(), "{}", measures::score(&cases, &outputs))?)
}
