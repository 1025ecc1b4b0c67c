//! The engine's behaviour on whole comparisons.

use std::cell::Cell;

use overlap_comparison::Span;
use overlap_engine::{Comparer, Comparison, Crew, Done, Error, Job, Strictness};
use pollster::block_on;
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::{MODEL, compare, dev_texts};

const MILL: &str = "A fire destroyed the old grain mill on Tuesday. Nobody was hurt.";

/// Every span of a result, with its side.
fn spans(result: &Comparison) -> Vec<(usize, &Span)> {
    let agreed = result
        .statements
        .iter()
        .map(|statement| &statement.evidence)
        .chain(&result.passages)
        .map(|found| [&found.a, &found.b]);
    let pairs = agreed
        .chain(result.conflicts.iter().map(|found| [&found.a, &found.b]))
        .flat_map(|pair| pair.into_iter().enumerate());
    let unmatched = [&result.only_a, &result.only_b].into_iter().enumerate().flat_map(|(side, list)| {
        list.iter().flat_map(move |only| {
            std::iter::once((side, &only.passage)).chain(only.nearest.iter().map(move |span| (1 - side, span)))
        })
    });
    pairs.chain(unmatched).collect()
}

fn assert_spans_are_true(result: &Comparison, sources: [&str; 2]) {
    for (side, span) in spans(result) {
        assert_eq!(span.text, sources[side][span.start..span.end]);
        assert!(
            span.marks.iter().all(|mark| span.start <= mark.start
                && mark.end <= span.end
                && sources[side].get(mark.clone()).is_some())
        );
    }
}

#[test]
fn empty_tiny_and_unrelated_texts_share_nothing() {
    let socks = "These wool socks shrank to half their size. I want a refund.";
    for (a, b) in
        [("", ""), (MILL, ""), (" \n\t", MILL), ("?!…", "?!…"), ("Fire", MILL), ("Hello", "Bananas"), (MILL, socks)]
    {
        let result = compare(a, b);
        assert_eq!((result.summary.as_str(), result.conflicts.len()), ("", 0), "{a:?} and {b:?}");
    }
    let result = compare(MILL, socks);
    assert_eq!((result.only_a.len(), result.only_b.len(), result.coverage.a), (2, 2, 0.0));
    assert!(result.only_a.iter().all(|only| only.nearest.is_some()));
}

#[test]
fn identical_texts_share_everything() {
    let result = compare(MILL, MILL);
    assert_eq!((result.summary.as_str(), result.coverage.a, result.only_a.len()), (MILL, 1.0, 0));
    let word = compare("Hello", "Hello");
    assert_eq!((word.summary.as_str(), word.passages[0].a.text.as_str()), ("", "Hello"));
}

#[test]
fn a_long_run_of_the_same_words_is_marked_as_verbatim() {
    let release = "the company will close its plant in Orrisville at the end of next year";
    let copied = compare(&format!("After years of losses, {release}."), &format!("In a blow to the town, {release}."));
    let reworded = compare("A fire destroyed the old mill on Tuesday.", "The old mill was destroyed by a fire.");
    let verbatim = |result: Comparison| {
        let agreements = result.statements.into_iter().map(|statement| statement.evidence).chain(result.passages);
        agreements.map(|agreement| agreement.verbatim).collect::<Vec<_>>()
    };
    assert_eq!((verbatim(copied), verbatim(reworded)), (vec![true], vec![false]));
}

#[test]
fn a_pronoun_gives_way_to_its_name() {
    let a = "Petra Olumide has led the ferry union since 2011. She will step down in May.";
    let b = "Petra Olumide spoke to reporters at the harbour. She will step down in May.";
    assert_eq!(compare(a, b).summary, "Petra Olumide will step down in May.");
}

#[test]
fn the_same_pronoun_for_two_people_is_no_agreement() {
    let a = "Petra Olumide has led the ferry union since 2011. She will step down in May.";
    let b = "Mayor Hilde Vantongeren spoke to reporters at the harbour. She will step down in May.";
    assert_eq!(compare(a, b).summary, "");
}

#[test]
fn what_one_side_doubts_or_cancels_is_not_stated_as_fact() {
    let doubted = compare("The mayor may resign in June, aides say.", "The mayor will resign in June.");
    assert!(doubted.summary.contains("may resign"), "{}", doubted.summary);
    for (a, b) in [
        ("The team almost won the final.", "The team won the final."),
        ("The man refused to pay the bill.", "The man chose to pay the bill."),
    ] {
        assert_eq!(compare(a, b).summary, "", "{a}");
    }
}

