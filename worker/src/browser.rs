//! What the page and its workers both need from the browser.

use js_sys::{Array, JsString};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, BlobPropertyBag, Cache, CacheStorage, DedicatedWorkerGlobalScope, Url, Worker};
use web_sys::{WorkerOptions, WorkerType};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(thread_local_v2, js_namespace = ["import", "meta"], js_name = url)]
    static MODULE_URL: JsString;
}

/// The address of a file, relative to the folder that holds this release's code.
pub fn asset(path: &str) -> String {
    let base = MODULE_URL.with(|url| String::from(url));
    Url::new_with_base(path, &base).expect("a module has an absolute address").href()
}

/// Starts a script of this release as a worker.
///
/// A worker that starts from a `blob:` address inherits the page's content security policy. One that started from its
/// own address would have none on a host that sends no headers.
pub fn spawn_worker(script: &str, name: &str) -> Result<Worker, JsValue> {
    let address = serde_json::Value::from(asset(script));
    let source = format!("const SCRIPT = {address};\n{}", include_str!("bootstrap.js"));
    let javascript = BlobPropertyBag::new();
    javascript.set_type("text/javascript");
    let blob = Blob::new_with_str_sequence_and_options(&Array::of1(&source.into()), &javascript)?;
    let options = WorkerOptions::new();
    options.set_type(WorkerType::Module);
    options.set_name(name);
    Worker::new_with_options(&Url::create_object_url_with_blob(&blob)?, &options)
}

/// A store that outlasts the visit. There is none over plain HTTP, nor in some private windows.
pub async fn open_cache(name: &str) -> Option<Cache> {
    let caches = js_sys::Reflect::get(&js_sys::global(), &"caches".into()).ok()?;
    let caches: CacheStorage = caches.dyn_into().ok()?;
    Some(caches.open(name).await.ok()?.unchecked_into())
}

/// The message of a thrown value.
pub fn describe(error: &JsValue) -> String {
    let message = js_sys::Reflect::get(error, &"message".into()).ok().and_then(|message| message.as_string());
    message.or_else(|| error.as_string()).unwrap_or_else(|| "its code could not be loaded".to_owned())
}

pub(crate) fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}
