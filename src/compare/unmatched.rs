//! What was found in one text only.

use leptos::prelude::*;
use overlap_comparison::Report;
use overlap_comparison::marks::Role;
use overlap_comparison::wording::UNMATCHED_CAVEAT;

use super::evidence::{Item, Places, Quote, name};
use super::list::ListSection;
use crate::state::{Side, Work};

pub fn unmatched(report: &Report, side: Side) -> &[overlap_comparison::Unmatched] {
    side.pick(&report.comparison.only_a, &report.comparison.only_b)
}

#[component]
pub fn Unmatched(side: Side) -> impl IntoView {
    let work: Work = expect_context();
    // An unfinished run has not yet looked for every match.
    let length = Memo::new(move |_| {
        let length = work.with_report(|report| unmatched(report, side).len());
        length.filter(|_| work.partial.read().is_none()).unwrap_or_default()
    });
    let item = Callback::new(move |index: usize| {
        let found = work.with_report(|report| unmatched(report, side).get(index).cloned())??;
        let mut places = Places::default();
        places[side as usize] = Some(found.passage.start..found.passage.end);
        places[side.other() as usize] = found.nearest.as_ref().map(|span| span.start..span.end);
        let nearest = found.nearest.map(|span| {
            view! { <Quote side=side.other() span role=Role::Plain prefix="Closest in " /> }
        });
        let item = view! {
            <Item places state="Unreviewed">
                <details>
                    <summary class="wording">{found.passage.text}</summary>
                    <div class="quotes">{nearest}</div>
                </details>
            </Item>
        };
        Some(item.into_any())
    });
    let title = view! { "Found only in " {name(work, side)} }.into_any();
    view! { <ListSection class="unmatched" title hint=UNMATCHED_CAVEAT length item /> }
}
