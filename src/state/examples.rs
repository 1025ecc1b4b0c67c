//! The examples, which the engine compared when the site was built.

use leptos::prelude::*;
use overlap_comparison::{Comparison, Report, Source, Strictness};
use overlap_worker::asset;
use serde::Deserialize;

use super::{Answer, Origin, Snapshot};
use crate::browser::text_of;

#[derive(Clone, Deserialize)]
pub struct Example {
    pub title: String,
    pub a: Source,
    pub b: Source,
    comparison: Comparison,
}

impl Example {
    /// None if they cannot be fetched: the page works without them.
    pub async fn fetch_all() -> Vec<Self> {
        let response = window().fetch_with_str(&asset("examples.json")).await.unwrap_or_default();
        text_of(response).await.and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default()
    }

    pub fn snapshot(&self) -> Snapshot {
        let report = Report::new(self.a.clone(), self.b.clone(), self.comparison.clone());
        Answer { report, strictness: Strictness::default(), origin: Origin::Example }.into()
    }
}
