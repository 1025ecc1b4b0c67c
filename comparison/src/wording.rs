//! The words that the page and the exports have in common.

use crate::{Decision, Finding, Kind, Report, Source};

/// Goes with the unmatched passages.
pub const UNMATCHED_CAVEAT: &str = "No match was found for these passages. The other text may still say the same.";
/// Goes with every export.
pub const PROVENANCE: &str = "Found by Overlap's model, which makes mistakes. Check an unreviewed finding against its passages before quoting it.";

/// The heading over a list of findings.
pub fn heading(kind: Kind) -> &'static str {
    match kind {
        Kind::Statement => "Statements and their evidence",
        Kind::Passage => "Other matching passages",
        Kind::Conflict => "Disputes",
    }
}

/// What a finding is called, such as "Dispute 2".
pub fn title(kind: Kind, index: usize) -> String {
    let noun = match kind {
        Kind::Statement => "Statement",
        Kind::Passage => "Match",
        Kind::Conflict => "Dispute",
    };
    format!("{noun} {}", index + 1)
}

/// What a reader should know about a finding besides its wording, unescaped.
pub fn notes(finding: &Finding) -> Vec<String> {
    let mut notes = Vec::new();
    if let (Decision::Edited(_), Some(written)) = (finding.decision, finding.written) {
        notes.push(format!("Before the edit: {written}"));
    }
    if finding.verbatim {
        notes.push("The passages run word for word, so they may come from one source.".to_owned());
    }
    notes
}

/// A share from 0 to 1, as it is shown.
pub fn percent(share: f32) -> u32 {
    (share.clamp(0.0, 1.0) * 100.0).round() as u32
}

impl Report {
    /// The names of the two sources, unescaped and never blank.
    pub fn names(&self) -> [&str; 2] {
        fn name<'s>(source: &'s Source, unnamed: &'s str) -> &'s str {
            Some(source.name.trim()).filter(|name| !name.is_empty()).unwrap_or(unnamed)
        }
        [name(&self.a, "Text A"), name(&self.b, "Text B")]
    }

    /// What stands in place of an empty summary.
    pub fn why_no_summary(&self) -> &'static str {
        if self.findings(Kind::Passage).iter().any(|passage| *passage.decision != Decision::Rejected) {
            "There is no shared statement, but some passages match."
        } else if self.comparison.statements.is_empty() && self.comparison.passages.is_empty() {
            "Nothing shared was found."
        } else {
            "Nothing is shared: every match was rejected in review."
        }
    }
}
