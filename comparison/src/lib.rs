//! What two accounts share and dispute: the engine's result, free of any model.

mod result;

pub use result::{Agreement, Comparison, Conflict, Coverage, FORMAT_VERSION, Span, Statement, Strictness, Unmatched};
