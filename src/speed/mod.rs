//! The view with which anyone can time their own device.

mod trial;

use leptos::prelude::*;

use self::trial::{Case, Timing};
use crate::state::{Model, Task};

#[derive(Clone, PartialEq)]
enum State {
    Idle,
    Working,
    Done,
    Failed(String),
}

#[component]
pub fn SpeedView() -> impl IntoView {
    let model: Model = expect_context();
    let (state, timings, task) = (RwSignal::new(State::Idle), RwSignal::new(Vec::<Timing>::new()), Task::default());
    on_cleanup(move || task.cancel());

    let start = move |_| {
        let engine = model.engine();
        state.set(State::Working);
        timings.set(Vec::new());
        task.start(async move {
            for case in Case::ALL {
                let timing = case.time(&*engine).await;
                model.recount().await;
                match timing {
                    Ok(timing) => timings.write().push(timing),
                    Err(error) => return state.set(State::Failed(error.to_string())),
                }
            }
            state.set(State::Done);
        });
    };
    let (id, status) = (move || state.read().names().0, move || state.read().names().1.to_owned());
    let row = move |(index, case): (usize, Case)| {
        let timing = move || timings.read().get(index).cloned();
        let figure = move |of: fn(f64, f64) -> f64| {
            move || {
                timing()
                    .map_or("–".into(), |timing| format!("{:.0}", of(timing.ms, (case.batch * case.tokens) as f64)))
            }
        };
        view! {
            <tr
                data-ms=move || timing().map(|timing| timing.ms.to_string())
                data-sample=move || timing().map(|timing| format!("{:?}", timing.sample))
            >
                <td>{case.batch}</td>
                <td>{case.tokens}</td>
                <td>{figure(|ms, _| ms)}</td>
                <td>{figure(|ms, tokens| 1000.0 * tokens / ms)}</td>
            </tr>
        }
    };
    let headings = ["Sentences", "Tokens in each", "Milliseconds", "Tokens a second"];

    view! {
        <section class="speed" data-testid="speed" data-state=id>
            <h1>"How fast is this device?"</h1>
            <p>
                "This times the six layers of the model's backbone, where nearly all of a comparison's time goes. "
                "Each figure is the median of several runs. Nothing is sent anywhere."
            </p>
            <p>
                "The line at the top of the page says what does the work. To choose, open this view on "
                <a href="?backend=webgpu#speed">"WebGPU"</a> ", on "
                <a href="?backend=cpu#speed">"the CPU"</a> " or on "
                <a href="?backend=cpu&workers=1#speed">"one core"</a> "."
            </p>
            <div class="speed-start">
                <button class="primary" on:click=start>"Time this device"</button>
                <span role="status">{status}</span>
            </div>
            <table class="figures">
                <thead><tr>{headings.map(|heading| view! { <th scope="col">{heading}</th> })}</tr></thead>
                <tbody>{Case::ALL.into_iter().enumerate().map(row).collect_view()}</tbody>
            </table>
        </section>
    }
}

impl State {
    /// Its name in attributes, and what the reader is told.
    fn names(&self) -> (&'static str, &str) {
        match self {
            Self::Idle => ("idle", ""),
            Self::Working => ("working", "Timing. Keep this tab in front."),
            Self::Done => ("done", "Done."),
            Self::Failed(message) => ("failed", message),
        }
    }
}
