//! The web page. `state` holds the work and talks to the engine's workers; each view has a folder that draws it.

mod app;
mod browser;
mod compare;
mod explain;
mod route;
mod speed;
mod state;

use leptos::prelude::*;

use crate::app::App;
use crate::state::{Example, Snapshot};

fn main() {
    console_error_panic_hook::set_once();
    js_sys::futures::spawn_local(async {
        // Both come before the first drawing, so that neither can replace something that was just typed.
        let (examples, saved) = futures::join!(Example::fetch_all(), Snapshot::load());
        if let Some(placeholder) = document().get_element_by_id("starting") {
            placeholder.remove();
        }
        mount_to_body(move || view! { <App examples saved /> });
    });
}
