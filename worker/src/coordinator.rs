//! The worker that compares: it holds the caches and no model, so it is always free to feed the runners or to cancel.

use std::rc::Rc;

use futures::lock::Mutex;
use overlap_engine::{Comparer, Crew};

use crate::pool::Pool;
use crate::wire::{Failure, Note, Outcome, Request, Service};

pub(crate) const NAME: &str = "coordinator";

pub(crate) struct Coordinator {
    pool: Rc<Pool>,
    comparer: Mutex<Comparer>,
}

impl Coordinator {
    pub fn new() -> Self {
        Self { pool: Pool::new(), comparer: Mutex::default() }
    }
}

impl Service for Coordinator {
    async fn answer(&self, request: Request, note: &dyn Fn(Note)) -> Result<Outcome, Failure> {
        match request {
            Request::Load(options) => {
                let ready = self.pool.hire(options, |download| note(Note::Download(download))).await?;
                Ok(Outcome::Loaded(ready))
            }
            Request::Compare { a, b, strictness } => {
                let on_progress = |progress| note(Note::Progress(progress));
                let mut comparer = self.comparer.lock().await;
                let comparison = comparer.compare(&*self.pool, &a, &b, strictness, on_progress).await?;
                Ok(Outcome::Compared(comparison, self.pool.backend()))
            }
            Request::Run(job) => Ok(Outcome::Ran(self.pool.run(job).await?)),
            Request::Census => Ok(Outcome::Counted(self.pool.backend(), self.pool.size())),
        }
    }
}
