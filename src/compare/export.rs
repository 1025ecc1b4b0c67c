//! Taking the answer away, with the reader's decisions.

use leptos::prelude::*;
use overlap_comparison::Report;

use crate::browser;
use crate::state::Work;

struct Format {
    label: &'static str,
    file_name: &'static str,
    media_type: &'static str,
    write: fn(&Report) -> String,
}

const FORMATS: [Format; 3] = [
    Format { label: "HTML", file_name: "overlap.html", media_type: "text/html", write: Report::to_html },
    Format { label: "Markdown", file_name: "overlap.md", media_type: "text/markdown", write: Report::to_markdown },
    Format { label: "JSON", file_name: "overlap.json", media_type: "application/json", write: Report::to_json },
];

#[component]
pub fn Exports() -> impl IntoView {
    let work: Work = expect_context();
    let summary = move || work.with_review(Report::summary).unwrap_or_default();
    let copy = move |_| {
        let summary = untrack(summary);
        leptos::task::spawn_local(async move {
            let copied = browser::copy(&summary).await;
            work.tell(if copied { "Summary copied." } else { "The browser refused. Select the summary and copy it." });
        });
    };
    let button = move |Format { label, file_name, media_type, write }| {
        let save = move |_| {
            let content = untrack(|| work.with_report(write)).unwrap_or_default();
            if browser::save_file(file_name, media_type, &content).is_err() {
                work.tell("The browser refused to save the file.");
            }
        };
        view! { <button class="quiet" aria-label=format!("Export {label}") on:click=save>{label}</button> }
    };
    view! {
        <div class="exports">
            <button class="icon-copy" disabled=move || summary().is_empty() on:click=copy>"Copy summary"</button>
            <span class="formats">
                <span aria-hidden="true">"Export"</span>
                {FORMATS.map(button)}
                <button class="quiet" on:click=|_| window().print().unwrap_or_default()>"Print"</button>
            </span>
        </div>
    }
}
