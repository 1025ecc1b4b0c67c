//! What a reader decided about each finding.

use serde::{Deserialize, Serialize};

/// The lists of a [`Comparison`](crate::Comparison) whose items can be reviewed.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub enum Kind {
    Statement,
    Passage,
    Conflict,
}

impl Kind {
    /// Every kind, in the order in which they are shown.
    pub const ALL: [Self; 3] = [Self::Statement, Self::Passage, Self::Conflict];
}

/// A reader's verdict on one finding.
#[derive(Clone, Debug, Default, Deserialize, Eq, PartialEq, Serialize)]
#[serde(rename_all = "lowercase", tag = "state", content = "text")]
pub enum Decision {
    #[default]
    Unreviewed,
    Confirmed,
    Rejected,
    /// The reader's own words: they replace a statement, state what two passages share, or describe a conflict.
    Edited(String),
}

impl Decision {
    /// The name that users see.
    pub fn label(&self) -> &'static str {
        match self {
            Self::Unreviewed => "Unreviewed",
            Self::Confirmed => "Confirmed",
            Self::Rejected => "Rejected",
            Self::Edited(_) => "Edited",
        }
    }
}

/// One decision for each item of the comparison's list of the same name.
#[derive(Clone, Debug, Deserialize, Eq, PartialEq, Serialize)]
pub struct Decisions {
    pub statements: Vec<Decision>,
    pub passages: Vec<Decision>,
    pub conflicts: Vec<Decision>,
}

impl Decisions {
    pub(crate) fn of(&self, kind: Kind) -> &[Decision] {
        match kind {
            Kind::Statement => &self.statements,
            Kind::Passage => &self.passages,
            Kind::Conflict => &self.conflicts,
        }
    }

    pub(crate) fn of_mut(&mut self, kind: Kind) -> &mut [Decision] {
        match kind {
            Kind::Statement => &mut self.statements,
            Kind::Passage => &mut self.passages,
            Kind::Conflict => &mut self.conflicts,
        }
    }
}
