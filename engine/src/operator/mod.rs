//! Decides what one sentence has in common with another: which of its words to keep, and whether the two agree.

mod clues;

pub use self::clues::{layout, partner};
use crate::Result;
use crate::backend::{Activation, Backend, Source};
use crate::encoder::backbone::FEATURES;
use crate::layers::{Context, ContextShape, Layout};

/// The width of the operator's word vectors.
pub const WIDTH: usize = 128;

/// The columns of [`Marks::logits`]. The first is read at a word's row, and the others at a sentence's first row.
pub mod column {
    /// Both sentences say this word.
    pub const KEEP: usize = 0;
    /// The sentences share a fact.
    pub const SHARED: usize = 1;
    /// This sentence can give that fact by losing words; the stronger of two claims cannot.
    pub const WRITABLE: usize = 2;
    /// The sentences speak of one thing and disagree.
    pub const DISPUTED: usize = 3;
    pub const COUNT: usize = 4;
}

pub struct Operator<B: Backend> {
    context: Context<B>,
    marks: B::Linear,
}

pub struct Marks<T> {
    /// [rows, WIDTH], for the decoder.
    pub vectors: T,
    /// [rows, column::COUNT].
    pub logits: T,
}

impl<B: Backend> Operator<B> {
    pub fn new(source: &impl Source<B>) -> Result<Self> {
        let shape = ContextShape { features: FEATURES, clues: clues::CLUES, neighbours: 3, width: WIDTH };
        Ok(Self {
            context: Context::new(source, "operator", shape)?,
            marks: source.linear("operator.marks", WIDTH, column::COUNT)?,
        })
    }

    /// `features` are those of [`Backbone::beside`](crate::encoder::backbone::Backbone::beside).
    pub fn forward(&self, b: &B, features: &B::Tensor, layout: &Layout) -> Result<Marks<B::Tensor>> {
        let vectors = self.context.forward(b, features, layout)?;
        Ok(Marks { logits: b.linear(&vectors, &self.marks, Activation::None)?, vectors })
    }
}

/// The operator's logits about one sentence, held against another.
#[derive(Clone, Copy, Debug, serde::Deserialize, PartialEq, serde::Serialize)]
pub struct Verdict {
    pub shared: f32,
    pub writable: f32,
    pub disputed: f32,
    /// The backbone's own, for the other sentence contradicting this one, entailing it, or neither.
    pub entailment: [f32; 3],
}
