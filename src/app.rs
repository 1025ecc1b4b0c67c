//! The frame around every view.

use leptos::prelude::*;

use crate::compare::CompareView;
use crate::explain::{self, ExplainView};
use crate::route::Route;
use crate::speed::SpeedView;
use crate::state::{Example, Model, ModelStatus, Snapshot, Work};

#[component]
pub fn App(examples: Vec<Example>, saved: Option<Snapshot>) -> impl IntoView {
    let model = Model::start();
    let work = Work::new(model, saved.or_else(|| examples.first().map(Example::snapshot)).unwrap_or_default());
    provide_context(model);
    provide_context(work);

    let settings = explain::Settings::default();
    let route = Route::watch();
    let link = move |&target: &Route| {
        let (fragment, title) = target.names();
        let current = move || (route.get() == target).then_some("page");
        view! { <a href=format!("#{fragment}") aria-current=current>{title}</a> }
    };
    view! {
        <header class="masthead">
            <span class="brand">"Overlap"</span>
            <nav aria-label="Views">{Route::ALL.iter().map(link).collect_view()}</nav>
            <ModelLine />
        </header>
        <main>
            {move || match route.get() {
                Route::Compare => view! { <CompareView examples=examples.clone() /> }.into_any(),
                Route::Explain => view! { <ExplainView settings /> }.into_any(),
                Route::Speed => view! { <SpeedView /> }.into_any(),
            }}
        </main>
        <footer class="colophon">
            "Overlap runs on this device, and your texts never leave it. Its model reads English and makes mistakes: "
            "check a finding against its passages before you quote it."
        </footer>
    }
}

/// Says whether the model can work yet, and lets the reader stop or restart its download.
#[component]
fn ModelLine() -> impl IntoView {
    let model: Model = expect_context();
    let id = Memo::new(move |_| model.status.read().id());
    let words = move || match model.status.get() {
        ModelStatus::Starting => "Starting the model".to_owned(),
        ModelStatus::Downloading(_) => "Downloading the model".to_owned(),
        ModelStatus::Paused => "Download paused".to_owned(),
        ModelStatus::Failed(message) => message,
        ModelStatus::Ready(ready) => {
            let hardware = match (ready.backend, ready.workers) {
                (overlap_worker::Backend::WebGpu, _) => "WebGPU".to_owned(),
                (overlap_worker::Backend::Cpu, 1) => "the CPU".to_owned(),
                (overlap_worker::Backend::Cpu, workers) => format!("{workers} CPU cores"),
            };
            format!("Ready on {hardware}{}", if model.offline.get() { " · works offline" } else { "" })
        }
    };
    // A memo, so that a screen reader hears each change once and not with every chunk of the download.
    let words = Memo::new(move |_| words());
    let meter = move || {
        let ModelStatus::Downloading(download) = model.status.get() else { return None };
        let figures = format!("{} of {} MB", download.received / 1_000_000, download.total / 1_000_000);
        Some(view! {
            <progress aria-label="Download" max=download.total value=download.received />
            <span class="figures">{figures}</span>
        })
    };
    let action = move || {
        let (label, act): (_, fn(Model)) = match id.get() {
            "downloading" => ("Pause", Model::pause),
            "paused" => ("Resume", Model::resume),
            "failed" => ("Try again", Model::resume),
            _ => return None,
        };
        Some(view! { <button class="quiet" on:click=move |_| act(model)>{label}</button> })
    };
    view! {
        <div class="model" data-testid="model" data-state=id data-offline=move || model.offline.get().to_string()>
            <span role="status">{words}</span>
            {meter}
            {action}
        </div>
    }
}
