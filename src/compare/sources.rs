//! Both sources in full, with every finding marked.

use std::collections::BTreeMap;
use std::ops::Range;

use leptos::html;
use leptos::prelude::*;
use overlap_comparison::marks::{self, Piece, Role};
use overlap_comparison::{Decision, Kind, Report};
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

use super::evidence::{SourceName, Spotlight};
use super::findings::{role, tag};
use super::unmatched::unmatched;
use crate::state::{Side, Work};

#[component]
pub fn Sources() -> impl IntoView {
    view! {
        <section class="sources" aria-labelledby="sources-title">
            <div class="section-head">
                <h2 id="sources-title">"Sources"</h2>
                <p class="legend">
                    <mark class="shared">"shared"</mark>
                    <mark class="disputed">"disputed"</mark>
                    <span class="alone">"only here"</span>
                </p>
            </div>
            {Side::BOTH.map(|side| view! { <MarkedSource side /> })}
        </section>
    }
}

/// A source, ready to draw.
#[derive(Default, PartialEq)]
struct Marked {
    text: String,
    pieces: Vec<Piece>,
    /// The findings whose passage ends at each byte.
    tags: BTreeMap<usize, Vec<String>>,
}

impl Marked {
    fn new(report: &Report, side: Side, is_finished: bool) -> Self {
        let alone = unmatched(report, side).iter().filter(|_| is_finished);
        let mut passages: Vec<_> = alone.map(|item| (&item.passage, Role::Alone)).collect();
        let mut tags = BTreeMap::<_, Vec<_>>::new();
        for kind in Kind::ALL {
            for (index, finding) in report.findings(kind).iter().enumerate() {
                let span = side.pick(finding.a, finding.b);
                if *finding.decision == Decision::Rejected {
                    passages.push((span, Role::Plain));
                } else {
                    passages.push((span, role(kind)));
                    tags.entry(span.end).or_default().push(tag(kind, index));
                }
            }
        }
        let text = side.pick(&report.a, &report.b).text.clone();
        Self { pieces: marks::cut(0..text.len(), &passages), text, tags }
    }

    /// One element a piece, in order, so that a piece's index finds its element.
    fn draw(&self, into: &HtmlElement) -> Result<(), wasm_bindgen::JsValue> {
        let document = document();
        into.set_text_content(None);
        for Piece { range, role } in &self.pieces {
            let element = document.create_element(if *role >= Role::Shared { "mark" } else { "span" })?;
            element.set_class_name(role.id());
            element.set_text_content(self.text.get(range.clone()));
            if let Some(tags) = self.tags.get(&range.end) {
                element.set_attribute("data-tag", &tags.join(" "))?;
            }
            into.append_child(&element)?;
        }
        Ok(())
    }
}

/// Drawn by hand: a long text has tens of thousands of pieces, and lighting a few must not visit the rest.
#[component]
fn MarkedSource(side: Side) -> impl IntoView {
    let work: Work = expect_context();
    let Spotlight(lit) = expect_context();
    let pane = NodeRef::<html::Div>::new();
    let marked = Memo::new(move |_| {
        work.with_review(|report| Marked::new(report, side, work.partial.read().is_none())).unwrap_or_default()
    });
    let drawn = Trigger::new();
    Effect::new(move || {
        if let Some(pane) = pane.get() {
            marked.read().draw(&pane).expect("the elements are plain ones");
            drawn.notify();
        }
    });
    Effect::new(move |before: Option<Range<usize>>| {
        drawn.track();
        let pieces = lit.read()[side as usize].as_ref().map(|bytes| marks::covering(&marked.read().pieces, bytes));
        let now = pieces.unwrap_or_default();
        if let Some(pane) = pane.get_untracked() {
            light(&pane, before.unwrap_or_default(), now.clone());
        }
        now
    });
    view! {
        <div class="source">
            <h3><SourceName side /></h3>
            <div node_ref=pane class="source-text" tabindex="0" data-testid=format!("source-{}", side.letter()) />
        </div>
    }
}

/// Moves the light from one run of pieces to another, and scrolls the pane, not the page, to show it.
fn light(pane: &HtmlElement, before: Range<usize>, now: Range<usize>) {
    let children = pane.children();
    let element = |index: usize| children.item(index as u32).map(JsCast::unchecked_into::<HtmlElement>);
    for (indices, is_lit) in [(before, false), (now.clone(), true)] {
        for piece in indices.filter_map(element) {
            piece.class_list().toggle_with_force("lit", is_lit).ok();
        }
    }
    if let (Some(first), Some(last)) = (now.clone().next().and_then(element), now.last().and_then(element)) {
        let (top, bottom) = (first.offset_top(), last.offset_top() + last.offset_height());
        let margin = (pane.client_height() - (bottom - top)).max(0) / 4;
        pane.set_scroll_top(top - margin);
    }
}
