//! Runners as a crew. Each has its own copy of the model, since shared memory would need special headers on the host.

use std::cell::Cell;
use std::rc::{Rc, Weak};

use futures::StreamExt;
use futures::channel::mpsc::{UnboundedReceiver, UnboundedSender, unbounded};
use futures::lock::Mutex;
use js_sys::futures::spawn_local;
use overlap_engine::{Crew, Done, Job};

use crate::browser::scope;
use crate::wire::{Backend, Download, Failure, Link, Options, Ready};

const MOST_RUNNERS: usize = 4;
/// A runner takes about a tenth of this.
const DEVICE_GB_PER_RUNNER: f64 = 2.0;

pub(crate) struct Pool {
    this: Weak<Self>,
    options: Cell<Options>,
    /// Runners that have loaded or are loading.
    size: Cell<usize>,
    backend: Cell<Backend>,
    idle: Mutex<UnboundedReceiver<Rc<Link>>>,
    rest: UnboundedSender<Rc<Link>>,
}

impl Pool {
    /// A pool in which jobs wait until [`Pool::hire`] has filled it.
    pub fn new() -> Rc<Self> {
        let (rest, idle) = unbounded();
        let (options, backend) = Default::default();
        Rc::new_cyclic(|this| Self {
            this: this.clone(),
            options,
            size: Cell::new(1),
            backend,
            idle: Mutex::new(idle),
            rest,
        })
    }

    /// Returns as soon as one runner can work. The others read the weights that it stored, and join when they can.
    pub async fn hire(
        self: &Rc<Self>,
        options: Options,
        mut on_download: impl FnMut(Download),
    ) -> Result<Ready, Failure> {
        self.options.set(options);
        let on_cpu = Options { backend: Some(Backend::Cpu), ..options };
        self.size.set(options.workers.unwrap_or_else(runners_for_this_device).clamp(1, MOST_RUNNERS));
        let mut first = Link::start("runner");
        let mut loaded = first.load(options, &mut on_download).await;
        // A browser's WebGPU may throw where it should report, and that ends the runner.
        if first.has_ended() && options.backend != on_cpu.backend {
            first = Link::start("runner");
            loaded = first.load(on_cpu, on_download).await;
        }
        let ready = loaded?;
        self.backend.set(ready.backend);
        self.release(first);
        // With nothing stored, each runner would download the weights again. A graphics card needs only one.
        if !ready.stored || ready.backend != Backend::Cpu {
            self.size.set(1);
        }
        for _ in 1..self.size.get() {
            let pool = self.clone();
            spawn_local(async move {
                let runner = Link::start("runner");
                match runner.load(on_cpu, drop).await {
                    Ok(_) => pool.release(runner),
                    Err(_) => pool.lose_one(),
                }
            });
        }
        Ok(Ready { workers: self.size.get(), ..ready })
    }

    pub fn backend(&self) -> Backend {
        self.backend.get()
    }

    /// Replaces the runner of a failed GPU with runners on the CPU. Jobs wait for those.
    fn leave_gpu(&self, runner: &Link) {
        runner.end(Failure::Closed);
        self.backend.set(Backend::Cpu);
        // The first new runner counts from now, or the loss of this one would close the pool.
        self.size.update(|size| size + 1);
        let pool = self.this.upgrade().expect("a pool that is in use is alive");
        spawn_local(async move {
            if pool.hire(Options { backend: Some(Backend::Cpu), ..pool.options.get() }, drop).await.is_err() {
                pool.rest.close_channel();
            }
        });
    }

    fn release(&self, runner: Rc<Link>) {
        self.rest.unbounded_send(runner).ok();
    }

    fn lose_one(&self) {
        self.size.update(|size| size - 1);
        if self.size.get() == 0 {
            self.rest.close_channel();
        }
    }
}

impl Crew for Pool {
    fn size(&self) -> usize {
        self.size.get().max(1)
    }

    /// The job of a runner that dies, as one does for lack of memory, goes to another while any is left.
    async fn run(&self, job: Job) -> overlap_engine::Result<Done> {
        let mut failure = Failure::Broken("The model stopped. The device may be short of memory.".to_owned());
        loop {
            let Some(runner) = self.idle.lock().await.next().await else { return Err(failure.into()) };
            let lease = Lease { pool: self, runner };
            match lease.runner.run(job.clone()).await {
                Err(Failure::Broken(_)) if self.backend() == Backend::WebGpu => self.leave_gpu(&lease.runner),
                Err(crash) if lease.runner.has_ended() => failure = crash,
                outcome => return Ok(outcome?),
            }
        }
    }
}

/// Gives its runner back however the job ends, cancellation included.
struct Lease<'p> {
    pool: &'p Pool,
    runner: Rc<Link>,
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        if self.runner.has_ended() {
            self.pool.lose_one();
        } else {
            self.pool.release(self.runner.clone());
        }
    }
}

fn runners_for_this_device() -> usize {
    let navigator = scope().navigator();
    // Only Chromium tells its memory. Elsewhere, assume little on a phone and enough on a computer.
    let told_gb = js_sys::Reflect::get(&navigator, &"deviceMemory".into()).ok().and_then(|gb| gb.as_f64());
    let is_phone = navigator.user_agent().is_ok_and(|agent| agent.contains("Mobi"));
    let memory_gb = told_gb.unwrap_or(if is_phone { 2.0 } else { 8.0 });
    navigator.hardware_concurrency().min(memory_gb / DEVICE_GB_PER_RUNNER) as usize
}
