//! Calls from one thread to another: a request goes out, and notes of progress come back until the outcome does.

mod link;
mod messages;
mod serve;

pub(crate) use link::Link;
pub use messages::{Backend, Download, Failure, Options, Ready};
pub(crate) use messages::{Note, Outcome, Reply, Request};
pub(crate) use serve::{Service, serve};

use js_sys::{Array, Uint8Array};
use serde::{Serialize, de::DeserializeOwned};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::MessageEvent;

/// A message and its transfer list, as `postMessage` takes them.
fn pack(message: &impl Serialize) -> (JsValue, JsValue) {
    let bytes = postcard::to_allocvec(message).expect("a message has a fixed shape");
    let array = Uint8Array::new_from_slice(&bytes);
    let transfer = Array::of1(&array.buffer());
    (array.into(), transfer.into())
}

fn unpack<T: DeserializeOwned>(event: &MessageEvent) -> T {
    let bytes = event.data().unchecked_into::<Uint8Array>().to_vec();
    postcard::from_bytes(&bytes).expect("both ends are of one release, and a message has a fixed shape")
}
