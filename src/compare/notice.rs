//! The line at the foot of the window that says what just happened.

use std::time::Duration;

use leptos::prelude::*;

use crate::state::Work;

#[component]
pub fn NoticeBar() -> impl IntoView {
    let work: Work = expect_context();
    let dismiss = move || work.notice.set(None);
    let undo = move |_| {
        if let Some(before) = work.notice.get_untracked().and_then(|notice| notice.undo) {
            work.replace(before, "Your earlier work is back.");
        }
    };
    // An offer to undo lasts long enough to be reached by keyboard.
    Effect::new(move |timer: Option<Option<TimeoutHandle>>| {
        timer.flatten().inspect(TimeoutHandle::clear);
        let seconds = if work.notice.read().as_ref()?.undo.is_some() { 30 } else { 5 };
        set_timeout_with_handle(dismiss, Duration::from_secs(seconds)).ok()
    });
    let bar = move || {
        work.notice.read().as_ref().map(|notice| {
            view! {
                <div class="notice">
                    <span>{notice.message.clone()}</span>
                    {notice.undo.is_some().then(|| view! { <button on:click=undo>"Undo"</button> })}
                    <button class="icon-reject" aria-label="Dismiss" on:click=move |_| dismiss() />
                </div>
            }
        })
    };
    view! { <div role="status">{bar}</div> }
}
