//! The readers from outside, as one test program so that they are linked once.

mod common;
mod formats;
mod pdf_layout;
mod refusals;
