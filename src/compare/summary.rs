//! The answer itself, with what the reader must know before trusting it.

use leptos::prelude::*;
use overlap_comparison::{Report, wording};
use overlap_worker::Backend;

use super::count;
use super::export::Exports;
use crate::state::{Origin, Run, Side, Work};

/// What the summary on the page stands for.
#[derive(Clone, Copy, PartialEq)]
enum State {
    Empty,
    Working,
    Cancelled,
    Failed,
    /// The answer to texts that have since changed.
    Stale,
    Done,
}

impl State {
    fn of(work: Work) -> Self {
        match *work.run.read() {
            Run::Working(_) => Self::Working,
            Run::Cancelled => Self::Cancelled,
            Run::Failed(_) => Self::Failed,
            Run::Idle if work.is_answered() => Self::Done,
            Run::Idle if work.answer.read().is_some() => Self::Stale,
            Run::Idle => Self::Empty,
        }
    }

    fn id(self) -> &'static str {
        match self {
            Self::Empty => "empty",
            Self::Working => "working",
            Self::Cancelled => "cancelled",
            Self::Failed => "failed",
            Self::Stale => "stale",
            Self::Done => "done",
        }
    }
}

#[component]
pub fn Summary() -> impl IntoView {
    let work: Work = expect_context();
    let state = Memo::new(move |_| State::of(work));
    let text = Memo::new(move |_| work.with_review(Report::summary).unwrap_or_default());
    let origin = Memo::new(move |_| work.answer.read().as_ref().map(|answer| answer.origin));
    let is_final = Memo::new(move |_| origin.read().is_some() && work.partial.read().is_none());
    let backend = move || if let Some(Origin::Engine(backend)) = origin.get() { backend } else { Backend::Cpu }.id();

    let status = move || match state.get() {
        State::Working if is_final.get() && !work.is_answered() => "Comparing. Below is the previous result.".into(),
        State::Working => "Comparing. Findings appear as they are made.".to_owned(),
        State::Cancelled if work.partial.read().is_some() => "Cancelled. These findings are incomplete.".to_owned(),
        State::Cancelled | State::Failed if is_final.get() => "Below is the previous result.".to_owned(),
        State::Cancelled => "Cancelled.".to_owned(),
        State::Stale => "The texts or the setting have changed since this result. Compare again to update it.".into(),
        State::Empty | State::Failed => String::new(),
        State::Done => match origin.get() {
            Some(Origin::Example) => "Example with fictional texts, computed when this site was built.".to_owned(),
            Some(Origin::File) => "Opened from a saved report.".to_owned(),
            _ => work.with_report(tally).unwrap_or_default(),
        },
    };
    let failure = move || {
        let Run::Failed(message) = work.run.get() else { return None };
        Some(view! { <p class="warning">{message}</p> })
    };
    let instead = move || {
        let words = match state.get() {
            State::Empty => {
                "Give Overlap two accounts of one thing. It writes what both say, shows where they say it, \
                and flags what they dispute."
                    .to_owned()
            }
            _ if is_final.get() && text.read().is_empty() => work.with_review(why_empty)?,
            _ => return None,
        };
        Some(view! { <p class="instead">{words}</p> })
    };

    view! {
        <div role="alert">{failure}</div>
        <section class="summary" aria-labelledby="summary-title" data-state=move || state.get().id()>
            <div class="section-head">
                <h2 id="summary-title">"Both say"</h2>
                <p class="status" role="status">{status}</p>
            </div>
            <p
                class="summary-text"
                data-testid="summary"
                data-state=move || state.get().id()
                data-backend=backend
                tabindex=move || (!text.read().is_empty()).then_some("0")
            >
                {text}
            </p>
            {instead}
            <Show when=move || is_final.get()>
                <div class="coverage">{Side::BOTH.map(|side| view! { <Coverage side /> })}</div>
                <Exports />
            </Show>
        </section>
    }
}

/// How much of one text the other also says.
#[component]
fn Coverage(side: Side) -> impl IntoView {
    let work: Work = expect_context();
    let percent = move || {
        let share = work.with_report(|report| side.pick(report.comparison.coverage.a, report.comparison.coverage.b));
        format!("{}%", wording::percent(share.unwrap_or_default()))
    };
    view! {
        <div>
            <p><b>{percent}</b>" of "<span class="source-name">{super::evidence::name(work, side)}</span>" is shared"</p>
            <div class="bar"><div style:width=percent /></div>
        </div>
    }
}

fn tally(report: &Report) -> String {
    let (statements, disputes) = (report.comparison.statements.len(), report.comparison.conflicts.len());
    format!("{} and {} found.", count(statements, "statement"), count(disputes, "dispute"))
}

fn why_empty(report: &Report) -> String {
    match (report.a.text.trim().is_empty(), report.b.text.trim().is_empty()) {
        (true, true) => "Both texts are empty, so nothing is shared.".to_owned(),
        (true, false) => "Text A is empty, so nothing is shared.".to_owned(),
        (false, true) => "Text B is empty, so nothing is shared.".to_owned(),
        (false, false) => report.why_no_summary().to_owned(),
    }
}
