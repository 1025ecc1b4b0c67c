//! The result of comparing two texts, as the library returns it and as JSON stores it.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// The version of the JSON form of a [`Comparison`].
pub const FORMAT_VERSION: u32 = 1;

/// How sure the model must be before it says that both texts say something.
#[derive(Clone, Copy, Debug, Default, Deserialize, Eq, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Strictness {
    /// Fewer statements, and fewer wrong ones.
    Strict,
    /// The setting behind the published figures.
    #[default]
    Balanced,
    /// More statements, to be checked against their passages.
    Generous,
}

/// A passage of one source: `text` is exactly the UTF-8 bytes `start..end` of that source.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Span {
    pub start: usize,
    pub end: usize,
    pub text: String,
    /// The words of the passage that are shared or disputed, as byte ranges of the source.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub marks: Vec<Range<usize>>,
}

/// Two passages that say the same thing, at least in part.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Agreement {
    pub a: Span,
    pub b: Span,
    /// From 0 to 1. For a statement, the chance that it is grammatical and said by both.
    pub confidence: f32,
    /// Both passages run word for word for long enough to suggest one source, not two.
    pub verbatim: bool,
}

/// A sentence that both texts support, with its evidence.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Statement {
    pub text: String,
    #[serde(flatten)]
    pub evidence: Agreement,
}

/// Two passages that speak of the same thing and disagree.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Conflict {
    pub a: Span,
    pub b: Span,
    /// From 0 to 1.
    pub confidence: f32,
}

/// A passage for which no match was found, which is weaker than the other text not saying it.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Unmatched {
    pub passage: Span,
    /// The closest passage of the other text, unless that text is empty.
    pub nearest: Option<Span>,
}

/// The share of each text's words, from 0 to 1, that the other text also says.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct Coverage {
    pub a: f32,
    pub b: f32,
}

/// Everything that was found in two texts.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Comparison {
    /// [`FORMAT_VERSION`] at the time of writing.
    pub version: u32,
    /// The statements as one paragraph; empty when nothing is shared.
    pub summary: String,
    pub statements: Vec<Statement>,
    /// Agreements for which no clean sentence could be written. They are not in the summary.
    pub passages: Vec<Agreement>,
    pub conflicts: Vec<Conflict>,
    pub only_a: Vec<Unmatched>,
    pub only_b: Vec<Unmatched>,
    pub coverage: Coverage,
}
