//! Confirming, rejecting or rewording one finding.

use leptos::ev::KeyboardEvent;
use leptos::html;
use leptos::prelude::*;
use overlap_comparison::{Decision, Kind, wording};

use crate::state::Work;

/// `how` is the address that explains the finding.
#[component]
pub fn Review(
    kind: Kind,
    index: usize,
    decision: Signal<Decision>,
    wording: Signal<Option<String>>,
    how: String,
) -> impl IntoView {
    let work: Work = expect_context();
    let subject = StoredValue::new(wording::title(kind, index).to_lowercase());
    let label = move |verb: &str| format!("{verb} {}", subject.read_value().as_str());
    let (editing, edit_button) = (RwSignal::new(false), NodeRef::<html::Button>::new());
    let is_edited = move || matches!(*decision.read(), Decision::Edited(_));
    let refocus = move || edit_button.get_untracked().map(|button| button.focus());

    let toggle = move |verb: &'static str, class: &'static str, verdict: Decision| {
        let is_chosen = Signal::derive({
            let verdict = verdict.clone();
            move || *decision.read() == verdict
        });
        let choose = move |_| {
            work.decide(kind, index, if is_chosen.get_untracked() { Decision::Unreviewed } else { verdict.clone() });
        };
        // Hidden beside the reader's own words, which either verdict would discard.
        view! {
            <button
                class=format!("quiet {class}")
                hidden=is_edited
                aria-label=label(verb)
                aria-pressed=move || is_chosen.get().to_string()
                on:click=choose
            >
                {verb}
            </button>
        }
    };
    let revert = move |_| {
        work.decide(kind, index, Decision::Unreviewed);
        refocus();
    };
    let finish = Callback::new(move |words: Option<String>| {
        match words.map(|words| words.split_whitespace().collect::<Vec<_>>().join(" ")) {
            Some(words) if words == wording.get_untracked().unwrap_or_default() => {}
            Some(words) if words.is_empty() => work.decide(kind, index, Decision::Unreviewed),
            Some(words) => work.decide(kind, index, Decision::Edited(words)),
            None => {}
        }
        refocus();
        editing.set(false);
    });
    let editor = move || {
        let words = wording.get_untracked().unwrap_or_default();
        editing.get().then(|| view! { <Editor label=label("Your words for") words finish /> })
    };

    view! {
        <div class="review" hidden=move || work.partial.read().is_some()>
            {toggle("Confirm", "icon-confirm", Decision::Confirmed)}
            {toggle("Reject", "icon-reject", Decision::Rejected)}
            <button
                node_ref=edit_button
                class="quiet icon-edit"
                aria-label=label("Edit")
                on:click=move |_| editing.set(true)
            >
                "Edit"
            </button>
            <button class="quiet" hidden=move || !is_edited() aria-label=label("Revert") on:click=revert>
                "Revert"
            </button>
            <a class="explain-link" href=how aria-label=label("See how it found")>"See how"</a>
            <span class="verdict">{move || Some(decision.get()).filter(|made| *made != Decision::Unreviewed).map(|made| made.label())}</span>
        </div>
        {editor}
    }
}

/// `finish` gets the new words, or nothing if they are to be discarded.
#[component]
fn Editor(label: String, words: String, finish: Callback<Option<String>>) -> impl IntoView {
    let area = NodeRef::<html::Textarea>::new();
    area.on_load(move |area| {
        area.set_value(&words);
        area.focus().ok();
    });
    let save = move || finish.run(area.get_untracked().map(|area| area.value()));
    let on_key = move |event: KeyboardEvent| match event.key().as_str() {
        "Enter" if !event.is_composing() => {
            event.prevent_default();
            save();
        }
        "Escape" => finish.run(None),
        _ => {}
    };
    view! {
        <div class="editor">
            <textarea node_ref=area aria-label=label rows="2" spellcheck="false" on:keydown=on_key />
            <button class="primary" on:click=move |_| save()>"Save"</button>
            <button class="quiet" on:click=move |_| finish.run(None)>"Discard"</button>
        </div>
    }
}
