//! The frozen backbone, and what is read from it about one sentence alone: its grammar and its meaning.

pub mod backbone;
pub mod grammar;
pub mod parser;
mod reading;

use self::parser::Parser;
pub use self::reading::{Reading, Word};
use crate::Result;
use crate::backend::{Activation, Backend, Source};

/// The width of the vectors by which words and sentences are likened.
pub const MEANING: usize = 128;

/// The projection from a word's features to its meaning.
pub fn meaning_layer<B: Backend>(source: &impl Source<B>) -> Result<B::Linear> {
    source.linear("meaning", backbone::FEATURES, MEANING)
}

/// Turns the backbone's features into [`Reading`]s.
pub struct Reader<B: Backend> {
    parser: Parser<B>,
    meaning: B::Linear,
}

impl<B: Backend> Reader<B> {
    pub fn new(source: &impl Source<B>) -> Result<Self> {
        Ok(Self { parser: Parser::new(source)?, meaning: meaning_layer(source)? })
    }

    /// `features` are those of [`Backbone::alone`](backbone::Backbone::alone).
    pub async fn read(&self, b: &B, sentences: &[impl AsRef<str>], features: &B::Tensor) -> Result<Vec<Reading>> {
        let layout = parser::layout(sentences);
        let meanings = b.linear(features, &self.meaning, Activation::None)?;
        let (trees, meanings) = futures::try_join!(self.parser.parse(b, features, &layout), b.download(&meanings))?;
        let each = sentences.iter().zip(trees).zip(&layout.packing.sequences);
        Ok(each
            .map(|((text, tree), rows)| Reading::new(text.as_ref(), tree, &meanings.slice(rows.start + 1..rows.end)))
            .collect())
    }
}
