//! The parts of the `overlap` command.

pub mod backbone;
pub mod eval;
pub mod export;
mod files;
pub mod model;
mod progress;
pub mod summarize;
pub mod trace;
pub mod train;
