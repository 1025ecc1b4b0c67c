//! Spreads one comparison over every core.

use std::sync::Arc;

use futures::channel::oneshot;
use overlap_engine::backend::Backend;
use overlap_engine::{Crew, Done, Error, Job, Model, Result};

pub struct Threads<B: Backend>(pub Arc<Model<B>>);

impl<B: Backend> Crew for Threads<B>
where
    Model<B>: Send + Sync + 'static,
{
    fn size(&self) -> usize {
        rayon::current_num_threads()
    }

    async fn run(&self, job: Job) -> Result<Done> {
        let (model, (sender, receiver)) = (self.0.clone(), oneshot::channel());
        // Nobody listens if the comparison was given up.
        rayon::spawn(move || drop(sender.send(pollster::block_on(model.run(job)))));
        receiver.await.map_err(|_| Error::Backend("a thread stopped".into()))?
    }
}
