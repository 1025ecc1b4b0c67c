//! A choice of one among a few.

use leptos::prelude::*;

/// Radio buttons under a label, which must be unique on the page.
pub fn choice(
    label: &'static str,
    options: impl Fn() -> Vec<String> + Send + Sync + 'static,
    chosen: impl Fn() -> Option<usize> + Send + Sync + 'static,
    choose: impl Fn(usize) + Send + Sync + 'static,
) -> AnyView {
    draw(label, Memo::new(move |_| options()), Memo::new(move |_| chosen()), Callback::new(choose))
}

fn draw(
    label: &'static str,
    options: Memo<Vec<String>>,
    chosen: Memo<Option<usize>>,
    choose: Callback<usize>,
) -> AnyView {
    let option = move |(index, option): (usize, String)| {
        let checked = move || chosen.get() == Some(index);
        view! {
            <label>
                <input type="radio" name=label prop:checked=checked on:change=move |_| choose.run(index) />
                {option}
            </label>
        }
    };
    view! {
        <div class="choice">
            <span aria-hidden="true">{label}</span>
            <div class="segments" role="radiogroup" aria-label=label>
                {move || options.get().into_iter().enumerate().map(option).collect_view()}
            </div>
        </div>
    }
    .into_any()
}

pub fn named(names: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    names.into_iter().map(|name| name.to_string()).collect()
}
