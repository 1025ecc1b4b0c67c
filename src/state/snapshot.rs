//! The work as one value, and how it outlasts a reload.
//!
//! It is stored twice. Session storage is written at once and belongs to one tab, so two tabs each reload their own
//! work. A cache holds work of any size, and outlasts the tab.

use std::time::Duration;

use leptos::ev;
use leptos::prelude::*;
use overlap_comparison::{Report, Source, Strictness};
use overlap_worker::{asset, open_cache};
use serde::{Deserialize, Serialize};
use web_sys::{Response, Storage};

use super::{Answer, Origin, Side, Work};
use crate::browser::text_of;

const VERSION: u32 = 1;
const CACHE: &str = "overlap-work";
const SAVE_AFTER: Duration = Duration::from_millis(400);

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Snapshot {
    version: u32,
    pub a: Source,
    pub b: Source,
    pub strictness: Strictness,
    pub answer: Option<Answer>,
}

impl Default for Snapshot {
    fn default() -> Self {
        let blank = Source::new("", "");
        Self { version: VERSION, a: blank.clone(), b: blank, strictness: Strictness::default(), answer: None }
    }
}

impl From<Answer> for Snapshot {
    fn from(answer: Answer) -> Self {
        let (a, b) = (answer.report.a.clone(), answer.report.b.clone());
        Self { version: VERSION, a, b, strictness: answer.strictness, answer: Some(answer) }
    }
}

impl Snapshot {
    /// The work of this tab before it was reloaded, or else of the last visit.
    pub async fn load() -> Option<Self> {
        let json = match session().and_then(|session| session.get_item(&key()).ok()?) {
            Some(json) => json,
            None => text_of(open_cache(CACHE).await?.match_with_str(&key()).await.ok()?).await?,
        };
        serde_json::from_str(&json).ok().filter(|saved: &Self| saved.version == VERSION)
    }

    /// False for empty boxes, and for an example that nobody has touched.
    pub fn is_worth_keeping(&self) -> bool {
        match &self.answer {
            Some(Answer { report, origin: Origin::Example, .. }) => {
                let fresh = Report::new(self.a.clone(), self.b.clone(), report.comparison.clone());
                *report != fresh
            }
            Some(_) => true,
            None => [&self.a, &self.b].iter().any(|source| !source.text.is_empty() || !source.name.is_empty()),
        }
    }
}

impl Work {
    pub(super) fn snapshot(self) -> Snapshot {
        let [a, b] = Side::BOTH.map(|side| self.draft(side).source());
        let (strictness, answer) = (self.strictness.get_untracked(), self.answer.get_untracked());
        Snapshot { version: VERSION, a, b, strictness, answer }
    }

    /// Empties the page, and removes the stored work at once.
    pub fn clear(self) {
        self.replace(Snapshot::default(), "Cleared from this device.");
        self.save();
    }

    pub(super) fn keep_saved(self) {
        let pending = StoredValue::new(None::<TimeoutHandle>);
        let save_pending = move || {
            if let Some(timer) = pending.try_update_value(Option::take).flatten() {
                timer.clear();
                self.save();
            }
        };
        Effect::new(move |last: Option<()>| {
            for draft in Side::BOTH.map(|side| self.draft(side)) {
                draft.name.track();
                draft.text.track();
            }
            self.strictness.track();
            self.answer.track();
            self.reviewed.track();
            if last.is_some() && pending.read_value().is_none() {
                pending.set_value(set_timeout_with_handle(save_pending, SAVE_AFTER).ok());
            }
        });
        window_event_listener(ev::pagehide, move |_| save_pending());
    }

    fn save(self) {
        let snapshot = self.snapshot();
        let json = snapshot.is_worth_keeping().then(|| serde_json::to_string(&snapshot).expect("plain data"));
        let in_session = session().is_some_and(|session| {
            // Removed first, so that work too large for the session does not come back as an older state.
            session.remove_item(&key()).is_ok()
                && json.as_ref().is_none_or(|json| session.set_item(&key(), json).is_ok())
        });
        leptos::task::spawn_local(async move {
            let in_cache = save_in_cache(json.as_deref()).await.is_some();
            self.unsaved.set(json.is_some() && !in_session && !in_cache);
        });
    }
}

async fn save_in_cache(json: Option<&str>) -> Option<()> {
    let cache = open_cache(CACHE).await?;
    let done = match json {
        Some(_) => cache.put_with_str(&key(), &Response::new_with_opt_str(json).ok()?),
        None => cache.delete_with_str(&key()),
    };
    done.await.ok().map(drop)
}

/// An address in the site's own folder, so that two sites on one host keep their work apart.
fn key() -> String {
    asset("../work.json")
}

fn session() -> Option<Storage> {
    window().session_storage().ok()?
}
