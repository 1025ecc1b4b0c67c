//! The calling end: a worker, and the calls that it has yet to answer.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeMap;
use std::rc::{Rc, Weak};

use futures::StreamExt;
use futures::channel::mpsc::{UnboundedSender, unbounded};
use overlap_engine::{Done, Job};
use wasm_bindgen::prelude::*;
use web_sys::{Event, MessageEvent, Worker};

use super::{Download, Failure, Note, Options, Outcome, Ready, Reply, Request, pack, unpack};
use crate::browser::{describe, spawn_worker};

/// A worker that lives as long as this value.
pub(crate) struct Link {
    worker: Option<Worker>,
    /// Set once the worker is gone: what every call answers from then on.
    ended: OnceCell<Failure>,
    last_id: Cell<u32>,
    waiting: RefCell<BTreeMap<u32, UnboundedSender<Reply>>>,
    on_message: Closure<dyn Fn(MessageEvent)>,
    on_error: Closure<dyn Fn(Event)>,
}

impl Link {
    pub fn start(role: &str) -> Rc<Self> {
        let worker = spawn_worker("worker.js", role);
        let link = Rc::new_cyclic(|link: &Weak<Self>| Self {
            worker: worker.clone().ok(),
            ended: OnceCell::new(),
            last_id: Cell::new(0),
            waiting: RefCell::default(),
            on_message: handler(link, Self::deliver),
            on_error: handler(link, |link, event: Event| {
                // Else a runner's crash would also count as one of the coordinator.
                event.prevent_default();
                link.end(crash(&event));
            }),
        });
        match worker {
            Ok(worker) => {
                worker.set_onmessage(Some(link.on_message.as_ref().unchecked_ref()));
                worker.set_onerror(Some(link.on_error.as_ref().unchecked_ref()));
            }
            Err(error) => link.end(crash(&error)),
        }
        link
    }

    /// Sends a request and waits for its outcome. Dropping the future cancels the request.
    pub async fn call(&self, request: Request, mut on_note: impl FnMut(Note)) -> Result<Outcome, Failure> {
        if let Some(failure) = self.ended.get() {
            return Err(failure.clone());
        }
        self.last_id.update(|id| id.wrapping_add(1));
        let call = Call { link: self, id: self.last_id.get() };
        let (sender, mut replies) = unbounded();
        self.waiting.borrow_mut().insert(call.id, sender);
        self.post(call.id, Some(request));
        loop {
            match replies.next().await {
                Some(Reply::Note(note)) => on_note(note),
                Some(Reply::Last(outcome)) => return outcome,
                None => return Err(self.ended.get().cloned().unwrap_or(Failure::Closed)),
            }
        }
    }

    pub async fn load(&self, options: Options, mut on_download: impl FnMut(Download)) -> Result<Ready, Failure> {
        let on_note = |note| {
            if let Note::Download(download) = note {
                on_download(download);
            }
        };
        match self.call(Request::Load(options), on_note).await? {
            Outcome::Loaded(ready) => Ok(ready),
            _ => unreachable!("an outcome matches its request"),
        }
    }

    pub async fn run(&self, job: Job) -> Result<Done, Failure> {
        match self.call(Request::Run(job), drop).await? {
            Outcome::Ran(done) => Ok(done),
            _ => unreachable!("an outcome matches its request"),
        }
    }

    /// Stops the worker at once, and answers every present and future call with `failure`.
    pub fn end(&self, failure: Failure) {
        self.ended.get_or_init(|| failure);
        self.waiting.borrow_mut().clear();
        if let Some(worker) = &self.worker {
            worker.set_onmessage(None);
            worker.set_onerror(None);
            worker.terminate();
        }
    }

    pub fn has_ended(&self) -> bool {
        self.ended.get().is_some()
    }

    /// `None` cancels call `id`.
    fn post(&self, id: u32, request: Option<Request>) {
        let (message, transfer) = pack(&(id, request));
        if let Some(Err(error)) = self.worker.as_ref().map(|to| to.post_message_with_transfer(&message, &transfer)) {
            self.end(crash(&error));
        }
    }

    fn deliver(&self, event: MessageEvent) {
        let (id, reply): (u32, Reply) = unpack(&event);
        let mut waiting = self.waiting.borrow_mut();
        let caller = if matches!(reply, Reply::Last(_)) { waiting.remove(&id) } else { waiting.get(&id).cloned() };
        // A reply may cross its cancellation, and then nobody is listening.
        caller.and_then(|caller| caller.unbounded_send(reply).ok());
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.end(Failure::Closed);
    }
}

/// Cancels its call if that is still unanswered.
struct Call<'l> {
    link: &'l Link,
    id: u32,
}

impl Drop for Call<'_> {
    fn drop(&mut self) {
        let unanswered = self.link.waiting.borrow_mut().remove(&self.id).is_some();
        if unanswered {
            self.link.post(self.id, None);
        }
    }
}

fn handler<E: wasm_bindgen::convert::FromWasmAbi + 'static>(
    link: &Weak<Link>,
    handle: fn(&Link, E),
) -> Closure<dyn Fn(E)> {
    let link = link.clone();
    Closure::new(move |event| {
        if let Some(link) = link.upgrade() {
            handle(&link, event);
        }
    })
}

fn crash(error: &JsValue) -> Failure {
    let cause = describe(error);
    let cause = cause.trim_start_matches("Uncaught ").trim_end_matches('.');
    Failure::Broken(format!("The model stopped ({cause}). Try again, or reload the page."))
}
