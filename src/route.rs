//! Which view is shown. It is named in the address's fragment, so that every view reloads on any static host.

use leptos::ev;
use leptos::prelude::*;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Route {
    #[default]
    Compare,
    Explain,
    Speed,
}

impl Route {
    /// The views, in the order of the header's links.
    pub const ALL: &[Self] = &[Self::Compare, Self::Explain, Self::Speed];

    /// The view's name in the fragment, and the text of its link.
    pub fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Compare => ("compare", "Compare"),
            Self::Explain => ("explain", "Explain"),
            Self::Speed => ("speed", "Speed"),
        }
    }

    /// Follows the address. What comes after a `?` in the fragment is the view's own.
    pub fn watch() -> Memo<Self> {
        let fragment = RwSignal::new(location_hash());
        window_event_listener(ev::hashchange, move |_| fragment.set(location_hash()));
        Memo::new(move |_| {
            let fragment = fragment.get().unwrap_or_default();
            let name = fragment.split('?').next();
            Self::ALL.iter().copied().find(|route| Some(route.names().0) == name).unwrap_or_default()
        })
    }
}
