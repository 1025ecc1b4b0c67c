//! Words, numbers and quotations.

use overlap_engine::text::{enclosures, numbers, words};

fn spelled(sentence: &str) -> Vec<&str> {
    words(sentence).into_iter().map(|at| &sentence[at]).collect()
}

#[test]
fn signs_and_units_stay_with_their_word() {
    let sentence = "Dr. Lee's \"well-known\" firm (U.S.) lost $1,800.50, or 3%—at -4°C, under 401(k).";
    assert_eq!(
        spelled(sentence),
        [
            "Dr.",
            "Lee's",
            "well-known",
            "firm",
            "U.S.",
            "lost",
            "$1,800.50",
            "or",
            "3%",
            "at",
            "-4°C",
            "under",
            "401(k)"
        ]
    );
}

#[test]
fn one_value_is_found_under_each_spelling() {
    let cases: [(&[&str], f64); 6] = [
        (&["$2 million", "$2m", "two million", "2,000,000", "£2-million"], 2e6),
        (&["4.1 million", "4,100,000"], 4.1e6),
        (&["half a million", "500k", "five hundred thousand"], 5e5),
        (&["twenty-five", "25th", "25%", "25m"], 25.0),
        (&["a dozen", "twelve", "twelfth"], 12.0),
        (&["-4°c"], -4.0),
    ];
    for (spellings, value) in cases {
        for spelling in spellings {
            let words: Vec<_> = spelled(spelling).into_iter().map(String::from).collect();
            assert_eq!(numbers(&words).last(), Some(&Some(value)), "{spelling}");
        }
    }
    assert_eq!(numbers(&["covid-19".into(), "often".into()]), [None, None]);
}

#[test]
fn quotations_and_brackets_are_found_and_apostrophes_are_not() {
    let cases: [(&str, &[&str]); 4] = [
        (
            "\"We won,\" she said (twice), \"and 'fair play' did.\"",
            &["and fair play did", "We won", "fair play", "twice"],
        ),
        ("The players' union isn't sure.", &[]),
        ("We lost,\" he said.", &["We lost"]),
        ("He said, \"We lost.", &["We lost"]),
    ];
    for (sentence, expected) in cases {
        let found = enclosures(sentence, &words(sentence))
            .into_iter()
            .map(|enclosure| spelled(sentence)[enclosure.words].join(" "));
        assert_eq!(found.collect::<Vec<_>>(), expected);
    }
}
