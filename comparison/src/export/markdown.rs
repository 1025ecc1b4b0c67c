//! The report as Markdown.

use super::escape::markdown as escape;
use crate::wording::{PROVENANCE, UNMATCHED_CAVEAT, heading, notes, percent, title};
use crate::{Decision, Kind, Report};

impl Report {
    /// The summary, every finding with its decision and both passages, and the unmatched passages.
    pub fn to_markdown(&self) -> String {
        let ([a, b], found) = (self.names().map(escape), &self.comparison);
        let summary = escape(&self.summary());
        let (share_a, share_b) = (percent(found.coverage.a), percent(found.coverage.b));
        let mut blocks = vec![
            format!("# Overlap of {a} and {b}"),
            format!("- **A:** {a} ({share_a}% shared)\n- **B:** {b} ({share_b}% shared)"),
            "## What both say".to_owned(),
            if summary.is_empty() { format!("*{}*", self.why_no_summary()) } else { summary },
        ];

        for kind in Kind::ALL {
            for (index, finding) in self.findings(kind).iter().enumerate() {
                if index == 0 {
                    blocks.push(format!("## {}", heading(kind)));
                }
                blocks.push(format!("### {}: {}", title(kind, index), finding.decision.label()));
                blocks.extend(finding.wording().map(escape).map(|wording| match finding.decision {
                    Decision::Rejected => format!("Left out of the summary: {wording}"),
                    _ => wording,
                }));
                blocks.push(format!("> **A:** {}\n>\n> **B:** {}", escape(&finding.a.text), escape(&finding.b.text)));
                blocks.extend(notes(finding).iter().map(|note| escape(note)));
            }
        }

        for (name, unmatched) in [(a, &found.only_a), (b, &found.only_b)] {
            if !unmatched.is_empty() {
                let items: Vec<_> = unmatched.iter().map(|item| format!("- {}", escape(&item.passage.text))).collect();
                blocks.extend([format!("## Found only in {name}"), UNMATCHED_CAVEAT.to_owned(), items.join("\n")]);
            }
        }

        blocks.extend(["---".to_owned(), format!("*{PROVENANCE}*")]);
        blocks.join("\n\n") + "\n"
    }
}
