//! The worker that holds a model and runs jobs on it.

use std::cell::OnceCell;

use overlap_engine::{Cpu, Crew, Model};

use crate::weights::{Check, Weights};
use crate::wire::{Backend, Download, Failure, Note, Outcome, Ready, Request, Service};

#[derive(Default)]
pub(crate) struct Runner {
    model: OnceCell<Model<Cpu>>,
}

impl Runner {
    async fn load(&self, check: Check, on_download: &dyn Fn(Download)) -> Result<Ready, LoadFailure> {
        let weights = Weights::fetch(check, on_download).await.map_err(LoadFailure::Missing)?;
        let model = Model::load(Cpu::new(), &weights.backbone, &weights.heads).map_err(LoadFailure::Damaged)?;
        self.model.get_or_init(|| model);
        Ok(Ready { backend: Backend::Cpu, workers: 1, stored: weights.stored })
    }
}

enum LoadFailure {
    Missing(Failure),
    Damaged(overlap_engine::Error),
}

impl Service for Runner {
    async fn answer(&self, request: Request, note: &dyn Fn(Note)) -> Result<Outcome, Failure> {
        match request {
            Request::Load(_) => {
                let on_download = |download| note(Note::Download(download));
                // The model checks its own bytes, so stored pieces are hashed only to find the one that it rejects.
                let mut loaded = self.load(Check::Size, &on_download).await;
                if let Err(LoadFailure::Damaged(_)) = loaded {
                    loaded = self.load(Check::Hash, &on_download).await;
                }
                loaded.map(Outcome::Loaded).map_err(|failure| match failure {
                    LoadFailure::Missing(failure) => failure,
                    LoadFailure::Damaged(error) => Failure::Broken(error.to_string()),
                })
            }
            Request::Run(job) => {
                let model = self.model.get().expect("the pool sends jobs only to a loaded runner");
                Ok(Outcome::Ran(model.run(job).await?))
            }
            Request::Compare { .. } => unreachable!("the coordinator compares"),
        }
    }
}
