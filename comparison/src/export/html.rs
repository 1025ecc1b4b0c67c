//! The report as one HTML file, with no script and nothing to fetch.

use super::escape::html as escape;
use crate::wording::{PROVENANCE, UNMATCHED_CAVEAT, heading, notes, percent, title};
use crate::{Decision, Finding, Kind, Report, Span};

const STYLE: &str = include_str!("report.css");

impl Report {
    /// The summary, every finding with its decision and both passages, the unmatched passages, and both texts in full.
    pub fn to_html(&self) -> String {
        let names = self.names().map(escape);
        let ([a, b], found) = (&names, &self.comparison);
        let summary = match escape(&self.summary()) {
            summary if summary.is_empty() => format!(r#"<p class="note">{}</p>"#, self.why_no_summary()),
            summary => format!(r#"<p class="summary">{summary}</p>"#),
        };
        let shares = share("A", a, found.coverage.a) + &share("B", b, found.coverage.b);
        let findings: String = Kind::ALL.iter().map(|&kind| self.section(kind, &names)).collect();
        let unmatched: String = [(a, &found.only_a), (b, &found.only_b)]
            .iter()
            .filter(|(_, items)| !items.is_empty())
            .map(|(name, items)| {
                let items: String =
                    items.iter().map(|item| format!("<li>{}</li>\n", escape(&item.passage.text))).collect();
                format!("<h2>Found only in {name}</h2>\n<p class=\"note\">{UNMATCHED_CAVEAT}</p>\n<ul>\n{items}</ul>\n")
            })
            .collect();
        let (text_a, text_b) = (escape(self.a.text.trim()), escape(self.b.text.trim()));
        format!(
            r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Overlap of {a} and {b}</title>
<style>
{STYLE}</style>
</head>
<body>
<main>
<p class="label">Overlap report</p>
<h1><bdi>{a}</bdi> <span>and</span> <bdi>{b}</bdi></h1>
<div class="pair">
{shares}</div>
<h2>What both say</h2>
{summary}
{findings}{unmatched}<p class="note provenance">{PROVENANCE}</p>
<section class="texts">
<h2>The texts in full</h2>
<div class="pair">
<div><h3 class="label">A · {a}</h3><p>{text_a}</p></div>
<div><h3 class="label">B · {b}</h3><p>{text_b}</p></div>
</div>
</section>
</main>
</body>
</html>
"#
        )
    }

    fn section(&self, kind: Kind, names: &[String; 2]) -> String {
        let findings = self.findings(kind);
        if findings.is_empty() {
            return String::new();
        }
        let class = if kind == Kind::Conflict { "disputed" } else { "shared" };
        let cards: String =
            findings.iter().enumerate().map(|(index, finding)| card(&title(kind, index), finding, names)).collect();
        format!("<section class=\"{class}\">\n<h2>{}</h2>\n{cards}</section>\n", heading(kind))
    }
}

fn share(letter: &str, name: &str, share: f32) -> String {
    let percent = percent(share);
    format!(
        "<div><p class=\"label\">{letter} · {name}</p><div class=\"bar\"><div style=\"width: {percent}%\"></div></div>\
         <p class=\"note\">{percent}% shared</p></div>\n"
    )
}

fn card(title: &str, finding: &Finding, [a, b]: &[String; 2]) -> String {
    let label = finding.decision.label();
    let state = label.to_ascii_lowercase();
    let tag = if *finding.decision == Decision::Rejected { "s" } else { "span" };
    let wording = finding.wording().map(|text| format!("<p class=\"wording\"><{tag}>{}</{tag}></p>\n", escape(text)));
    let wording = wording.unwrap_or_default();
    let (passage_a, passage_b) = (marked(finding.a), marked(finding.b));
    let notes: String = notes(finding).iter().map(|note| format!("<p class=\"note\">{}</p>\n", escape(note))).collect();
    format!(
        r#"<article class="{state}">
<h3>{title} <span class="decision">{label}</span></h3>
{wording}<div class="pair">
<figure><figcaption class="label">A · {a}</figcaption><blockquote>{passage_a}</blockquote></figure>
<figure><figcaption class="label">B · {b}</figcaption><blockquote>{passage_b}</blockquote></figure>
</div>
{notes}</article>
"#
    )
}

/// The passage, with its shared or disputed words in `<mark>`. Marks may come in any order, and may overlap.
fn marked(span: &Span) -> String {
    let mut is_marked = vec![false; span.text.len()];
    for mark in &span.marks {
        let within = mark.start.saturating_sub(span.start)..mark.end.saturating_sub(span.start);
        is_marked.get_mut(within).unwrap_or_default().fill(true);
    }
    let characters: Vec<_> = span.text.char_indices().map(|(at, c)| (is_marked[at], c)).collect();
    let runs = characters.chunk_by(|left, right| left.0 == right.0).map(|run| {
        let text = escape(&run.iter().map(|&(_, c)| c).collect::<String>());
        if run[0].0 { format!("<mark>{text}</mark>") } else { text }
    });
    runs.collect()
}
