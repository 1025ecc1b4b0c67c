//! The engine in a browser, off the main thread.
//!
//! ```text
//! page            coordinator             runners (one to four)
//! Engine  ---->   Comparer + Pool  ---->  Model
//! ```
//!
//! One program serves as coordinator and as runner, and both arrows carry the same requests and replies. A page needs
//! only [`Engine`].

mod browser;
mod coordinator;
mod engine;
mod pool;
mod runner;
mod weights;
mod wire;

pub use browser::{asset, describe, open_cache, spawn_worker};
pub use engine::Engine;
pub use wire::{Backend, Download, Failure, Options, Ready};

/// Answers requests in the role for which this worker was started.
pub fn serve() {
    if browser::scope().name() == coordinator::NAME {
        wire::serve(coordinator::Coordinator::new());
    } else {
        wire::serve(runner::Runner::default());
    }
}
