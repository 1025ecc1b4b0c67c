//! What training needs beside the model code itself: variables, losses and an optimiser.

pub mod loss;
mod optimiser;
mod variables;

pub use self::optimiser::AdamW;
pub use self::variables::Variables;
