//! The lists that can be reviewed: statements, other matching passages, and disputes.

use leptos::prelude::*;
use overlap_comparison::marks::Role;
use overlap_comparison::{Finding, Kind, wording};

use super::evidence::{Item, Quote};
use super::list::{ListSection, Printing};
use super::review::Review;
use crate::explain;
use crate::state::{Side, Work};

/// The short name that ties a finding to its passages in the sources.
pub fn tag(kind: Kind, index: usize) -> String {
    let letter = match kind {
        Kind::Statement => "",
        Kind::Passage => "M",
        Kind::Conflict => "D",
    };
    format!("{letter}{}", index + 1)
}

pub fn role(kind: Kind) -> Role {
    if kind == Kind::Conflict { Role::Disputed } else { Role::Shared }
}

#[component]
pub fn Findings(kind: Kind) -> impl IntoView {
    let work: Work = expect_context();
    let (class, hint) = match kind {
        Kind::Statement => ("statements", "Open one to read both passages."),
        Kind::Passage => ("matches", "These agree at least in part, but no clean sentence could be written."),
        Kind::Conflict => ("disputes", "These speak of the same thing and disagree."),
    };
    let length = Memo::new(move |_| work.with_report(|report| report.findings(kind).len()).unwrap_or_default());
    let item = Callback::new(move |index| {
        work.with_report(|report| report.finding(kind, index).map(|finding| card(kind, index, finding))).flatten()
    });
    view! { <ListSection class title=wording::heading(kind).into_any() hint length item /> }
}

fn card(kind: Kind, index: usize, finding: Finding) -> AnyView {
    let Printing(printing) = expect_context();
    let decision = reviewed(kind, index, |finding| finding.decision.clone());
    let wording = reviewed(kind, index, |finding| finding.wording().map(str::to_owned));
    let notes = reviewed(kind, index, wording::notes);
    let state = Signal::derive(move || decision.read().label());
    let places = [finding.a, finding.b].map(|span| Some(span.start..span.end));
    let spans = Side::BOTH.map(|side| (side, side.pick(finding.a, finding.b).clone()));
    let strictness = expect_context::<Work>().strictness.get_untracked();
    let how = explain::link([&finding.a.text, &finding.b.text], finding.written, strictness);
    let quotes = move || {
        let quotes = spans.map(|(side, span)| view! { <Quote side span role=role(kind) /> });
        view! { <div class="quotes">{quotes}</div> }
    };

    view! {
        <Item places state>
            <span class="tag">{tag(kind, index)}</span>
            {if kind == Kind::Statement {
                view! {
                    <details prop:open=printing>
                        <summary class="wording">{wording}</summary>
                        {quotes()}
                    </details>
                }
                    .into_any()
            } else {
                let own_words = move || wording.get().map(|words| view! { <p class="wording">{words}</p> });
                view! { <div>{own_words} {quotes()}</div> }.into_any()
            }}
            {move || notes.get().into_iter().map(|note| view! { <p class="note">{note}</p> }).collect_view()}
            <Review kind index decision wording how />
        </Item>
    }
    .into_any()
}

/// A part of a finding that changes with the reader's decision.
fn reviewed<T>(kind: Kind, index: usize, part: fn(&Finding) -> T) -> Signal<T>
where
    T: Default + PartialEq + Send + Sync + 'static,
{
    let work: Work = expect_context();
    let look = move || work.with_review(|report| report.finding(kind, index).as_ref().map(part)).flatten();
    Memo::new(move |_| look().unwrap_or_default()).into()
}
