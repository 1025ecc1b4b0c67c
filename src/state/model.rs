//! The life of the engine's workers: started with the page, and again after a pause or a failure.

use std::rc::Rc;

use leptos::prelude::*;
use overlap_worker::{Backend, Download, Engine, Options, Ready};

use super::Task;
use crate::browser;

#[derive(Clone, Debug, PartialEq)]
pub enum ModelStatus {
    Starting,
    Downloading(Download),
    Ready(Ready),
    Paused,
    Failed(String),
}

impl ModelStatus {
    pub fn id(&self) -> &'static str {
        match self {
            Self::Starting => "starting",
            Self::Downloading(_) => "downloading",
            Self::Ready(_) => "ready",
            Self::Paused => "paused",
            Self::Failed(_) => "failed",
        }
    }
}

/// Every view finds this in its context.
#[derive(Clone, Copy)]
pub struct Model {
    pub status: RwSignal<ModelStatus>,
    /// Code and weights are both stored on the device.
    pub offline: RwSignal<bool>,
    engine: StoredValue<Option<Rc<Engine>>, LocalStorage>,
    loading: Task,
}

impl Model {
    pub fn start() -> Self {
        let model = Self {
            status: RwSignal::new(ModelStatus::Starting),
            offline: RwSignal::new(false),
            engine: StoredValue::new_local(None),
            loading: Task::default(),
        };
        model.resume();
        model
    }

    /// The running engine, or else a new one. Work that is sent to it waits for the model.
    pub fn engine(self) -> Rc<Engine> {
        self.engine.get_value().unwrap_or_else(|| {
            let engine = Rc::new(Engine::start());
            self.engine.set_value(Some(engine.clone()));
            self.status.set(ModelStatus::Starting);
            self.loading.start(self.load(engine.clone()));
            engine
        })
    }

    pub fn resume(self) {
        self.engine();
    }

    pub fn pause(self) {
        self.stop(ModelStatus::Paused);
    }

    /// Gives up an engine that answered with `Failure::Broken`.
    pub fn fail(self, message: String) {
        self.stop(ModelStatus::Failed(message));
    }

    /// Brings the status up to date after some work, during which a GPU may have failed or a runner died.
    pub async fn recount(self) {
        if let Some(engine) = self.engine.get_value()
            && let Some((backend, workers)) = engine.census().await
            && let ModelStatus::Ready(ready) = self.status.get_untracked()
        {
            self.status.set(ModelStatus::Ready(Ready { backend, workers, ..ready }));
        }
    }

    fn stop(self, status: ModelStatus) {
        self.loading.cancel();
        if let Some(engine) = self.engine.try_update_value(Option::take).flatten() {
            engine.close();
        }
        self.status.set(status);
    }

    async fn load(self, engine: Rc<Engine>) {
        let backend = browser::parameter("backend");
        let options = Options {
            backend: Backend::ALL.into_iter().find(|known| Some(known.id()) == backend.as_deref()),
            workers: browser::parameter("workers").and_then(|count| count.parse().ok()),
        };
        match engine.load(options, |download| self.status.set(ModelStatus::Downloading(download))).await {
            Ok(ready) => {
                self.status.set(ModelStatus::Ready(ready));
                // Only now, so that storing the rest of the site does not delay the first answer.
                self.offline.set(browser::install().await && ready.stored);
            }
            Err(failure) => self.fail(failure.to_string()),
        }
    }
}
