//! Cuts a text into sentences that fit the encoder, each of which remembers where it came from.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::clean::paragraphs;
use super::{Tokenizer, lexicon, words};

/// The longest sentence that is encoded whole. Two of them, with a name for a pronoun, fit the backbone's window.
const MAX_TOKENS: usize = 160;

/// The sentence splitter sees at most this many bytes at once, which keeps its time linear.
const MAX_CHUNK: usize = 4_000;

/// A sentence of a source text.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Sentence {
    /// The clean text, which has at least one word.
    pub text: String,
    /// Where it lies in the source.
    pub span: Range<usize>,
    /// Where each of its words lies in the source.
    pub words: Vec<Range<usize>>,
    /// A title, byline or menu: a short line without a full stop, in a text that has them.
    pub heading: bool,
    /// Two sentences taken as one. They serve as evidence, and nothing is written from them.
    pub joined: bool,
    /// Which of its words were put in for a pronoun; none, until pronouns are resolved.
    pub supplied: Range<usize>,
    /// Those words are only the likeliest antecedent, and need the other text to confirm them.
    pub guessed: bool,
}

/// Cuts `text` at its strongest break near the middle, again and again, until each piece fits.
fn halve<'a>(text: &'a str, fits: &impl Fn(&str) -> bool, pieces: &mut Vec<&'a str>) {
    if fits(text) {
        return pieces.push(text);
    }
    let (from, to) = (text.floor_char_boundary(text.len() / 5), text.floor_char_boundary(text.len() * 4 / 5));
    let nearest = |mark: &str| {
        let cuts = text[from..to].match_indices(mark).map(|(at, _)| from + at + mark.len());
        cuts.min_by_key(|cut| cut.abs_diff(text.len() / 2))
    };
    let cut = [".\" ", ". ", "; ", ": ", ", ", " "].into_iter().find_map(nearest);
    let (left, right) = text.split_at(cut.unwrap_or(text.floor_char_boundary(text.len() / 2)));
    halve(left, fits, pieces);
    halve(right, fits, pieces);
}

/// Whether a sentence ends with its own stop.
pub fn is_closed(sentence: &str) -> bool {
    sentence.trim_end_matches(['"', '\'', ')', ']']).ends_with(['.', '!', '?', '…'])
}

/// The splitter's sentences, less its cuts after a title, or after a time that only opens a sentence.
fn segment(text: &str) -> Vec<&str> {
    let (mut pieces, mut start) = (Vec::new(), 0);
    for piece in sentencex::segment("en", text) {
        let end = piece.as_ptr().addr() + piece.len() - text.as_ptr().addr();
        let words: Vec<_> = piece.split_whitespace().map(str::to_lowercase).collect();
        let goes_on = match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["at" | "by" | "around" | "about" | "before" | "after" | "shortly", .., "a.m." | "p.m."] => {
                words.len() <= 5
            }
            [.., last] => {
                last.strip_suffix('.').is_some_and(lexicon::is_title)
                    && piece.trim_end().rsplit(' ').next() != Some(last)
            }
            [] => false,
        };
        if !goes_on {
            pieces.push(&text[std::mem::replace(&mut start, end)..end]);
        }
    }
    pieces.extend(Some(&text[start..]).filter(|rest| !rest.is_empty()));
    pieces
}

pub fn sentences(source: &str, tokenizer: &Tokenizer) -> Vec<Sentence> {
    let mut sentences = Vec::new();
    let fits = |text: &str| text.len() <= MAX_TOKENS || tokenizer.tokens(text).ids.len() <= MAX_TOKENS;
    for paragraph in paragraphs(source, tokenizer) {
        let (mut chunks, mut pieces) = (Vec::new(), Vec::new());
        halve(&paragraph.text, &|text| text.len() <= MAX_CHUNK, &mut chunks);
        chunks.into_iter().flat_map(segment).for_each(|piece| halve(piece, &fits, &mut pieces));
        for text in pieces.iter().map(|piece| piece.trim()).filter(|text| !words(text).is_empty()) {
            let start = text.as_ptr().addr() - paragraph.text.as_ptr().addr();
            let locate = |range: Range<usize>| paragraph.origin(start + range.start..start + range.end);
            let words: Vec<_> = words(text).into_iter().map(locate).collect();
            let heading = pieces.len() == 1 && !paragraph.bulleted && words.len() <= 18 && !is_closed(text);
            sentences.push(Sentence {
                text: text.into(),
                span: locate(0..text.len()),
                words,
                heading,
                joined: false,
                supplied: 0..0,
                guessed: false,
            });
        }
    }
    if !sentences.iter().any(|sentence| is_closed(&sentence.text)) {
        sentences.iter_mut().for_each(|sentence| sentence.heading = false);
    }
    sentences
}
