//! The passages behind a finding: quoted in place, and lit in the sources.

use std::ops::Range;

use leptos::prelude::*;
use overlap_comparison::Span;
use overlap_comparison::marks::{self, Role};

use crate::state::{Side, Work};

/// A byte range in each source.
pub type Places = [Option<Range<usize>>; 2];

/// The passages of the finding that was last pointed at or focused.
#[derive(Clone, Copy)]
pub struct Spotlight(pub RwSignal<Places>);

impl Spotlight {
    pub fn new(work: Work) -> Self {
        let places = RwSignal::new(Places::default());
        Effect::new(move || {
            work.with_report(|_| ());
            places.set(Places::default());
        });
        Self(places)
    }
}

/// An item of a list, which lights its passages when it is pointed at or holds the focus.
#[component]
pub fn Item(places: Places, #[prop(into)] state: Signal<&'static str>, children: Children) -> impl IntoView {
    let Spotlight(lit) = expect_context();
    let places = StoredValue::new(places);
    let is_lit = move || *lit.read() == *places.read_value();
    let light = move || {
        if !untrack(is_lit) {
            lit.set(places.get_value());
        }
    };
    view! {
        <li data-decision=state class:lit=is_lit on:pointerenter=move |_| light() on:focusin=move |_| light()>
            {children()}
        </li>
    }
}

/// A passage word for word, under the name of its source.
#[component]
pub fn Quote(side: Side, span: Span, role: Role, #[prop(optional)] prefix: &'static str) -> impl IntoView {
    let pieces = marks::within(&span, role).into_iter().map(|piece| {
        let text = span.text.get(piece.range).unwrap_or_default().to_owned();
        match piece.role {
            Role::Shared | Role::Disputed => view! { <mark class=piece.role.id()>{text}</mark> }.into_any(),
            Role::Plain | Role::Alone => text.into_any(),
        }
    });
    view! {
        <figure>
            <figcaption>{prefix}<SourceName side /></figcaption>
            <blockquote>{pieces.collect_view()}</blockquote>
        </figure>
    }
}

#[component]
pub fn SourceName(side: Side) -> impl IntoView {
    view! { <span class="source-name" data-side=side.letter()>{name(expect_context(), side)}</span> }
}

/// What the shown report calls a source.
pub fn name(work: Work, side: Side) -> impl Fn() -> Option<String> + Copy {
    move || work.with_review(|report| report.names()[side as usize].to_owned())
}
