//! What two accounts share and dispute, free of any model: the engine's result, a reader's decisions on it, and its
//! exports.

mod decision;
mod export;
pub mod marks;
mod report;
mod result;
mod saved;
pub mod wording;

pub use decision::{Decision, Decisions, Kind};
pub use report::{Finding, Report, Source};
pub use result::{Agreement, Comparison, Conflict, Coverage, FORMAT_VERSION, Span, Statement, Strictness, Unmatched};
pub use saved::{LoadError, REPORT_VERSION};
