//! What can go wrong, in words meant for the person using the program.

use serde::{Deserialize, Serialize};

/// A result whose error is the engine's.
pub type Result<T> = std::result::Result<T, Error>;

/// Why the engine gave no answer.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize, thiserror::Error)]
pub enum Error {
    /// A text is past a size limit.
    #[error("Text {side} is too long: the limit is {limit}. Compare it in parts.")]
    TooLong { side: char, limit: String },
    /// A text is in a language that the model does not know.
    #[error("Text {side} seems to be in {language}. Overlap reads English only.")]
    NotEnglish { side: char, language: String },
    /// A weight file is damaged, or does not fit this version of the engine.
    #[error("The model's weights cannot be used: {0}.")]
    Weights(String),
    /// A device or a worker failed. The same job may succeed on another.
    #[error("The computation failed: {0}.")]
    Backend(String),
}

impl Error {
    pub(crate) fn weights(cause: impl ToString) -> Self {
        Self::Weights(cause.to_string())
    }
}
