//! The saved form of a [`Report`]: versioned JSON, checked when it is read.

use std::fmt;

use serde::Deserialize;

use crate::{FORMAT_VERSION, Kind, Report, Source, Span};

/// The version of the JSON form of a [`Report`].
pub const REPORT_VERSION: u32 = 1;

/// Why a saved report cannot be opened. `Display` gives the message for users.
#[derive(Debug)]
pub enum LoadError {
    /// Not JSON, or not of a report's shape.
    Malformed(serde_json::Error),
    /// Written in a format that this release does not know.
    Version(u32),
    /// A passage is not the text that its source has at that place.
    Passage { source: String, start: usize, end: usize },
    /// The decisions and the findings differ in number.
    Decisions,
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Malformed(error) => {
                let (line, column) = (error.line(), error.column());
                write!(f, "This is not a saved Overlap report, or it is damaged (line {line}, column {column}).")
            }
            Self::Version(version) => {
                write!(f, "This report is in format {version}, which this release cannot read. Update Overlap.")
            }
            Self::Passage { source, start, end } => write!(
                f,
                "This report was changed after it was saved: the passage at bytes {start} to {end} does not match \
                 {source:?}. Compare the texts again."
            ),
            Self::Decisions => f.write_str(
                "This report was changed after it was saved: its decisions do not match its findings. Compare the \
                 texts again.",
            ),
        }
    }
}

impl std::error::Error for LoadError {}

impl Report {
    /// The whole report, texts and decisions included, as [`Report::from_json`] reads it.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a report has only string keys") + "\n"
    }

    /// Opens a saved report. Every span of the result is its source's own text, and safe to slice by.
    pub fn from_json(json: &str) -> Result<Self, LoadError> {
        #[derive(Deserialize)]
        struct Header {
            version: u32,
        }

        // The version is read first, since another version may have another shape.
        let Header { version } = serde_json::from_str(json).map_err(LoadError::Malformed)?;
        if version != REPORT_VERSION {
            return Err(LoadError::Version(version));
        }
        let report: Self = serde_json::from_str(json).map_err(LoadError::Malformed)?;
        if report.comparison.version != FORMAT_VERSION {
            return Err(LoadError::Version(report.comparison.version));
        }
        report.check()?;
        Ok(report)
    }

    fn check(&self) -> Result<(), LoadError> {
        for kind in Kind::ALL {
            let findings = self.findings(kind);
            if findings.len() != self.decisions.of(kind).len() {
                return Err(LoadError::Decisions);
            }
            for finding in findings {
                check_span(finding.a, &self.a)?;
                check_span(finding.b, &self.b)?;
            }
        }
        let sides = [(&self.comparison.only_a, &self.a, &self.b), (&self.comparison.only_b, &self.b, &self.a)];
        for (unmatched, own, other) in sides {
            for item in unmatched {
                check_span(&item.passage, own)?;
                item.nearest.iter().try_for_each(|nearest| check_span(nearest, other))?;
            }
        }
        Ok(())
    }
}

fn check_span(span: &Span, source: &Source) -> Result<(), LoadError> {
    let Span { start, end, ref text, ref marks } = *span;
    let marks_fit =
        marks.iter().all(|mark| start <= mark.start && mark.end <= end && source.text.get(mark.clone()).is_some());
    if marks_fit && source.text.get(start..end) == Some(text) {
        Ok(())
    } else {
        Err(LoadError::Passage { source: source.name.clone(), start, end })
    }
}
