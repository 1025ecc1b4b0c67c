//! A comparison together with its sources and a reader's decisions: the unit that is saved and exported.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use crate::{Comparison, Decision, Decisions, Kind, REPORT_VERSION, Span};

/// One of the two compared texts.
#[derive(Clone, Debug, Deserialize, Eq, PartialEq, Serialize)]
pub struct Source {
    pub name: String,
    /// The text that the comparison's spans index.
    pub text: String,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into() }
    }
}

/// A piece of work, complete in itself.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Report {
    /// [`REPORT_VERSION`] at the time of writing.
    pub version: u32,
    pub a: Source,
    pub b: Source,
    pub comparison: Comparison,
    pub decisions: Decisions,
}

/// A statement, passage or conflict, seen with its decision.
#[derive(Clone, Copy, Debug)]
pub struct Finding<'r> {
    /// The sentence that the model wrote. Only a statement has one.
    pub written: Option<&'r str>,
    pub a: &'r Span,
    pub b: &'r Span,
    /// See [`Agreement::verbatim`](crate::Agreement::verbatim).
    pub verbatim: bool,
    pub decision: &'r Decision,
}

impl<'r> Finding<'r> {
    /// The reader's words if there are any, else the model's.
    pub fn wording(&self) -> Option<&'r str> {
        match self.decision {
            Decision::Edited(text) => Some(text.trim()).filter(|text| !text.is_empty()),
            _ => self.written,
        }
    }

    /// What was judged, wherever in the texts it stands.
    fn identity(&self) -> (Option<&'r str>, &'r str, &'r str) {
        (self.written, &self.a.text, &self.b.text)
    }
}

impl Report {
    /// A report in which nothing has been reviewed yet.
    pub fn new(a: Source, b: Source, comparison: Comparison) -> Self {
        let decisions = Decisions {
            statements: vec![Decision::Unreviewed; comparison.statements.len()],
            passages: vec![Decision::Unreviewed; comparison.passages.len()],
            conflicts: vec![Decision::Unreviewed; comparison.conflicts.len()],
        };
        Self { version: REPORT_VERSION, a, b, comparison, decisions }
    }

    /// The decision on item `index` of a list; unreviewed if there is no such item.
    pub fn decision(&self, kind: Kind, index: usize) -> &Decision {
        self.decisions.of(kind).get(index).unwrap_or(&Decision::Unreviewed)
    }

    /// Records a decision. Does nothing if there is no such item.
    pub fn decide(&mut self, kind: Kind, index: usize, decision: Decision) {
        if let Some(slot) = self.decisions.of_mut(kind).get_mut(index) {
            *slot = decision;
        }
    }

    /// The items of one list, in order, rejected ones included.
    pub fn findings(&self, kind: Kind) -> Vec<Finding<'_>> {
        (0..).map_while(|index| self.finding(kind, index)).collect()
    }

    /// Item `index` of one list.
    pub fn finding(&self, kind: Kind, index: usize) -> Option<Finding<'_>> {
        let Comparison { statements, passages, conflicts, .. } = &self.comparison;
        let (written, a, b, verbatim) = match kind {
            Kind::Statement => statements
                .get(index)
                .map(|item| (Some(item.text.as_str()), &item.evidence.a, &item.evidence.b, item.evidence.verbatim)),
            Kind::Passage => passages.get(index).map(|item| (None, &item.a, &item.b, item.verbatim)),
            Kind::Conflict => conflicts.get(index).map(|item| (None, &item.a, &item.b, false)),
        }?;
        Some(Finding { written, a, b, verbatim, decision: self.decision(kind, index) })
    }

    /// Takes over the decisions of an earlier report on every finding whose wording and passages are unchanged, so
    /// that comparing again loses no review.
    pub fn keep_decisions(&mut self, earlier: &Self) {
        for kind in Kind::ALL {
            let known: HashMap<_, _> =
                earlier.findings(kind).iter().map(|old| (old.identity(), old.decision)).collect();
            let kept: Vec<_> = self.findings(kind).iter().map(|new| known.get(&new.identity()).copied()).collect();
            for (index, decision) in kept.into_iter().enumerate() {
                if let Some(decision) = decision {
                    self.decide(kind, index, decision.clone());
                }
            }
        }
    }

    /// What both texts say, after review: the statements as edited, less the rejected ones, then the sentences that
    /// the reader wrote for matching passages.
    pub fn summary(&self) -> String {
        let agreed = [Kind::Statement, Kind::Passage].into_iter().flat_map(|kind| self.findings(kind));
        let standing = agreed.filter(|finding| *finding.decision != Decision::Rejected);
        standing.filter_map(|finding| finding.wording()).collect::<Vec<_>>().join(" ")
    }
}
