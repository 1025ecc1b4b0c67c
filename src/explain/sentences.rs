//! The two sentences that every stage follows.

use leptos::prelude::*;

use super::session::{Reply, Session};
use super::settings::EXAMPLE;
use super::words::LETTERS;

pub fn editor(session: Session) -> AnyView {
    let settings = session.settings;
    let field = move |side: usize| {
        let id = format!("sentence-{}", LETTERS[side]);
        view! {
            <div class="box" data-side=LETTERS[side]>
                <div class="box-head">
                    <label for=id.clone()>{format!("Sentence {}", LETTERS[side])}</label>
                </div>
                <textarea
                    id=id
                    spellcheck="false"
                    prop:value=move || settings.texts[side].get()
                    on:input=move |event| settings.write(side, event_target_value(&event))
                />
            </div>
        }
    };
    let is_example = move || (0..2).all(|side| *settings.texts[side].read() == EXAMPLE[side]);
    let note = move || match &*session.reply.read() {
        Reply::Done(trace) if trace.shortened => "Only the first sentence in each box is used.",
        _ if is_example() => "Edit either sentence, and every stage follows.",
        _ => "The sentences are read on their own here. Within whole texts, their context can change the answer.",
    };
    view! {
        <div id="sentences">
            <div class="inputs">{[0, 1].map(field)}</div>
            <div class="row hint">
                <p>{note}</p>
                <button class="quiet" hidden=is_example on:click=move |_| settings.open(EXAMPLE)>
                    "Back to the example"
                </button>
            </div>
        </div>
    }
    .into_any()
}
