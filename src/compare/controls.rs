//! The controls around the boxes.

use leptos::prelude::*;
use overlap_comparison::Strictness;

use crate::state::{Example, ModelStatus, Run, Side, Work};

const SETTINGS: [(Strictness, &str, &str); 3] = [
    (Strictness::Strict, "Strict", "Fewer statements, and fewer wrong ones"),
    (Strictness::Balanced, "Balanced", "The usual setting"),
    (Strictness::Generous, "Generous", "More statements, to be checked against their passages"),
];

#[component]
pub fn ExamplePicker(examples: Vec<Example>) -> impl IntoView {
    let work: Work = expect_context();
    let button = move |example: Example| {
        let title = example.title.clone();
        let example = StoredValue::new(example);
        let is_open = move || {
            let Example { a, b, .. } = &*example.read_value();
            Side::BOTH.iter().all(|&side| *work.draft(side).text.read() == side.pick(a, b).text).to_string()
        };
        let open = move |_| work.replace(example.read_value().snapshot(), "The example has replaced your work.");
        view! { <button class="chip" aria-pressed=is_open on:click=open>{title}</button> }
    };
    (!examples.is_empty()).then(|| {
        view! {
            <div class="examples" role="group" aria-labelledby="examples-label">
                <span id="examples-label">"Examples"</span>
                {examples.into_iter().map(button).collect_view()}
            </div>
        }
    })
}

#[component]
pub fn Controls(find: Callback<()>) -> impl IntoView {
    let work: Work = expect_context();
    let is_working = Memo::new(move |_| matches!(*work.run.read(), Run::Working(_)));
    let setting = move |(strictness, label, hint): (Strictness, &'static str, &'static str)| {
        let choose = move |_| {
            let follows = untrack(|| is_working.get() || work.is_answered());
            work.strictness.set(strictness);
            if follows {
                work.compare();
            }
        };
        view! {
            <label title=hint>
                <input
                    type="radio"
                    name="strictness"
                    prop:checked=move || work.strictness.get() == strictness
                    on:change=choose
                />
                {label}
            </label>
        }
    };
    let fraction = move || if let Run::Working(fraction) = *work.run.read() { fraction } else { 0.0 };
    let stage = move || match *work.model.status.read() {
        ModelStatus::Ready(_) => format!("{}%", (fraction() * 100.0) as u32),
        _ => "Waiting for the model".to_owned(),
    };
    let clear = move |_| {
        work.clear();
        let first_box = document().get_element_by_id("text-A");
        if let Some(first_box) = first_box.map(wasm_bindgen::JsCast::unchecked_into::<web_sys::HtmlElement>) {
            first_box.focus().ok();
        }
    };
    view! {
        <div class="controls">
            <button class="primary" title="Ctrl+Enter" on:click=move |_| find.run(())>"Find overlap"</button>
            <div class="segments" role="radiogroup" aria-label="Strictness">{SETTINGS.map(setting)}</div>
            <Show when=move || is_working.get()>
                <div class="working">
                    <progress aria-label="Comparison" max="1000" value=move || (fraction() * 1000.0) as u32 />
                    <span class="figures">{stage}</span>
                    <button class="quiet" on:click=move |_| work.cancel()>"Cancel"</button>
                </div>
            </Show>
            <button class="quiet clear icon-clear" on:click=clear>"Clear"</button>
        </div>
        <Show when=move || work.unsaved.get()>
            <p class="warning" role="alert">
                "This browser will not store your work, so a reload would lose it. Export it to keep it."
            </p>
        </Show>
    }
}
