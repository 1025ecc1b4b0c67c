//! Words: the units that are kept or dropped. Punctuation lies in the gaps between them.

use std::ops::Range;

use rust_stemmers::{Algorithm, Stemmer};
use xxhash_rust::xxh3::xxh3_64;

/// The byte ranges of a clean sentence's words. Signs and units stay with their word: `-3°C`, `$18,000`, `U.S.`.
pub fn words(sentence: &str) -> Vec<Range<usize>> {
    let mut words = Vec::new();
    let pieces =
        sentence.split([' ', '—', '…']).flat_map(|piece| piece.split("--")).flat_map(|piece| piece.split("..."));
    for piece in pieces {
        let word = piece.trim_start_matches(|c| "\"'([{,;:!?*–".contains(c));
        let bare = word.trim_end_matches(|c| "\"')]},;:!?*–.".contains(c));
        if !bare.contains(char::is_alphanumeric) {
            continue;
        }
        let start = word.as_ptr().addr() - sentence.as_ptr().addr();
        let after = &sentence[start + bare.len()..];
        let initials =
            bare.contains('.') && bare.split('.').all(|part| part.len() <= 2 && part.chars().all(char::is_alphabetic));
        let goes_on =
            after.starts_with(".,") || (after.starts_with(". ") && bare.len() <= 5 && !sentence[..start].contains('"'));
        let own_stop = after.starts_with('.') && (initials || goes_on);
        let own_bracket = after.starts_with(')') && bare.matches('(').count() > bare.matches(')').count();
        words.push(start..start + bare.len() + usize::from(own_stop || own_bracket));
    }
    words
}

/// A hash of the stem of each hyphenated part of a word in lower case.
pub fn stems(word: &str) -> Vec<u64> {
    let stemmer = Stemmer::create(Algorithm::English);
    let parts = word.split(['-', '/', '–']).filter(|part| !part.is_empty());
    parts.map(|part| xxh3_64(stemmer.stem(&part.replace('.', "")).as_bytes())).collect()
}

/// `text` with a capital first letter, unless its first word has a capital of its own, as "iPhone" has.
pub fn capitalise(text: &str) -> String {
    let first_word = text.split(' ').next().unwrap_or_default();
    match first_word.char_indices().find(|(_, c)| c.is_alphanumeric()) {
        Some((at, letter))
            if !first_word.contains(|c: char| c.is_uppercase() || "@/".contains(c)) && letter.is_ascii() =>
        {
            format!("{}{}{}", &text[..at], letter.to_ascii_uppercase(), &text[at + 1..])
        }
        _ => text.into(),
    }
}
