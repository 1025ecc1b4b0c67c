//! Points from a finding back into the sources.

use std::ops::Range;

use overlap_comparison::Span;

use crate::encoder::{Reading, Word};
use crate::text::{Sentence, lexicon};

/// A sentence as it stands in its source, with runs of the given words marked.
pub fn span(source: &str, sentence: &Sentence, marked: &[usize]) -> Span {
    let runs =
        marked.chunk_by(|&before, &after| after == before + 1 || sentence.words[before] == sentence.words[after]);
    let Range { start, end } = sentence.span;
    let marks = runs.map(|run| sentence.words[run[0]].start..sentence.words[run[run.len() - 1]].end);
    Span { start, end, text: source[start..end].into(), marks: marks.collect() }
}

/// The words on which a dispute plainly turns: numbers or names that differ on both sides, or a lone negation.
/// None where it is not plain.
pub fn disputed_words(own: &Reading, other: &Reading) -> Vec<usize> {
    let only_in = |x: &Reading, y: &Reading, class: fn(&Word) -> bool| -> Vec<usize> {
        (0..x.words.len()).filter(|&word| class(&x.words[word]) && !y.has(&x.words[word])).collect()
    };
    let classes: [fn(&Word) -> bool; 2] = [|word| word.number.is_some(), Word::is_name];
    let differing = classes.into_iter().map(|class| (only_in(own, other, class), only_in(other, own, class)));
    let mut clashes =
        differing.filter(|(mine, theirs)| (1..=3).contains(&mine.len()) && (1..=3).contains(&theirs.len()));
    match (own.any(lexicon::is_negation), other.any(lexicon::is_negation)) {
        (true, false) => only_in(own, other, |word| lexicon::is_negation(&word.lower)),
        (false, true) => Vec::new(),
        _ => clashes.next().map(|(mine, _)| mine).unwrap_or_default(),
    }
}

/// A statement with the quotation marks and apostrophes of the passage that it came from. The model reads only
/// straight ones.
pub fn restyle(statement: &str, passage: &str) -> String {
    let double =
        [['“', '”'], ['«', '»'], ['„', '“']].into_iter().rfind(|[open, _]| passage.contains(*open)).unwrap_or(['"'; 2]);
    let single = if passage.contains('’') { ['‘', '’'] } else { ['\''; 2] };
    let before = std::iter::once(' ').chain(statement.chars());
    let styled = statement.chars().zip(before).map(|(character, before)| {
        let closes = usize::from(!" ([—".contains(before));
        match character {
            '"' => double[closes],
            '\'' => single[closes],
            _ => character,
        }
    });
    styled.collect()
}
