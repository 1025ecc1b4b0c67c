//! Turns a draft into text: the source's own bytes, mended at each cut.

use super::{Choices, Draft, INSERTS, Step};
use crate::encoder::Reading;
use crate::encoder::grammar::Relation;
use crate::text::{Enclosure, capitalise};

fn takes_an(word: &str) -> bool {
    let starts = |openings: &[&str]| openings.iter().any(|opening| word.starts_with(opening));
    let lower = word.to_lowercase();
    let sounds = |openings: &[&str]| openings.iter().any(|opening| lower.starts_with(opening));
    let letters: Vec<_> = word.chars().take_while(|&c| c != '-').filter(|c| c.is_alphabetic()).collect();
    let digits = word
        .trim_start_matches(|c: char| !c.is_alphanumeric())
        .split(|c: char| !c.is_ascii_digit())
        .next()
        .unwrap_or_default();
    if !digits.is_empty() {
        digits.starts_with('8') || digits == "11" || digits == "18"
    } else if letters.len() <= 3 && letters.iter().all(|c| c.is_uppercase()) {
        starts(&["A", "E", "F", "H", "I", "L", "M", "N", "O", "R", "S", "X"])
    } else {
        sounds(&["hour", "honest", "hono", "heir", "unin", "unim", "unid"])
            || sounds(&["a", "e", "i", "o", "u"])
                && !sounds(&["eu", "one", "once", "uni", "use", "usu", "uti", "ura", "uk", "unan"])
    }
}

/// Ends `text` with "a" or "an", whichever suits `next`, if it ends with either.
fn mend_article(text: &mut String, next: &str) {
    let start = text.trim_end().rfind([' ', '"', '(']).map_or(0, |at| at + 1);
    let article = text[start..].trim_end().to_owned();
    if matches!(article.as_str(), "a" | "an") || start == 0 && matches!(article.as_str(), "A" | "An") {
        text.replace_range(start + 1..start + article.len(), if takes_an(next) { "n" } else { "" });
    }
}

/// Closes the enclosures that end here, innermost first. `stop` goes inside a quotation only where the source's `gap`
/// has one there, so that a quoted title stays exact.
fn close<'a>(text: &mut String, ending: impl DoubleEndedIterator<Item = &'a &'a Enclosure>, stop: &str, gap: &str) {
    let marks: String = ending.rev().map(|enclosure| enclosure.close).collect();
    let before = if gap.starts_with(['.', ',', '?', '!']) { marks.trim_end_matches(['"', '\'']) } else { &marks };
    text.extend([before, stop, &marks[before.len()..]]);
}

/// At a cut between a subject and its verb, whether a comma is due: only to close an aside that one opened.
fn closes_subject(reading: &Reading, draft: &Draft, before: usize, after: usize) -> Option<bool> {
    let subject = reading.ancestry(before).find(|&word| reading.words[word].is_subject())?;
    let verb = reading.words[subject].node.head?;
    let leads_to_verb = after == verb || after < verb && reading.words[after].node.head == Some(verb);
    let paused = |word: usize| {
        subject < word
            && word <= before
            && draft.keeps(word - 1)
            && reading.gap_before(word).contains(',')
            && reading.words[word].node.relation != Relation::Conjunct
    };
    leads_to_verb.then(|| draft.words().any(paused))
}

pub fn write(reading: &Reading, draft: &Draft, choices: &Choices) -> String {
    let shown: Vec<_> = reading.enclosures.iter().filter(|enclosure| !draft.lies_within(enclosure)).collect();
    let holds = |enclosure: &Enclosure, word: Option<usize>| word.is_some_and(|word| enclosure.words.contains(&word));
    let (mut text, mut last) = (String::new(), None);
    for &Step { insert, word } in &draft.steps {
        if insert == 0 && last.is_some_and(|last| word == last + 1) {
            // "Its director, Ann Lee, said" keeps no comma once the director is gone.
            let gap = reading.gap_before(word);
            let stray = gap == ", "
                && !(0..word).all(|earlier| draft.keeps(earlier))
                && closes_subject(reading, draft, word - 1, word) == Some(false);
            text.push_str(if stray { " " } else { gap });
        } else {
            if let Some(before) = last {
                let had_pause =
                    (before + 1..=word).any(|next| reading.gap_before(next).contains([',', ';', ':', '—', '–']));
                let comma = if had_pause
                    && closes_subject(reading, draft, before, word).unwrap_or_else(|| choices.wants_comma(before, word))
                {
                    ","
                } else {
                    ""
                };
                close(
                    &mut text,
                    shown.iter().filter(|enclosure| holds(enclosure, last) && !holds(enclosure, Some(word))),
                    comma,
                    reading.gap_before(before + 1),
                );
                text.push(' ');
            }
            if insert > 0 {
                text.extend([INSERTS[insert], " "]);
            }
            mend_article(&mut text, reading.spelling(word));
            text.extend(
                shown
                    .iter()
                    .filter(|enclosure| holds(enclosure, Some(word)) && !holds(enclosure, last))
                    .map(|enclosure| enclosure.open),
            );
        }
        let no_longer_first = word == 0
            && insert > 0
            && !reading.words[0].is_name()
            && reading.spelling(0).chars().skip(1).all(char::is_lowercase);
        text.push_str(if no_longer_first { &reading.words[0].lower } else { reading.spelling(word) });
        last = Some(word);
    }
    let ending = reading.gap_before(last.map_or(0, |last| last + 1));
    let stop = if ending.contains('?') {
        "?"
    } else if text.ends_with('.') {
        ""
    } else {
        "."
    };
    close(&mut text, shown.iter().filter(|enclosure| holds(enclosure, last)), stop, ending);
    capitalise(&text)
}
