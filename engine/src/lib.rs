//! Finds what two accounts of one thing both say, and where they disagree. It does no I/O, and runs natively and in
//! WebAssembly.
//!
//! The modules follow a text's path: [`text`], [`encoder`], [`align`], [`operator`], [`decoder`], [`verifier`].
//! `overlap export DIR` writes the two weight files that a [`Model`] needs.
//!
//! ```no_run
//! use overlap_engine::{Comparer, Cpu, Model, Strictness};
//!
//! let backbone = std::fs::read("model/backbone.safetensors")?;
//! let model = Model::load(Cpu::new(), &backbone, &std::fs::read("model/default.safetensors")?)?;
//! let (a, b) = ("A fire destroyed the mill on Tuesday.", "A fire destroyed the mill, police said.");
//! let comparison = pollster::block_on(Comparer::default().compare(&model, a, b, Strictness::Balanced, |_| ()))?;
//! println!("{}", comparison.summary);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod align;
pub mod backend;
mod compare;
pub mod decoder;
pub mod encoder;
mod error;
pub mod layers;
pub mod matrix;
mod model;
pub mod operator;
pub mod text;
pub mod trace;
#[cfg(feature = "train")]
pub mod train;
pub mod verifier;
pub mod weights;

pub use overlap_comparison::{Comparison, Strictness};

pub use self::backend::cpu::Cpu;
pub use self::compare::{Comparer, Crew, Done, Job, Progress};
pub use self::error::{Error, Result};
pub use self::matrix::Matrix;
pub use self::model::{Model, View};
