//! Writes candidate sentences from left to right. Each step copies a later word of one source sentence, perhaps
//! after a function word, or stops; so a name or a number can never be invented.

mod beam;
mod draft;
mod prune;
mod write;

pub use self::beam::Choices;
pub use self::draft::{Draft, INSERTS, Step};
pub use self::write::write;
use crate::Result;
use crate::backend::{Activation, Backend, DISTANCES, Packing, Source};
use crate::encoder::Reading;
use crate::operator::WIDTH;

/// The columns of a join: one for each insert, then one for a comma.
pub const JOINS: usize = INSERTS.len() + 1;

pub struct Decoder<B: Backend> {
    next: B::Linear,
    leaving: B::Linear,
    arriving: B::Linear,
}

/// Logits for each row. The join between two words is the first's `leaving` plus the second's `arriving`.
pub struct Scores<T> {
    /// For each row of the sentence coming next. From the first row it starts; to the first row it stops.
    pub next: T,
    pub leaving: T,
    pub arriving: T,
}

impl<B: Backend> Decoder<B> {
    pub fn new(source: &impl Source<B>) -> Result<Self> {
        Ok(Self {
            next: source.linear("decoder.next", WIDTH, 2 * 64 + DISTANCES)?,
            leaving: source.linear("decoder.leaving", WIDTH, JOINS)?,
            arriving: source.linear("decoder.arriving", WIDTH, JOINS)?,
        })
    }

    /// `vectors`: the operator's, [rows, WIDTH].
    pub fn forward(&self, b: &B, vectors: &B::Tensor, packing: &Packing) -> Result<Scores<B::Tensor>> {
        let read = |layer| b.linear(vectors, layer, Activation::None);
        Ok(Scores {
            next: b.point(&read(&self.next)?, packing)?,
            leaving: read(&self.leaving)?,
            arriving: read(&self.arriving)?,
        })
    }
}

/// Every draft worth weighing: the beam's, the tree's prunings, and the whole sentence. None breaks a quotation.
pub fn drafts(reading: &Reading, choices: &Choices) -> Vec<Draft> {
    let mut drafts = Vec::new();
    let whole = Draft::of(0..reading.words.len());
    for draft in choices.beam().into_iter().chain(prune::prunings(reading, &choices.keep)).chain([whole]) {
        if !drafts.contains(&draft) && draft.keeps_quotations_whole(reading) {
            drafts.push(draft);
        }
    }
    drafts
}
