//! The reader's work: two texts, the answer, and the decisions on it.

use leptos::prelude::*;
use overlap_comparison::{Decision, Kind, Report, Source, Strictness};
use overlap_worker::Backend;
use serde::{Deserialize, Serialize};

use super::{Model, Run, Side, Snapshot, Task};

/// A source as it stands in its box.
#[derive(Clone, Copy, Default)]
pub struct Draft {
    pub name: RwSignal<String>,
    pub text: RwSignal<String>,
    /// The name of the file that is being read into this box.
    pub reading: RwSignal<Option<String>>,
    /// Why the last file could not be read.
    pub problem: RwSignal<Option<String>>,
    pub(super) reader: Task,
}

impl Draft {
    pub(super) fn source(self) -> Source {
        Source::new(self.name.get_untracked(), self.text.get_untracked())
    }

    pub(super) fn set(self, source: Source) {
        self.stop_reading();
        self.name.set(source.name);
        self.text.set(source.text);
    }

    pub fn stop_reading(self) {
        self.reader.cancel();
        self.reading.set(None);
        self.problem.set(None);
    }
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    /// Computed when the site was built.
    Example,
    /// Opened from an exported report.
    File,
    Engine(Backend),
}

/// A finished comparison. It keeps its own copy of the texts, which the boxes may have left behind.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Answer {
    pub report: Report,
    pub strictness: Strictness,
    pub origin: Origin,
}

/// A line that says what just happened.
#[derive(Clone)]
pub struct Notice {
    pub message: String,
    /// The work as it was before.
    pub undo: Option<Snapshot>,
}

/// Every view finds this in its context.
#[derive(Clone, Copy)]
pub struct Work {
    pub model: Model,
    drafts: [Draft; 2],
    pub strictness: RwSignal<Strictness>,
    /// Notifies when it is replaced. A changed decision or name notifies `reviewed`, and so redraws far less.
    pub answer: RwSignal<Option<Answer>>,
    pub reviewed: Trigger,
    /// What an unfinished run has found. It is shown in place of the answer.
    pub partial: RwSignal<Option<Report>>,
    pub run: RwSignal<Run>,
    pub notice: RwSignal<Option<Notice>>,
    /// The browser refused to store the work.
    pub unsaved: RwSignal<bool>,
    /// The last answer at each strictness, oldest first: a finding that comes back gets its decision back.
    pub(super) earlier: StoredValue<Vec<Answer>>,
    pub(super) runner: Task,
}

impl Work {
    pub fn new(model: Model, start: Snapshot) -> Self {
        let work = Self {
            model,
            drafts: Default::default(),
            strictness: RwSignal::default(),
            answer: RwSignal::default(),
            reviewed: Trigger::new(),
            partial: RwSignal::default(),
            run: RwSignal::default(),
            notice: RwSignal::default(),
            unsaved: RwSignal::default(),
            earlier: StoredValue::default(),
            runner: Task::default(),
        };
        work.restore(start);
        work.follow_names();
        work.keep_saved();
        work
    }

    pub fn draft(self, side: Side) -> Draft {
        self.drafts[side as usize]
    }

    /// Looks at the report that is shown, if there is one.
    pub fn with_report<T>(self, look: impl FnOnce(&Report) -> T) -> Option<T> {
        let (partial, answer) = (self.partial.read(), self.answer.read());
        partial.as_ref().or(answer.as_ref().map(|answer| &answer.report)).map(look)
    }

    /// As [`Work::with_report`], and again whenever a decision or a name changes.
    pub fn with_review<T>(self, look: impl FnOnce(&Report) -> T) -> Option<T> {
        self.reviewed.track();
        self.with_report(look)
    }

    /// Whether the answer is for the texts and the setting as they now stand.
    pub fn is_answered(self) -> bool {
        self.answer.read().as_ref().is_some_and(|Answer { report, strictness, .. }| {
            let same = |side: Side| *self.draft(side).text.read() == side.pick(&report.a, &report.b).text;
            *strictness == self.strictness.get() && same(Side::A) && same(Side::B)
        })
    }

    pub fn decide(self, kind: Kind, index: usize, decision: Decision) {
        if let Some(answer) = self.answer.write_untracked().as_mut() {
            answer.report.decide(kind, index, decision);
        }
        self.reviewed.notify();
    }

    pub fn tell(self, message: impl Into<String>) {
        self.notice.set(Some(Notice { message: message.into(), undo: None }));
    }

    /// Puts other work in place of the present work, and offers to undo that if anything would be lost.
    pub fn replace(self, snapshot: Snapshot, message: &str) {
        let before = self.snapshot();
        self.restore(snapshot);
        self.offer_undo(before, message);
    }

    pub(super) fn offer_undo(self, before: Snapshot, message: &str) {
        self.notice.set(before.is_worth_keeping().then(|| Notice { message: message.to_owned(), undo: Some(before) }));
    }

    fn restore(self, snapshot: Snapshot) {
        self.runner.cancel();
        self.run.set(Run::Idle);
        self.partial.set(None);
        self.earlier.set_value(Vec::new());
        self.draft(Side::A).set(snapshot.a);
        self.draft(Side::B).set(snapshot.b);
        self.strictness.set(snapshot.strictness);
        self.answer.set(snapshot.answer);
    }

    /// A new name reaches the answer only while the box still holds the text that was compared.
    fn follow_names(self) {
        Effect::new(move || {
            let mut renamed = false;
            let drafts = self.drafts.map(|draft| (draft.name.read(), draft.text.read_untracked()));
            if let Some(Answer { report, .. }) = self.answer.write_untracked().as_mut() {
                for ((name, text), source) in drafts.iter().zip([&mut report.a, &mut report.b]) {
                    if **name != source.name && **text == source.text {
                        source.name.clone_from(name);
                        renamed = true;
                    }
                }
            }
            if renamed {
                self.reviewed.notify();
            }
        });
    }
}
