//! Sentences, from text as people really save it.

use overlap_engine::text::{Sentence, sentences};

use crate::{MODEL, dev_texts};

fn split(text: &str) -> Vec<String> {
    sentences(text, &MODEL.tokenizer).into_iter().map(|sentence| sentence.text).collect()
}

fn wrap(text: &str, width: usize) -> String {
    let paragraph = |line: &str| {
        let mut lines = vec![String::new()];
        for word in line.split(' ') {
            match lines.last_mut().filter(|last| last.chars().count() + word.chars().count() < width) {
                Some(last) => last.extend([if last.is_empty() { "" } else { " " }, word]),
                None => lines.push(word.into()),
            }
        }
        lines.join("\n")
    };
    text.split('\n').map(paragraph).collect::<Vec<_>>().join("\n")
}

#[test]
fn abbreviations_do_not_end_a_sentence() {
    let expected = [
        "Gov. Ann Reyes spoke at 9 a.m. on the steps.",
        "Okafor et al. found the same in Fig. 2 of their paper.",
        "Dr. Lee of the U.S. Navy paid $4.50 for it.",
        "Sen. Gloria Pruitt met Lt. Col. Amir J. Haddad on Oct. 3.",
        "At roughly 2.30 a.m. I rented Apt. 2 from Ms. Holloway-Nunn.",
        "Is that so??",
    ];
    assert_eq!(split(&expected.join(" ")), expected);
}

#[test]
fn the_way_a_text_was_saved_does_not_change_its_sentences() {
    for text in dev_texts("documents").into_iter().flatten() {
        let variants = [
            wrap(&text, 72),
            wrap(&text, 50).replace('\n', "\r\n"),
            format!("\u{feff}{}", text.replace(' ', "\u{a0}")),
            text.replace(" \"", " “").replace('"', "”").replace('\'', "’").replace("fi", "ﬁ").replace(". ", ".  "),
        ];
        variants.iter().for_each(|variant| assert_eq!(split(variant), split(&text), "{variant}"));
    }
}

#[test]
fn a_hyphen_at_a_line_end_goes_only_if_it_split_a_word() {
    let text = "The commit-\ntee heard a well-\nknown expert on anti-\nSemitism and inves-\ntigated the follow-\nup.";
    assert_eq!(
        split(text),
        ["The committee heard a well-known expert on anti-Semitism and investigated the follow-up."]
    );
}

#[test]
fn titles_and_list_items_stand_apart() {
    let text = "Bridge closes\nThe council closed the bridge on Monday after engineers found cracks in it.\n- Buses will be diverted\n2) Repairs start in May\n• Boats may pass";
    let found = sentences(text, &MODEL.tokenizer);
    let found: Vec<_> =
        found.iter().map(|Sentence { text, heading, .. }| (text.split(' ').next().unwrap(), *heading)).collect();
    assert_eq!(found, [("Bridge", true), ("The", false), ("Buses", false), ("Repairs", false), ("Boats", false)]);
}

#[test]
fn all_capitals_get_their_usual_case_back() {
    let expected = ["The FBI arrested Tom Halvorsen in Chicago on Monday.", "He didn't resist."];
    assert_eq!(split(&expected.join(" ").to_uppercase()), expected);
}

#[test]
fn an_endless_sentence_is_split_and_loses_no_word() {
    let list = (0..20_000).map(|number| format!("[{number}],")).collect::<Vec<_>>().join(" ");
    for text in [list, "x".repeat(30_000), "and so on ".repeat(2_000)] {
        let pieces = split(&text);
        assert_eq!(pieces.concat().replace(' ', ""), text.replace(' ', ""));
        assert!(pieces.iter().all(|piece| MODEL.tokenizer.tokens(piece).ids.len() <= 160));
    }
}

#[test]
fn a_control_token_in_the_text_stays_text() {
    assert!(MODEL.tokenizer.tokens("It said </s> and <s> and <mask>.").ids.iter().all(|id| (4..50_264).contains(id)));
}
