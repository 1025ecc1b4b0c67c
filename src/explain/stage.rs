//! The five stages, and the frame that each has on the page.

use leptos::ev;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

use super::session::Session;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage {
    Tokens,
    Encoder,
    Operator,
    Decoder,
    Verifier,
}

/// What is said about a stage.
pub struct Lesson {
    pub headline: &'static str,
    pub plainly: &'static str,
    /// Each equation, and how to read it.
    pub equations: &'static [(&'static str, &'static str)],
}

impl Stage {
    pub const ALL: [Self; 5] = [Self::Tokens, Self::Encoder, Self::Operator, Self::Decoder, Self::Verifier];

    pub fn id(self) -> &'static str {
        ["tokens", "encoder", "operator", "decoder", "verifier"][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["Tokens", "Encoder", "Operator", "Decoder", "Verifier"][self as usize]
    }

    pub fn section(self, session: Session, lesson: &Lesson, figures: AnyView) -> AnyView {
        let equation = |&(equation, gloss): &(&'static str, &'static str)| {
            view! {
                <p class="equation">{equation}</p>
                <p>{gloss}</p>
            }
        };
        view! {
            <section
                class="stage"
                id=self.id()
                tabindex="-1"
                aria-label=self.name()
                data-testid=format!("stage-{}", self.id())
                data-state=move || session.reply.read().id()
            >
                <div class="lesson">
                    <h2>
                        <small>{format!("{} · {}", self as usize + 1, self.name())}</small>
                        {lesson.headline}
                    </h2>
                    <p>{lesson.plainly}</p>
                    <details>
                        <summary>"The equations"</summary>
                        {lesson.equations.iter().map(equation).collect_view()}
                    </details>
                </div>
                <div class="plates">{figures}</div>
            </section>
        }
        .into_any()
    }
}

pub fn element(id: &str) -> Option<HtmlElement> {
    document().get_element_by_id(id)?.dyn_into().ok()
}

/// Scrolls to a part of the page, and takes the keyboard along.
pub fn go_to(id: &str) {
    if let Some(element) = element(id) {
        element.focus().ok();
        element.scroll_into_view();
    }
}

/// Notes which stage is in view, and returns to the stage that a link names once its figures have their height.
pub fn follow_scrolling(session: Session, opened: Trigger) {
    let at = session.settings.at;
    let listener = window_event_listener(ev::scroll, move |_| {
        let height = window().inner_height().ok().and_then(|height| height.as_f64()).unwrap_or_default();
        let scrolled = window().scroll_y().unwrap_or_default();
        let passed = |top: i32| scrolled > 0.0 && f64::from(top) < scrolled + height / 3.0;
        let stage = Stage::ALL.into_iter().rfind(|stage| element(stage.id()).is_some_and(|it| passed(it.offset_top())));
        if stage != at.get_untracked() {
            at.set(stage);
        }
    });
    on_cleanup(move || listener.remove());

    let wanted = RwSignal::new(None);
    Effect::new(move || {
        opened.track();
        wanted.set(at.get_untracked());
        if at.get_untracked().is_none() {
            window().scroll_to_with_x_and_y(0.0, 0.0);
        }
    });
    Effect::new(move || {
        if let (Some(stage), "done") = (wanted.get(), session.reply.read().id()) {
            wanted.set(None);
            request_animation_frame(move || go_to(stage.id()));
        }
    });
}
