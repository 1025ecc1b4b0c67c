//! Restates a case's links, which are text, over the engine's sentences and words.

use std::ops::Range;

use overlap_engine::decoder::{Draft, INSERTS, Step};
use overlap_engine::text::{Sentence, words};

use super::corpus::Case;

/// One copied word of an overlap.
#[derive(Clone)]
pub struct Copied {
    /// Where it starts in the source.
    pub start: usize,
    /// `None` for words that the decoder cannot insert.
    pub insert: Option<usize>,
    pub after_comma: bool,
}

/// An overlap as words of the source. It holds for a sentence before and after its pronoun is replaced.
#[derive(Clone)]
pub struct Deletion(pub Vec<Copied>);

/// A link between two of the engine's sentences.
pub struct Label {
    pub sentences: [usize; 2],
    pub writable: [bool; 2],
    /// Missing also where the overlap could not be traced to whole words.
    pub deletions: [Option<Deletion>; 2],
    pub disputed: bool,
}

fn key(word: &str) -> String {
    let key = word.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    if key == "an" { "a".into() } else { key }
}

/// Places `wanted` in `source`, in order, with the fewest cuts.
fn trace(source: &[String], wanted: &[String]) -> Option<Vec<usize>> {
    let mut paths: Vec<(usize, Vec<usize>)> = vec![(0, Vec::new())];
    for word in wanted {
        let extend = |place: usize| {
            let before = paths.iter().filter(|(_, path)| path.last().is_none_or(|&last| last < place));
            let cost = |(cuts, path): &(usize, Vec<usize>)| {
                cuts + usize::from(path.last().map_or(0, |last| last + 1) != place)
            };
            before.min_by_key(|path| cost(path)).map(|path| (cost(path), [&path.1[..], &[place]].concat()))
        };
        paths = (0..source.len()).filter(|&place| source[place] == *word).filter_map(extend).collect();
    }
    paths.into_iter().min_by_key(|path| path.0).map(|path| path.1).filter(|path| !path.is_empty())
}

impl Deletion {
    /// Traces an overlap, with inserted words in brackets, to a sentence.
    pub fn new(sentence: &Sentence, overlap: &str) -> Option<Self> {
        let overlap = overlap.replace(['“', '”'], "\"").replace(['‘', '’'], "'");
        let (mut wanted, mut joins, mut inserted, mut done) = (Vec::new(), Vec::new(), Vec::new(), 0);
        for at in words(&overlap) {
            let bracketed = overlap[..at.start].rfind('[') > overlap[..at.start].rfind(']');
            if bracketed && !sentence.text.contains('[') {
                inserted.push(key(&overlap[at]));
                continue;
            }
            let insert = std::mem::take(&mut inserted).join(" ");
            joins.push((INSERTS.iter().position(|&known| known == insert), overlap[done..at.start].contains(',')));
            done = at.end;
            wanted.push(key(&overlap[at]));
        }
        let source: Vec<_> = words(&sentence.text).into_iter().map(|at| key(&sentence.text[at])).collect();
        let copied = trace(&source, &wanted)?.into_iter().zip(joins);
        Some(Self(
            copied
                .map(|(word, (insert, after_comma))| Copied { start: sentence.words[word].start, insert, after_comma })
                .collect(),
        ))
    }

    /// The draft, whether each step follows a comma, and whether the decoder could write it.
    pub fn apply(&self, sentence: &Sentence) -> (Draft, Vec<bool>, bool) {
        let (mut draft, mut commas) = (Draft::default(), Vec::new());
        for copied in &self.0 {
            let words = (0..sentence.words.len()).filter(|&word| sentence.words[word].start == copied.start);
            for (index, word) in words.enumerate() {
                draft.steps.push(Step { insert: copied.insert.filter(|_| index == 0).unwrap_or(0), word });
                commas.push(copied.after_comma && index == 0);
            }
        }
        (draft, commas, self.0.iter().all(|copied| copied.insert.is_some()))
    }
}

/// The sentence that a linked passage stands for: one that gives its overlap, or else the one that it covers most.
fn locate(
    source: &str,
    sentences: &[Sentence],
    passage: &str,
    overlap: Option<&str>,
) -> Option<(usize, Option<Deletion>)> {
    let start = source.find(passage)?;
    let covered = |span: &Range<usize>| span.end.min(start + passage.len()).saturating_sub(span.start.max(start));
    let found = sentences.iter().enumerate().filter(|(_, sentence)| covered(&sentence.span) > 0);
    let traced = found.map(|(index, sentence)| (index, overlap.and_then(|overlap| Deletion::new(sentence, overlap))));
    traced.max_by_key(|(index, deletion)| (deletion.is_some(), covered(&sentences[*index].span)))
}

pub fn labels(case: &Case, sentences: &[Vec<Sentence>; 2]) -> Vec<Label> {
    let labels = case.links.iter().filter_map(|link| {
        let (a, from_a) = locate(&case.a, &sentences[0], &link.a, link.from_a.as_deref())?;
        let (b, from_b) = locate(&case.b, &sentences[1], &link.b, link.from_b.as_deref())?;
        let writable = [link.from_a.is_some(), link.from_b.is_some()];
        Some(Label { sentences: [a, b], writable, deletions: [from_a, from_b], disputed: link.conflict })
    });
    labels.collect()
}
