//! The worker that holds a model and runs jobs on it.

use std::cell::OnceCell;

use overlap_engine::backend::gpu::{Adapters, Gpu};
use overlap_engine::{Cpu, Crew, Model};

use crate::weights::{Check, Weights};
use crate::wire::{Backend, Download, Failure, Note, Outcome, Ready, Request, Service};

#[derive(Default)]
pub(crate) struct Runner {
    model: OnceCell<Loaded>,
}

enum Loaded {
    Cpu(Box<Model<Cpu>>),
    Gpu(Box<Model<Gpu>>),
}

impl Runner {
    async fn load(
        &self,
        wish: Option<Backend>,
        check: Check,
        on_download: &dyn Fn(Download),
    ) -> Result<Ready, LoadFailure> {
        let (gpu, weights) = futures::join!(open_gpu(wish), Weights::fetch(check, on_download));
        let Weights { backbone, heads, stored } = weights.map_err(LoadFailure::Missing)?;
        let (backend, model) = match gpu {
            Some(gpu) => (Backend::WebGpu, Model::load(gpu, &backbone, &heads).map(Box::new).map(Loaded::Gpu)),
            None => (Backend::Cpu, Model::load(Cpu::new(), &backbone, &heads).map(Box::new).map(Loaded::Cpu)),
        };
        let model = model.map_err(LoadFailure::Damaged)?;
        self.model.get_or_init(|| model);
        Ok(Ready { backend, workers: 1, stored })
    }
}

/// A GPU that has passed its self-check. One that is emulated is far slower than the CPU, so it must be asked for.
async fn open_gpu(wish: Option<Backend>) -> Option<Gpu> {
    let adapters = match wish {
        Some(Backend::Cpu) => return None,
        Some(Backend::WebGpu) => Adapters::Any,
        None => Adapters::Hardware,
    };
    Gpu::open(adapters).await.inspect_err(|error| web_sys::console::debug_1(&error.to_string().into())).ok()
}

enum LoadFailure {
    Missing(Failure),
    Damaged(overlap_engine::Error),
}

impl Service for Runner {
    async fn answer(&self, request: Request, note: &dyn Fn(Note)) -> Result<Outcome, Failure> {
        match request {
            Request::Load(options) => {
                let on_download = |download| note(Note::Download(download));
                // The model checks its own bytes, so stored pieces are hashed only to find the one that it rejects.
                let mut loaded = self.load(options.backend, Check::Size, &on_download).await;
                if let Err(LoadFailure::Damaged(_)) = loaded {
                    loaded = self.load(options.backend, Check::Hash, &on_download).await;
                }
                loaded.map(Outcome::Loaded).map_err(|failure| match failure {
                    LoadFailure::Missing(failure) => failure,
                    LoadFailure::Damaged(error) => Failure::Broken(error.to_string()),
                })
            }
            Request::Run(job) => match self.model.get().expect("the pool sends jobs only to a loaded runner") {
                Loaded::Cpu(model) => Ok(Outcome::Ran(model.run(job).await?)),
                Loaded::Gpu(model) => Ok(Outcome::Ran(model.run(job).await?)),
            },
            Request::Compare { .. } | Request::Census => unreachable!("the coordinator answers these"),
        }
    }
}
