//! Finds what two accounts of one thing both say.

pub mod align;
pub mod backend;
pub mod decoder;
pub mod encoder;
mod error;
pub mod layers;
pub mod matrix;
pub mod operator;
pub mod text;
#[cfg(feature = "train")]
pub mod train;
pub mod weights;

pub use self::error::{Error, Result};
pub use self::matrix::Matrix;
