//! The main view, from top to bottom: the two texts, the controls, then the answer beside its evidence.

mod controls;
mod evidence;
mod export;
mod findings;
mod inputs;
mod list;
mod notice;
mod review;
mod sources;
mod summary;
mod unmatched;

use leptos::prelude::*;
use leptos::{ev, html};
use overlap_comparison::Kind;
use web_sys::{ScrollIntoViewOptions, ScrollLogicalPosition};

use crate::state::{Example, Side, Work};
use controls::{Controls, ExamplePicker};
use evidence::Spotlight;
use findings::Findings;
use inputs::Inputs;
use list::Printing;
pub use notice::NoticeBar;
use sources::Sources;
use summary::Summary;
use unmatched::Unmatched;

#[component]
pub fn CompareView(examples: Vec<Example>) -> impl IntoView {
    let work: Work = expect_context();
    provide_context(Spotlight::new(work));
    let printing = Printing(RwSignal::new(false));
    provide_context(printing);
    let listeners = [
        window_event_listener(ev::beforeprint, move |_| printing.0.set(true)),
        window_event_listener(ev::afterprint, move |_| printing.0.set(false)),
    ];
    on_cleanup(move || listeners.into_iter().for_each(WindowListenerHandle::remove));

    let summary = NodeRef::<html::Div>::new();
    let find = Callback::new(move |()| {
        work.compare();
        let nearest = ScrollIntoViewOptions::new();
        nearest.set_block(ScrollLogicalPosition::Nearest);
        if let Some(summary) = summary.get_untracked() {
            summary.scroll_into_view_with_scroll_into_view_options(&nearest);
        }
    });
    let has_report = Memo::new(move |_| work.with_report(|_| ()).is_some());

    view! {
        <div class="lead">
            <h1>"What do both accounts say?"</h1>
            <ExamplePicker examples />
        </div>
        <Inputs find />
        <Controls find />
        <div class="result" class:bare=move || !has_report.get()>
            <div class="answer">
                <div node_ref=summary class="summary-anchor" />
                <Summary />
                <Show when=move || has_report.get()>
                    {Kind::ALL.map(|kind| view! { <Findings kind /> })}
                    {Side::BOTH.map(|side| view! { <Unmatched side /> })}
                </Show>
            </div>
            <Show when=move || has_report.get()>
                <Sources />
            </Show>
        </div>
        <NoticeBar />
    }
}

/// A count with its noun, such as "1 word" or "12,500 words".
pub fn count(number: usize, noun: &str) -> String {
    let digits = number.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    format!("{} {noun}{}", groups.join(","), if number == 1 { "" } else { "s" })
}
