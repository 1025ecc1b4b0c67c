//! What the page knows, apart from how it is drawn.

mod examples;
mod files;
mod model;
mod run;
mod snapshot;
mod work;

pub use examples::Example;
pub use model::{Model, ModelStatus};
pub use run::Run;
pub use snapshot::Snapshot;
pub use work::{Answer, Draft, Origin, Work};

use futures::future::{AbortHandle, abortable};
use leptos::prelude::*;

/// One of the two texts.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Side {
    A,
    B,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::A, Self::B];

    pub fn letter(self) -> &'static str {
        self.pick("A", "B")
    }

    pub fn other(self) -> Self {
        self.pick(Self::B, Self::A)
    }

    pub fn pick<T>(self, a: T, b: T) -> T {
        match self {
            Self::A => a,
            Self::B => b,
        }
    }
}

/// A place for one piece of background work. Starting another cancels the one before.
#[derive(Clone, Copy, Default)]
pub struct Task(StoredValue<Option<AbortHandle>>);

impl Task {
    pub fn start(self, work: impl Future<Output = ()> + 'static) {
        self.cancel();
        let (work, handle) = abortable(work);
        self.0.set_value(Some(handle));
        leptos::task::spawn_local(async { work.await.unwrap_or_default() });
    }

    pub fn cancel(self) {
        if let Some(handle) = self.0.get_value() {
            handle.abort();
        }
    }
}
