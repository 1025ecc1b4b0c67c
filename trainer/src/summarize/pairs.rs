//! `--pairs`: many comparisons, one a line. A bad line costs only its own result.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use overlap_engine::{Comparer, Comparison, Crew, Strictness};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// Lines that each thread gets before results are printed.
const LINES_A_THREAD: usize = 32;

#[derive(Deserialize)]
struct Pair {
    a: String,
    b: String,
}

#[derive(Serialize)]
struct Answer<'a> {
    id: &'a Value,
    #[serde(flatten)]
    comparison: Comparison,
}

pub fn compare(model: &impl Crew, a: &str, b: &str, strictness: Strictness) -> Result<Comparison> {
    Ok(pollster::block_on(Comparer::default().compare(model, a, b, strictness, |_| ()))?)
}

/// The line to print, or the `id` as far as it could be read and the error.
fn answer(line: &[u8], model: &impl Crew, strictness: Strictness) -> Result<String, (Value, anyhow::Error)> {
    let row: Value = serde_json::from_slice(line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line))
        .context("this is not JSON")
        .map_err(|error| (Value::Null, error))?;
    let id = &row["id"];
    let attempt = || -> Result<String> {
        let Pair { a, b } = Pair::deserialize(&row).context("a pair needs the texts \"a\" and \"b\"")?;
        Ok(serde_json::to_string(&Answer { id, comparison: compare(model, &a, &b, strictness)? })?)
    };
    attempt().map_err(|error| (id.clone(), error))
}

pub fn run(input: impl Read, name: &Path, model: &(impl Crew + Sync), strictness: Strictness) -> Result<()> {
    let mut lines =
        BufReader::new(input).split(b'\n').zip(1_usize..).map(|(line, number)| line.map(|line| (number, line)));
    let mut failures = 0;
    loop {
        let batch = lines.by_ref().take(LINES_A_THREAD * rayon::current_num_threads()).collect::<Result<Vec<_>, _>>();
        let batch = batch.with_context(|| format!("cannot read {}", name.display()))?;
        if batch.is_empty() {
            break;
        }
        let filled = batch.par_iter().with_max_len(1).filter(|(_, line)| !line.trim_ascii().is_empty());
        for (number, answer) in
            filled.map(|(number, line)| (number, answer(line, model, strictness))).collect::<Vec<_>>()
        {
            let line = answer.unwrap_or_else(|(id, error)| {
                failures += 1;
                eprintln!("overlap: {}, line {number}: {error:#}", name.display());
                json!({ "id": id, "line": number, "error": format!("{error:#}") }).to_string()
            });
            writeln!(std::io::stdout(), "{line}")?;
        }
    }
    ensure!(failures == 0, "{failures} of the lines of {} could not be compared", name.display());
    Ok(())
}
