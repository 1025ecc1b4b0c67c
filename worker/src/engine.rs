//! A page's handle to the engine.

use std::cell::Cell;
use std::rc::Rc;

use overlap_comparison::{Comparison, Strictness};
use overlap_engine::{Crew, Done, Job, Progress};

use crate::coordinator;
use crate::wire::{Backend, Download, Failure, Link, Note, Options, Outcome, Ready, Request};

/// The engine, running in workers that end when this is closed or dropped.
///
/// Work may be sent at once: it waits for [`Engine::load`] to finish, unless it is refused first. Dropping a future
/// cancels its work. As a [`Crew`], it runs single jobs on the same workers.
pub struct Engine {
    link: Rc<Link>,
    workers: Cell<usize>,
}

impl Engine {
    pub fn start() -> Self {
        Self { link: Link::start(coordinator::NAME), workers: Cell::new(1) }
    }

    /// Loads the model, downloading what the browser has not stored. If that fails, so does all waiting work.
    pub async fn load(&self, options: Options, on_download: impl FnMut(Download)) -> Result<Ready, Failure> {
        let loaded = self.link.load(options, on_download).await;
        loaded.inspect(|ready| self.workers.set(ready.workers)).inspect_err(|failure| self.link.end(failure.clone()))
    }

    /// Compares two texts, and says which back end finished the work.
    pub async fn compare(
        &self,
        [a, b]: [String; 2],
        strictness: Strictness,
        mut on_progress: impl FnMut(Progress),
    ) -> Result<(Comparison, Backend), Failure> {
        let on_note = |note| {
            if let Note::Progress(progress) = note {
                on_progress(progress);
            }
        };
        match self.link.call(Request::Compare { a, b, strictness }, on_note).await? {
            Outcome::Compared(comparison, backend) => Ok((comparison, backend)),
            _ => unreachable!("an outcome matches its request"),
        }
    }

    /// The back end and the number of runners, which change when a GPU fails or a runner dies.
    pub async fn census(&self) -> Option<(Backend, usize)> {
        let Ok(Outcome::Counted(backend, workers)) = self.link.call(Request::Census, drop).await else { return None };
        self.workers.set(workers);
        Some((backend, workers))
    }

    /// Ends the workers, and with them any download. Waiting work fails with [`Failure::Closed`].
    pub fn close(&self) {
        self.link.end(Failure::Closed);
    }
}

impl Crew for Engine {
    fn size(&self) -> usize {
        self.workers.get()
    }

    async fn run(&self, job: Job) -> overlap_engine::Result<Done> {
        Ok(self.link.run(job).await?)
    }
}
