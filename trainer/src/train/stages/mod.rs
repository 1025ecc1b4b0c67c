//! One file for each trained part of the model. Each stage learns from what the earlier ones really produce.

mod links;
mod meaning;
mod operator;
mod parser;
mod pronouns;
mod verifier;

use anyhow::Result;
use overlap_engine::weights::Writer;

use super::session::Session;

#[derive(Clone, Copy, Debug, Eq, PartialEq, clap::ValueEnum)]
pub enum Stage {
    Parser,
    Meaning,
    Pronouns,
    Links,
    Operator,
    Verifier,
}

impl Stage {
    /// This stage's weights, trained afresh, or `None` if the data holds nothing for it.
    pub fn train(self, session: &Session) -> Result<Option<Writer>> {
        match self {
            Self::Parser => parser::train(session),
            Self::Meaning => meaning::train(session),
            Self::Pronouns => pronouns::train(session),
            Self::Links => links::train(session),
            Self::Operator => operator::train(session),
            Self::Verifier => verifier::train(session),
        }
    }
}
