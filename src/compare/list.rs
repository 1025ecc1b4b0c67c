//! A section of the answer whose list may be thousands of items long.

use leptos::prelude::*;

const FIRST_ITEMS: usize = 50;
const MORE_ITEMS: usize = 200;

/// True while the browser lays the page out for paper, where nothing can be unfolded.
#[derive(Clone, Copy)]
pub struct Printing(pub RwSignal<bool>);

/// Draws nothing for an empty list. `item` is called again for every index when what it reads changes.
#[component]
pub fn ListSection(
    class: &'static str,
    title: AnyView,
    hint: &'static str,
    length: Memo<usize>,
    item: Callback<usize, Option<AnyView>>,
) -> impl IntoView {
    let Printing(printing) = expect_context();
    let limit = RwSignal::new(FIRST_ITEMS);
    let shown = Memo::new(move |_| if printing.get() { length.get() } else { length.get().min(limit.get()) });
    let more = move || {
        let left = length.get().checked_sub(shown.get()).filter(|&left| left > 0)?;
        let extend = move |_| *limit.write() += MORE_ITEMS;
        Some(view! { <button class="more" on:click=extend>{format!("Show more ({left} left)")}</button> })
    };
    view! {
        <section class=format!("list {class}") hidden=move || length.get() == 0>
            <div class="section-head">
                <h2>{title}" "<span class="count">{length}</span></h2>
                <p class="hint">{hint}</p>
            </div>
            <ol>
                <For each=move || 0..shown.get() key=|&index| index let:index>
                    {move || item.run(index)}
                </For>
            </ol>
            {more}
        </section>
    }
}
