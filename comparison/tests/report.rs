//! Reviewing, saving and opening a report.

use overlap_comparison::{Decision, Kind, LoadError, Report};
use serde_json::{Value, json};

/// Written by format 1. It must open for as long as that format is supported, so it is never regenerated.
const SAVED: &str = include_str!("saved-v1.json");

fn sample() -> Report {
    Report::from_json(SAVED).unwrap()
}

fn unreviewed() -> Report {
    let Report { a, b, comparison, .. } = sample();
    Report::new(a, b, comparison)
}

fn open_with(pointer: &str, value: Value) -> Result<Report, LoadError> {
    let mut saved: Value = serde_json::from_str(SAVED).unwrap();
    *saved.pointer_mut(pointer).unwrap() = value;
    Report::from_json(&saved.to_string())
}

#[test]
fn a_report_of_format_1_opens_and_saves_unchanged() {
    assert_eq!(sample().to_json(), SAVED);
}

#[test]
fn before_review_the_summary_is_the_engines() {
    assert_eq!(unreviewed().summary(), sample().comparison.summary);
}

#[test]
fn the_summary_takes_edits_and_drops_rejections() {
    assert_eq!(sample().summary(), "The bridge closed on Monday. A ferry will run during the repairs.");
}

#[test]
fn a_sentence_written_for_a_passage_joins_the_summary_and_one_for_a_dispute_does_not() {
    let mut report = sample();
    report.decide(Kind::Passage, 0, Decision::Edited(" Traders are worried. ".into()));
    report.decide(Kind::Conflict, 0, Decision::Edited("The cost differs.".into()));
    assert_eq!(report.summary(), format!("{} Traders are worried.", sample().summary()));
}

#[test]
fn decisions_follow_their_findings_into_a_new_comparison() {
    let Report { a, b, mut comparison, .. } = sample();
    comparison.statements.reverse();
    comparison.statements[1].text = "A ferry runs.".into();
    let mut again = Report::new(a, b, comparison);
    again.keep_decisions(&sample());
    assert_eq!(again.decisions.statements, [Decision::Rejected, Decision::Unreviewed, Decision::Confirmed]);
    assert_eq!(again.decisions.conflicts, [Decision::Confirmed]);
}

#[test]
fn another_version_is_named_whatever_its_shape() {
    assert!(matches!(Report::from_json(r#"{"version": 2}"#), Err(LoadError::Version(2))));
    assert!(matches!(open_with("/comparison/version", json!(7)), Err(LoadError::Version(7))));
}

#[test]
fn a_passage_that_is_not_its_sources_text_is_refused() {
    let inside_a_character = sample().a.text.find('£').unwrap() + 1;
    for (pointer, value) in [
        ("/a/text", json!("Another text.")),
        ("/comparison/statements/0/b/text", json!("The bridge opened.")),
        ("/comparison/passages/0/a/end", json!(1_000_000)),
        ("/comparison/conflicts/0/a/marks/0/start", json!(0)),
        ("/comparison/conflicts/0/a/marks/0/start", json!(inside_a_character)),
        ("/comparison/only_a/0/nearest/start", json!(1)),
        ("/comparison/only_b/0/passage/start", json!(1)),
    ] {
        assert!(matches!(open_with(pointer, value), Err(LoadError::Passage { .. })), "{pointer}");
    }
}

#[test]
fn missing_decisions_are_refused() {
    assert!(matches!(open_with("/decisions/conflicts", json!([])), Err(LoadError::Decisions)));
}

#[test]
fn a_file_cut_short_is_refused() {
    assert!(matches!(Report::from_json(&SAVED[..100]), Err(LoadError::Malformed(_))));
}

#[test]
fn a_damaged_report_is_refused_or_exports_without_a_panic() {
    let mut rng = fastrand::Rng::with_seed(1);
    let digits: Vec<_> = SAVED.match_indices(|c: char| c.is_ascii_digit()).map(|(at, _)| at).collect();
    let mut opened = 0;
    for _ in 0..500 {
        let mut saved = SAVED.to_owned();
        let at = *rng.choice(&digits).unwrap();
        saved.replace_range(at..=at, &rng.u8(..20).to_string());
        if let Ok(report) = Report::from_json(&saved) {
            opened += 1;
            for export in [report.to_text(), report.to_markdown(), report.to_html()] {
                assert!(export.contains(&report.summary()));
            }
        }
    }
    assert!((1..500).contains(&opened));
}
