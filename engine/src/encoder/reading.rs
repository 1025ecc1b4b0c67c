//! All that is known about one sentence alone. It depends only on the sentence's text, and so can be cached.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::MEANING;
use super::grammar::{Node, Relation, Tag};
use crate::Matrix;
use crate::text::{Enclosure, enclosures, lexicon, numbers, stems, words};

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Word {
    /// Its bytes in the sentence.
    pub at: Range<usize>,
    pub lower: String,
    /// Hashes of the stems of its parts, or of its value if it is a number.
    pub stems: Vec<u64>,
    pub number: Option<f64>,
    pub node: Node,
    /// A vector of length 127.
    pub meaning: Vec<i8>,
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Reading {
    pub text: String,
    pub words: Vec<Word>,
    pub enclosures: Vec<Enclosure>,
    /// A vector of length 127.
    pub meaning: Vec<i8>,
}

fn unit(vector: &[f32]) -> Vec<i8> {
    let length = vector.iter().map(|value| value * value).sum::<f32>().sqrt().max(f32::EPSILON);
    vector.iter().map(|value| (127.0 * value / length).round() as i8).collect()
}

fn cosine(x: &[i8], y: &[i8]) -> f32 {
    x.iter().zip(y).map(|(&x, &y)| i32::from(x) * i32::from(y)).sum::<i32>() as f32 / (127.0 * 127.0)
}

impl Word {
    pub fn likeness(&self, other: &Self) -> f32 {
        cosine(&self.meaning, &other.meaning)
    }

    pub fn is_content(&self) -> bool {
        self.node.tag.is_content() || self.number.is_some()
    }

    pub fn is_name(&self) -> bool {
        self.node.tag == Tag::Name
    }

    pub fn is_subject(&self) -> bool {
        matches!(self.node.relation, Relation::Subject | Relation::Expletive)
    }

    /// Whether it is a noun that a later pronoun in its sentence is likely to stand for, as a day or a place is not.
    pub fn is_referent(&self) -> bool {
        let central =
            matches!(self.node.relation, Relation::Subject | Relation::Object | Relation::Possessor | Relation::Root);
        central && matches!(self.node.tag, Tag::Noun | Tag::Name)
    }

    /// Whether it carries tense, also as a contraction: "she'll", "it's".
    pub fn is_finite(&self) -> bool {
        self.node.tag.is_finite() || self.node.tag == Tag::Pronoun && lexicon::base(&self.lower) != self.lower
    }
}

impl Reading {
    /// `meanings`: [words, MEANING].
    pub fn new(text: &str, tree: Vec<Node>, meanings: &Matrix) -> Self {
        let places = words(text);
        let lower: Vec<_> = places.iter().map(|at| text[at.clone()].to_lowercase()).collect();
        let numbers = numbers(&lower);
        let enclosures = enclosures(text, &places);
        let words = places.into_iter().zip(lower).enumerate().map(|(index, (at, lower))| {
            let mut stems = stems(&lower);
            if let (Some(value), Some(first)) = (numbers[index], stems.first_mut()) {
                *first = value.to_bits();
            }
            Word { at, lower, stems, number: numbers[index], node: tree[index], meaning: unit(meanings.row(index)) }
        });
        let total: Vec<f32> = (0..MEANING).map(|column| meanings.rows().map(|row| row[column]).sum()).collect();
        Self { text: text.into(), words: words.collect(), enclosures, meaning: unit(&total) }
    }

    pub fn likeness(&self, other: &Self) -> f32 {
        cosine(&self.meaning, &other.meaning)
    }

    /// A word as it is written.
    pub fn spelling(&self, word: usize) -> &str {
        &self.text[self.words[word].at.clone()]
    }

    /// The spaces and punctuation before a word; past the last word, those that end the sentence.
    pub fn gap_before(&self, word: usize) -> &str {
        let start = word.checked_sub(1).map_or(0, |before| self.words[before].at.end);
        &self.text[start..self.words.get(word).map_or(self.text.len(), |word| word.at.start)]
    }

    pub fn has_stem(&self, stem: u64) -> bool {
        self.words.iter().any(|word| word.stems.contains(&stem))
    }

    /// Whether each part of `word`, which may be from another sentence, occurs in this one in some form.
    pub fn has(&self, word: &Word) -> bool {
        word.stems.iter().all(|&stem| self.has_stem(stem))
    }

    pub fn any(&self, class: impl Fn(&str) -> bool) -> bool {
        self.words.iter().any(|word| class(&word.lower))
    }

    /// The word here that is most like `word`, and their cosine.
    pub fn nearest(&self, word: &Word) -> (usize, f32) {
        let likeness = self.words.iter().map(|own| own.likeness(word)).enumerate();
        likeness.max_by(|x, y| x.1.total_cmp(&y.1)).unwrap_or_default()
    }

    pub fn children(&self, head: usize) -> impl Iterator<Item = usize> {
        (0..self.words.len()).filter(move |&word| self.words[word].node.head == Some(head))
    }

    /// A word, its head, and so on up to the root.
    pub fn ancestry(&self, word: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(word), |&word| self.words[word].node.head)
    }

    pub fn is_quoted(&self, word: usize) -> bool {
        self.enclosures.iter().any(|enclosure| enclosure.is_quotation() && enclosure.words.contains(&word))
    }
}