#[test]
fn a_statement_keeps_its_sources_own_marks() {
    let result = compare(
        "Zoë Ångström’s novel “Salt” won the prize, beating five others.",
        "On Monday, Zoë Ångström’s novel “Salt” won the prize.",
    );
    assert_eq!(result.summary, "Zoë Ångström’s novel “Salt” won the prize.");
}

#[test]
fn swapping_the_texts_swaps_only_the_sides() {
    for [a, b] in dev_texts("documents").into_iter().step_by(7) {
        let (result, swapped) = (compare(&a, &b), compare(&b, &a));
        assert_spans_are_true(&result, [&a, &b]);
        assert_spans_are_true(&swapped, [&b, &a]);
        assert!(!result.summary.is_empty());
        assert_eq!(
            (result.summary, result.only_a, result.conflicts.len()),
            (swapped.summary, swapped.only_b, swapped.conflicts.len())
        );
    }
}

#[test]
fn any_text_gives_true_spans_or_a_clear_refusal() {
    let pieces = [
        "The",
        "fire",
        "she",
        "It's",
        "destroyed",
        "mill",
        "Zoë",
        "İstanbul",
        "ǅ",
        "$2m",
        "-3",
        "1e999",
        "U.S.",
        "a",
        "an",
        "\"",
        "'",
        "“",
        "(",
        ")",
        "[",
        ".",
        ". ",
        ", ",
        " ",
        " ",
        " ",
        "\n",
        "\n\n",
        "-\n",
        "\r",
        "—",
        "…",
        "• ",
        "\u{a0}",
        "\u{200b}",
        "\u{0}",
        "\u{301}",
        "ﬁ",
        "🔥",
        "</s>",
        "ß",
    ];
    let mut random = SmallRng::seed_from_u64(1);
    for round in 0..150 {
        let mut piece = |_| match random.random_range(0..12) {
            0 => random.random::<char>().to_string(),
            1..6 => format!(" {}", pieces[..15].choose(&mut random).unwrap()),
            _ => pieces.choose(&mut random).unwrap().to_string(),
        };
        let [common, a, b]: [String; 3] = [14, 8, 8].map(|count| (0..count).map(&mut piece).collect());
        let (a, b) = (format!("{a}{common}"), format!("{common}{b}"));
        let a = if round % 5 == 0 { a.to_uppercase() } else { a };
        match block_on(Comparer::default().compare(&*MODEL, &a, &b, Strictness::Generous, |_| ())) {
            Ok(result) => assert_spans_are_true(&result, [&a, &b]),
            Err(error) => assert!(matches!(error, Error::NotEnglish { .. }), "{error}"),
        }
    }
}

#[test]
fn long_or_foreign_text_is_refused_before_any_work() {
    let crew = Counting::default();
    let refusal = |text: &str| {
        block_on(Comparer::default().compare(&crew, MILL, text, Strictness::Balanced, |_| ())).unwrap_err().to_string()
    };
    assert!(refusal(&"the word ".repeat(50_001)).contains("Text B is too long: the limit is 100,000 words"));
    assert!(refusal(&"x".repeat(2_000_001)).contains("2 MB"));
    assert!(refusal("周二晚上，一场大火烧毁了老磨坊。").contains("English only"));
    assert!(refusal("Ein Feuer hat am Dienstag die alte Mühle zerstört, teilte die Polizei mit.").contains("German"));
    assert_eq!(crew.0.get(), 0);
}

/// Counts the sentences and pairs that reach the backbone.
#[derive(Default)]
struct Counting(Cell<usize>);

impl Crew for Counting {
    fn size(&self) -> usize {
        3
    }

    async fn run(&self, job: Job) -> overlap_engine::Result<Done> {
        match &job {
            Job::Read(sentences) => self.0.update(|count| count + sentences.len()),
            Job::Examine(pairings) => self.0.update(|count| count + pairings.len()),
            _ => {}
        }
        MODEL.run(job).await
    }
}

#[test]
fn results_stream_and_an_edit_recomputes_little() {
    let [a, b] = &dev_texts("documents")[0];
    let (crew, mut comparer, mut partials) = (Counting::default(), Comparer::default(), Vec::new());
    let mut run = |a: &str| {
        let result =
            block_on(comparer.compare(&crew, a, b, Strictness::Balanced, |progress| partials.extend(progress.partial)))
                .unwrap();
        (result, crew.0.take())
    };
    let edited = format!("{a} The weather was mild.");
    let ((first, all), (again, none), (after_edit, some)) = (run(a), run(a), run(&edited));
    assert_eq!((&again, none), (&first, 0));
    assert!(0 < some && some < all / 4, "{some} of {all}");
    assert_eq!(after_edit, compare(&edited, b));
    assert!(partials.iter().any(|partial| (1..first.statements.len()).contains(&partial.statements.len())));
}
