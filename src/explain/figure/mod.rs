//! The frame of a figure: its title and controls, the drawing, and what the drawing shows in words.

mod drawing;
mod export;
mod legend;

use leptos::prelude::*;
use leptos::{ev, html};
use overlap_engine::trace::Trace;
use wasm_bindgen::JsCast;
use web_sys::Element;

pub use self::drawing::{Drawing, Ink, LINE, Point, Shape, text_width};
pub use self::legend::Mark;
use super::session::Session;
use crate::browser;
use crate::state::Work;

/// No drawing is laid out for fewer pixels than this.
const NARROWEST: i32 = 240;

pub struct Figure {
    /// In the element's id, and in the name of the exported file.
    pub name: &'static str,
    pub title: &'static str,
    /// Returns the size that it took. It runs again when a signal that it read has changed.
    pub draw: fn(&Drawing, &Trace, Session) -> Point,
    /// The figure's point in words, for everyone and for screen readers.
    pub tell: fn(&Trace, Session) -> String,
    /// Answers a click on a shape that [`Shape::picks`]. The figure's controls do the same by keyboard.
    pub pick: Option<fn(&Trace, Session, [usize; 2])>,
}

impl Figure {
    pub fn view(self, session: Session, controls: Vec<AnyView>) -> AnyView {
        let Self { name, title, draw, tell, pick } = self;
        let work: Work = expect_context();
        let canvas = NodeRef::<html::Div>::new();
        // A phone's toolbar resizes the window at every scroll, but only a new width calls for a new drawing.
        let resized = Trigger::new();
        let width = Memo::new(move |_| {
            resized.track();
            canvas.get().map_or(0, |canvas| canvas.client_width())
        });
        let listener = window_event_listener(ev::resize, move |_| resized.notify());
        on_cleanup(move || listener.remove());
        let scrolls = RwSignal::new(false);
        Effect::new(move || {
            let (Some(canvas), Some(trace)) = (canvas.get(), session.trace.get()) else { return };
            let drawing = Drawing::new(title, width.get().max(NARROWEST) as f32);
            let size = draw(&drawing, &trace, session);
            scrolls.set(size[0] > drawing.width + 1.0);
            canvas.replace_children_with_node_1(&drawing.finish(size));
        });
        let click = move |event: ev::MouseEvent| {
            let shape = event.target().and_then(|target| target.dyn_into::<Element>().ok());
            if let (Some(pick), Some(picked)) = (pick, shape.as_ref().and_then(Shape::picked)) {
                untrack(|| session.look(|trace| pick(trace, session, picked)));
            }
        };
        let save = move |_| {
            let Some(svg) = canvas.get_untracked().and_then(|canvas| canvas.first_element_child()) else { return };
            let file = export::standalone(&svg);
            if file.and_then(|file| browser::save_file(&format!("overlap-{name}.svg"), "image/svg+xml", &file)).is_err()
            {
                work.tell("The browser refused to save the file.");
            }
        };
        view! {
            <figure class="plate" id=format!("figure-{name}")>
                <figcaption>
                    <h3>{title}</h3>
                    <button class="quiet" aria-label=format!("Save SVG: {title}") on:click=save>"Save SVG"</button>
                </figcaption>
                <div class="row">{controls}</div>
                <p class="telling">{move || session.look(|trace| tell(trace, session))}</p>
                <div class="canvas" node_ref=canvas tabindex="0" role="group" aria-label=title on:click=click />
                {move || scrolls.get().then(|| view! { <p class="outcome">"Scroll sideways for the rest →"</p> })}
            </figure>
        }
        .into_any()
    }
}
