//! The parts of the `overlap` command.

pub mod backbone;
mod files;
pub mod model;
mod progress;
pub mod train;
