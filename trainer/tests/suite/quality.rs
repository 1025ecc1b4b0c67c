//! The shipped weights may not fall below these figures on the project's own `dev` sets.

use serde_json::Value;

use crate::{dev, overlap};

fn assert_figures(set: &str, least: &[(&str, f64)], most_leak: f64) {
    let figures: Value = serde_json::from_slice(&overlap(".".as_ref(), &["eval", &dev(set)]).stdout).unwrap();
    let figure = |name: &str| figures[name].as_f64().unwrap();
    assert!(least.iter().all(|&(name, floor)| figure(name) >= floor) && figure("leak") <= most_leak, "{figures}");
}

#[test]
fn traps() {
    assert_figures("traps", &[("right", 92.0), ("conflict_precision", 92.0), ("conflict_recall", 92.0)], 2.0);
}

#[test]
fn documents() {
    assert_figures("documents", &[("recall", 75.0), ("conflict_precision", 90.0), ("conflict_recall", 80.0)], 5.0);
}

#[test]
fn long_documents() {
    assert_figures("long", &[("recall", 75.0), ("conflict_precision", 60.0), ("conflict_recall", 50.0)], 12.5);
}
