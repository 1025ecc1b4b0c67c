//! The Explain view: two sentences, and a picture of what each stage does with them.

mod controls;
mod decoder;
mod encoder;
mod exercises;
mod figure;
mod operator;
mod pipeline;
mod sentences;
mod session;
mod settings;
mod stage;
mod tokens;
mod tour;
mod verifier;
mod words;

use leptos::prelude::*;

use self::session::Session;
pub use self::settings::{Settings, link};
use crate::browser;
use crate::compare::NoticeBar;
use crate::state::Work;

#[component]
pub fn ExplainView(settings: Settings) -> impl IntoView {
    let work: Work = expect_context();
    let opened = settings.follow_address(work);
    let session = Session::start(settings);
    stage::follow_scrolling(session, opened);
    let copy = move |_| {
        leptos::task::spawn_local(async move {
            let copied = browser::copy(&location().href().unwrap_or_default()).await;
            work.tell(if copied {
                "Link copied. It holds your sentences."
            } else {
                "Copy the link from the address bar."
            });
        });
    };
    view! {
        <div class="explain">
            <div class="lead">
                <h1>"How does it find the overlap?"</h1>
                <div class="row">
                    <tour::Tour />
                    <button class="icon-copy" on:click=copy>"Copy link"</button>
                </div>
            </div>
            {sentences::editor(session)}
            {pipeline::diagram(session)}
            {tokens::stage(session)}
            {encoder::stage(session)}
            {operator::stage(session)}
            {decoder::stage(session)}
            {verifier::stage(session)}
            {exercises::list(session)}
        </div>
        <NoticeBar />
    }
}
