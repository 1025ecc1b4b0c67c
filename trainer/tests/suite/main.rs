//! Tests that need the backbone. They are one program, so that it is linked once and loads the model once.

mod command;
mod comparing;
mod parity;
mod quality;
mod splitting;
mod tracing;
mod training;

use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::LazyLock;

use overlap_engine::{Comparison, Cpu, Model, Strictness};
use overlap_trainer::model;

static MODEL: LazyLock<Model<Cpu>> =
    LazyLock::new(|| model::load(Path::new(model::DEFAULT), backbone_dir().as_deref()).unwrap());

fn backbone_dir() -> Option<PathBuf> {
    std::env::var_os("OVERLAP_BACKBONE").map(PathBuf::from)
}

fn compare(a: &str, b: &str) -> Comparison {
    overlap_trainer::summarize::pairs::compare(&*MODEL, a, b, Strictness::Balanced).unwrap()
}

fn dev(name: &str) -> String {
    format!("{}/../data/dev/{name}.jsonl", env!("CARGO_MANIFEST_DIR"))
}

/// The two texts of each case of a `dev` set.
fn dev_texts(name: &str) -> Vec<[String; 2]> {
    let texts = |line: &str| {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        ["a", "b"].map(|side| case[side].as_str().unwrap().to_owned())
    };
    std::fs::read_to_string(dev(name)).unwrap().lines().map(texts).collect()
}

fn overlap(folder: &Path, arguments: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_overlap")).current_dir(folder).args(arguments).output().unwrap()
}

fn text(bytes: &[u8]) -> &str {
    std::str::from_utf8(bytes).unwrap()
}
