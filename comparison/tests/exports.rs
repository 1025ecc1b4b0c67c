//! What each export shows, and that users' text stays text in it.

use overlap_comparison::{Decision, Kind, Report, Span};
use pulldown_cmark::{Event, Options, Parser, TextMergeStream};

fn sample() -> Report {
    Report::from_json(include_str!("saved-v1.json")).unwrap()
}

/// The sample with `text` in every place that a user controls.
fn filled_with(text: &str) -> Report {
    let mut report = sample();
    let span = Span { start: 0, end: text.len(), text: text.into(), marks: Vec::new() };
    for source in [&mut report.a, &mut report.b] {
        (source.name, source.text) = (text.into(), text.into());
    }
    let found = &mut report.comparison;
    found.statements.iter_mut().for_each(|statement| statement.text = text.into());
    let agreements = found.statements.iter_mut().map(|statement| &mut statement.evidence).chain(&mut found.passages);
    agreements.flat_map(|item| [&mut item.a, &mut item.b]).for_each(|passage| *passage = span.clone());
    found.conflicts.iter_mut().for_each(|item| (item.a, item.b) = (span.clone(), span.clone()));
    found.only_a.iter_mut().chain(&mut found.only_b).for_each(|item| item.passage = span.clone());
    for (kind, index) in [(Kind::Statement, 1), (Kind::Passage, 0), (Kind::Conflict, 0)] {
        report.decide(kind, index, Decision::Edited(text.into()));
    }
    report
}

/// Seeded runs of markup, never blank.
fn awkward_texts(also: &'static [&'static str]) -> impl Iterator<Item = String> {
    const PIECES: &str = "<script>¦</p>¦<!--¦&amp;¦&#60;¦\"¦**¦_¦`¦```¦[x](y)¦![¦]: ¦# ¦> ¦- ¦+ ¦1. ¦2)¦---¦===¦~~¦|¦$¦\\¦\
                          \n¦\n\n¦\r¦\t¦    ¦ ¦https://example.org¦word¦é¦語¦\u{a0}";
    let pieces: Vec<_> = PIECES.split('¦').chain(also.iter().copied()).collect();
    let mut rng = fastrand::Rng::with_seed(2);
    let texts = (0..2000).map(move |_| {
        let piece = |rng: &mut fastrand::Rng| match rng.u8(..4) {
            0 => rng.char('!'..='~').to_string(),
            _ => pieces[rng.usize(..pieces.len())].to_owned(),
        };
        (0..rng.usize(1..7)).map(|_| piece(&mut rng)).collect::<String>()
    });
    texts.filter(|text| !text.trim().is_empty())
}

/// What a Markdown renderer makes of an export: its structure, with the text in place.
fn rendered(markdown: &str) -> Vec<String> {
    let options =
        Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_MATH | Options::ENABLE_FOOTNOTES;
    let events = TextMergeStream::new(Parser::new_ext(markdown, options));
    events.map(|event| if let Event::Text(text) = event { text.to_string() } else { format!("{event:?}") }).collect()
}

#[test]
fn any_text_renders_as_itself_in_markdown() {
    let plain = rendered(&filled_with("PLAIN").to_markdown());
    for text in awkward_texts(&[]) {
        let on_one_line = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let expected: Vec<_> = plain.iter().map(|event| event.replace("PLAIN", &on_one_line)).collect();
        assert_eq!(rendered(&filled_with(&text).to_markdown()), expected, "{text:?}");
    }
}

#[test]
fn no_text_adds_a_tag_or_an_attribute_to_the_html() {
    let markup = |html: &str| html.matches(['<', '>', '"']).collect::<String>();
    let plain = markup(&filled_with("PLAIN").to_html());
    for text in awkward_texts(&[]) {
        let html = filled_with(&text).to_html();
        assert_eq!(markup(&html), plain, "{text:?}");
        let quoted = html.split_once("<blockquote>").unwrap().1.split_once("</blockquote>").unwrap().0;
        let shown = quoted.replace("&lt;", "<").replace("&gt;", ">").replace("&quot;", "\"").replace("&amp;", "&");
        assert_eq!(shown, text);
    }
}

#[test]
fn no_text_drives_the_terminal_or_adds_a_line() {
    let lines = filled_with("PLAIN").to_text().lines().count();
    for text in awkward_texts(&["\x1b[2J", "\x1b]0;title\x07", "\u{9b}31m", "\x08", "\0", "\u{202e}"]) {
        let report = filled_with(&text);
        assert_eq!(report.to_text().lines().count(), lines, "{text:?}");
        for export in [report.to_text(), report.to_markdown()] {
            assert!(!export.contains(|c: char| (c.is_control() && c != '\n') || c == '\u{202e}'), "{text:?}");
        }
    }
}

#[test]
fn exports_show_every_decision_and_both_passages() {
    let report = sample();
    let html = report.to_html().replace("<mark>", "").replace("</mark>", "");
    let (findings_in_html, _) = html.split_once("The texts in full").unwrap();
    for export in [&report.to_markdown(), findings_in_html] {
        let mut rest = export;
        for finding in Kind::ALL.iter().flat_map(|&kind| report.findings(kind)) {
            for part in [finding.decision.label(), finding.wording().unwrap_or(""), &finding.a.text, &finding.b.text] {
                rest = rest.split_once(part).unwrap_or_else(|| panic!("{part:?} is missing or out of order")).1;
            }
        }
        assert!(export.contains("Before the edit: A ferry will run."));
        assert!(rest.contains(&report.comparison.only_b[0].passage.text));
    }
}

#[test]
fn the_html_marks_the_disputed_words_and_fetches_nothing() {
    let html = sample().to_html();
    assert!(html.contains("Repairs will cost <mark>£2 million</mark>."));
    assert!(["<script", "<link", "src=", "url(", "@import"].iter().all(|fetch| !html.contains(fetch)));
}

#[test]
fn the_terminal_view_puts_the_answer_first() {
    let expected = "\
The bridge closed on Monday. A ferry will run during the repairs.

Other matching passages (1)

  1. A: Traders fear a quiet summer.
     B: For the shops, the worry is a season without visitors.

Disputes (1)

  1. A: Repairs will cost £2 million.
     B: Repairs will cost £3 million.
     Confirmed

A (Harbour Post): 62% shared, 1 passage with no match
B (Valley Courier): 55% shared, 1 passage with no match
";
    assert_eq!(sample().to_text(), expected);
}

#[test]
fn an_empty_summary_says_why() {
    let mut report = sample();
    let says = |report: &Report, reason: &str| {
        [report.to_text(), report.to_markdown(), report.to_html()].iter().all(|export| export.contains(reason))
    };
    (0..3).for_each(|index| report.decide(Kind::Statement, index, Decision::Rejected));
    assert!(says(&report, "some passages match"));
    report.decide(Kind::Passage, 0, Decision::Rejected);
    assert!(says(&report, "every match was rejected"));
    report.comparison.statements.clear();
    report.comparison.passages.clear();
    assert!(says(&report, "Nothing shared was found."));
}
