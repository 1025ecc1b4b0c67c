//! A walk through the page. Every control stays usable.

use leptos::prelude::*;
use leptos::{ev, html};

use super::stage::element;

/// The id of a part of the page, and what is said about it.
const STOPS: [(&str, &str); 8] = [
    (
        "sentences",
        "Two accounts go in, and only what both say should come out. Type your own sentences here at any time: every picture below is drawn from the model's real work on them.",
    ),
    (
        "figure-tokens",
        "First the text becomes numbers. Each box is a token, and under it is its id. Outlined boxes are pieces of a word too rare to have a token of its own.",
    ),
    (
        "figure-vectors",
        "An id says nothing about meaning, so each word gets an embedding: these 128 bars. Pick a word, and compare its pattern with the two under it.",
    ),
    (
        "figure-attention",
        "Embeddings take in their context through attention. Follow one row across: its strongest square is the token that it draws on most. Try another head.",
    ),
    (
        "figure-operator",
        "The operator marks each word as kept or dropped. A word with no counterpart in the other sentence is usually dropped. Click a dropped word to force it in, and watch the answer above.",
    ),
    (
        "figure-step",
        "The decoder turns kept words into a sentence, one copy at a time. Press Play; then take a less likely word, and see where that path ends.",
    ),
    (
        "figure-drafts",
        "The verifier has the last word. A good draft must follow from A and from B. Look at the whole sentences: each usually follows only from itself.",
    ),
    (
        "figure-test",
        "Now try to fool it. Write a sentence that only one of the two supports, and see whether the model notices. Five exercises follow.",
    ),
];

#[component]
pub fn Tour() -> impl IntoView {
    let stop = RwSignal::new(None::<usize>);
    let (start, next) = (NodeRef::<html::Button>::new(), NodeRef::<html::Button>::new());
    Effect::new(move || {
        let Some(id) = stop.get().map(|stop| STOPS[stop].0) else { return };
        let mark = move |on| element(id).map(|part| part.toggle_attribute_with_force("data-toured", on));
        mark(true);
        element(id).inspect(|part| part.scroll_into_view());
        on_cleanup(move || drop(mark(false)));
    });
    let go = move |to: Option<usize>| {
        let to = to.filter(|&to| to < STOPS.len());
        stop.set(to);
        request_animation_frame(move || {
            drop(to.map_or(start, |_| next).try_get_untracked().flatten().map(|it| it.focus()))
        });
    };
    let index = move || stop.get().unwrap_or_default();
    let listener = window_event_listener(ev::keydown, move |event| {
        if event.key() == "Escape" && stop.get_untracked().is_some() {
            go(None);
        }
    });
    on_cleanup(move || listener.remove());
    view! {
        <button class="primary" node_ref=start on:click=move |_| go(Some(0))>"Take the tour"</button>
        <section class="tour" aria-label="Tour" hidden=move || stop.get().is_none()>
            <p aria-live="polite">
                <b>{move || format!("{} of {}. ", index() + 1, STOPS.len())}</b>
                {move || STOPS[index()].1}
            </p>
            <div class="row">
                <button class="quiet" on:click=move |_| go(None)>"End the tour"</button>
                <button disabled=move || index() == 0 on:click=move |_| go(untrack(index).checked_sub(1))>"Back"</button>
                <button class="primary" node_ref=next on:click=move |_| go(Some(untrack(index) + 1))>
                    {move || if index() + 1 < STOPS.len() { "Next" } else { "Finish" }}
                </button>
            </div>
        </section>
    }
}
