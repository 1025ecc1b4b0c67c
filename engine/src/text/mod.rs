//! From a text as people save it to clean sentences, words and tokens.

mod admit;
mod clean;
mod enclosure;
pub mod lexicon;
mod numbers;
mod sentences;
mod tokens;
mod words;

pub use self::admit::{MAX_BYTES, MAX_WORDS, admit, admit_size};
pub use self::enclosure::{Enclosure, enclosures};
pub use self::numbers::numbers;
pub use self::sentences::{Sentence, is_closed, sentences};
pub use self::tokens::{Tokenizer, Tokens};
pub use self::words::{capitalise, stems, words};
