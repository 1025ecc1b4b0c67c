//! Works out what pronouns stand for, and which sentences of one text to hold against which of the other.

mod joins;
pub mod links;
mod pairing;
pub mod pronouns;

use std::sync::Arc;

pub use self::joins::joins;
pub use self::pairing::{Pairing, Setting, pairings};
use crate::encoder::Reading;
use crate::text::Sentence;

/// A sentence in its place in a text, with its reading.
#[derive(Clone, Debug)]
pub struct Passage {
    pub sentence: Sentence,
    pub reading: Arc<Reading>,
}
