//! The answering end, inside a worker.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use futures::future::{AbortHandle, abortable};
use js_sys::futures::spawn_local;
use wasm_bindgen::prelude::*;
use web_sys::MessageEvent;

use super::{Failure, Note, Outcome, Reply, Request, pack, unpack};
use crate::browser::scope;

/// A role that a worker can take.
pub(crate) trait Service: 'static {
    /// Requests run side by side, and a cancelled one is dropped where it waits.
    async fn answer(&self, request: Request, note: &dyn Fn(Note)) -> Result<Outcome, Failure>;
}

/// Hands every request that this worker receives to `service`.
pub(crate) fn serve(service: impl Service) {
    std::panic::set_hook(Box::new(|panic| web_sys::console::error_1(&panic.to_string().into())));
    let service = Rc::new(service);
    let running = Rc::new(RefCell::new(BTreeMap::<u32, AbortHandle>::new()));
    let on_message = Closure::<dyn Fn(MessageEvent)>::new(move |event| {
        let (id, request): (u32, Option<Request>) = unpack(&event);
        let Some(request) = request else {
            running.borrow().get(&id).map(AbortHandle::abort);
            return;
        };
        let (service, running) = (service.clone(), running.clone());
        let (task, handle) = abortable(async move {
            let outcome = service.answer(request, &|note| reply(id, Reply::Note(note))).await;
            reply(id, Reply::Last(outcome));
        });
        running.borrow_mut().insert(id, handle);
        spawn_local(async move {
            task.await.ok();
            running.borrow_mut().remove(&id);
        });
    });
    scope().set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
}

fn reply(id: u32, reply: Reply) {
    let (message, transfer) = pack(&(id, reply));
    scope().post_message_with_transfer(&message, &transfer).expect("bytes can be posted");
}
