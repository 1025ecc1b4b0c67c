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
    assert_figures("traps", &[("right", 80.0), ("conflict_precision", 80.0), ("conflict_recall", 70.0)], 6.0);
}

#[test]
fn documents() {
    assert_figures("documents", &[("recall", 60.0), ("conflict_precision", 70.0), ("conflict_recall", 50.0)], 10.0);
}

#[test]
fn long_documents() {
    assert_figures("long", &[("recall", 50.0), ("conflict_precision", 60.0), ("conflict_recall", 50.0)], 25.0);
}
