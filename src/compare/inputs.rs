//! The two boxes into which texts are typed, pasted, opened or dropped.

use leptos::ev::{self, DragEvent, KeyboardEvent};
use leptos::html;
use leptos::prelude::*;

use super::count;
use crate::state::{Draft, Side, Work};

#[component]
pub fn Inputs(find: Callback<()>) -> impl IntoView {
    let work: Work = expect_context();
    // A file that misses the boxes would otherwise replace the page.
    let listeners = [
        window_event_listener(ev::dragover, |event| _ = claim_files(&event)),
        window_event_listener(ev::drop, move |event| {
            let is_empty = |side| work.draft(side).text.read_untracked().is_empty();
            let side = if is_empty(Side::B) && !is_empty(Side::A) { Side::B } else { Side::A };
            drop_files(work, side, &event);
        }),
    ];
    on_cleanup(move || listeners.into_iter().for_each(WindowListenerHandle::remove));
    view! { <div class="inputs">{Side::BOTH.map(|side| view! { <SourceBox side find /> })}</div> }
}

#[component]
fn SourceBox(side: Side, find: Callback<()>) -> impl IntoView {
    let work: Work = expect_context();
    let (draft, letter) = (work.draft(side), side.letter());
    let (area, picker) = (NodeRef::<html::Textarea>::new(), NodeRef::<html::Input>::new());
    let hovering = RwSignal::new(false);
    let typed_name = StoredValue::new(None::<String>);

    // Set only when it differs, since setting it moves the caret and empties the browser's undo history.
    Effect::new(move || {
        let text = draft.text.read();
        if let Some(area) = area.get().filter(|area| area.value() != *text) {
            area.set_value(&text);
            area.set_scroll_top(0);
        }
    });
    let on_text = move |event| {
        let text = event_target_value(&event);
        // A name that came with an example or a file must not be credited with another text.
        let is_own_name = typed_name.get_value() == Some(draft.name.get_untracked());
        if !is_own_name && is_replacement(&draft.text.read_untracked(), &text) {
            draft.name.set(String::new());
        }
        draft.problem.set(None);
        draft.text.set(text);
    };
    let on_name = move |event| {
        typed_name.set_value(Some(event_target_value(&event)));
        draft.name.set(event_target_value(&event));
    };
    let on_key = move |event: KeyboardEvent| {
        if event.key() == "Enter" && (event.ctrl_key() || event.meta_key()) {
            find.run(());
        }
    };
    let on_pick = move |_| {
        let Some(picker) = picker.get_untracked() else { return };
        if let Some(files) = picker.files() {
            work.open_files(side, &files);
        }
        // So that picking the same file again counts as a change.
        picker.set_value("");
    };
    let id = format!("text-{letter}");

    view! {
        <div
            class="box"
            data-side=letter
            class:hovering=hovering
            on:dragover=move |event| hovering.set(claim_files(&event))
            on:dragleave=move |_| hovering.set(false)
            on:drop=move |event| {
                hovering.set(false);
                drop_files(work, side, &event);
            }
        >
            <div class="box-head">
                <label for=id.clone()>{format!("Text {letter}")}</label>
                <input
                    class="name"
                    aria-label=format!("Name of source {letter}")
                    placeholder="Name this source"
                    autocomplete="off"
                    spellcheck="false"
                    maxlength="120"
                    prop:value=draft.name
                    on:input=on_name
                />
                <button
                    class="quiet icon-open"
                    aria-label=format!("Open file for source {letter}")
                    on:click=move |_| picker.get_untracked().iter().for_each(|picker| picker.click())
                >
                    "Open file"
                </button>
                <input
                    node_ref=picker
                    type="file"
                    hidden
                    accept=".txt,.md,.markdown,.html,.htm,.docx,.pdf,.json"
                    data-testid=format!("file-{letter}")
                    on:change=on_pick
                />
            </div>
            // No spell check: some browsers send the text to a server for it.
            <textarea
                node_ref=area
                id=id
                placeholder="Paste an account here, or drop a .txt, .md, .html, .docx or .pdf file."
                autocomplete="off"
                spellcheck="false"
                on:input=on_text
                on:keydown=on_key
            />
            <BoxFoot draft />
        </div>
    }
}

#[component]
fn BoxFoot(draft: Draft) -> impl IntoView {
    let reading = move || {
        draft.reading.get().map(|name| {
            view! {
                <span>{format!("Reading {name}…")}</span>
                <button class="quiet" on:click=move |_| draft.stop_reading()>"Stop reading"</button>
            }
        })
    };
    view! {
        <div class="box-foot">
            <span role="status">{reading}</span>
            <span role="alert" class="problem">{draft.problem}</span>
            <span class="figures">{move || count(draft.text.read().split_whitespace().count(), "word")}</span>
        </div>
    }
}

/// Takes over a drag if it carries files. Dragged text is left to the browser.
fn claim_files(event: &DragEvent) -> bool {
    let has_files = event.data_transfer().is_some_and(|data| data.types().includes(&"Files".into(), 0));
    if has_files {
        event.prevent_default();
        event.stop_propagation();
    }
    has_files
}

fn drop_files(work: Work, side: Side, event: &DragEvent) {
    if let Some(files) = event.data_transfer().and_then(|data| data.files())
        && claim_files(event)
    {
        work.open_files(side, &files);
    }
}

/// Whether one change has put another text in the box: an edit leaves the start or the end as it was.
fn is_replacement(old: &str, new: &str) -> bool {
    let (old, new) = (old.as_bytes(), new.as_bytes());
    let sample = (old.len() / 3).min(40);
    !new.starts_with(&old[..sample]) && !new.ends_with(&old[old.len() - sample..])
}
