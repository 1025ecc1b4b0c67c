//! The plain view, for a terminal.

use super::escape::line;
use crate::wording::{heading, percent};
use crate::{Decision, Kind, Report};

impl Report {
    /// The summary, the other matching passages, the disputes, and how much of each text found no match. It holds no
    /// control character but the line feed.
    pub fn to_text(&self) -> String {
        let summary = line(&self.summary());
        let mut blocks = vec![if summary.is_empty() { self.why_no_summary().to_owned() } else { summary }];

        for kind in [Kind::Passage, Kind::Conflict] {
            let findings = self.findings(kind);
            if !findings.is_empty() {
                blocks.push(format!("{} ({})", heading(kind), findings.len()));
            }
            for (number, finding) in (1..).zip(findings) {
                let mut block = format!("{number:>3}. A: {}\n     B: {}", line(&finding.a.text), line(&finding.b.text));
                if *finding.decision != Decision::Unreviewed {
                    let wording = finding.wording().map(|text| format!(": {}", line(text))).unwrap_or_default();
                    block += &format!("\n     {}{wording}", finding.decision.label());
                }
                blocks.push(block);
            }
        }

        let ([a, b], found) = (self.names(), &self.comparison);
        let sides = [("A", a, found.coverage.a, found.only_a.len()), ("B", b, found.coverage.b, found.only_b.len())];
        let totals = sides.map(|(letter, name, share, unmatched)| {
            let noun = if unmatched == 1 { "passage" } else { "passages" };
            format!("{letter} ({}): {}% shared, {unmatched} {noun} with no match", line(name), percent(share))
        });
        blocks.push(totals.join("\n"));
        blocks.join("\n\n") + "\n"
    }
}
