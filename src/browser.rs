//! Small services of the browser.

use std::time::Duration;

use js_sys::Array;
use leptos::prelude::*;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, BlobPropertyBag, HtmlAnchorElement, Response, Url, UrlSearchParams};

/// The value of a parameter of the page's address.
pub fn parameter(name: &str) -> Option<String> {
    UrlSearchParams::new_with_str(&location().search().ok()?).ok()?.get(name)
}

/// The body of a [`Response`]; nothing for any other value.
pub async fn text_of(response: JsValue) -> Option<String> {
    response.dyn_into::<Response>().ok()?.text().ok()?.await.ok()?.as_string()
}

/// Hands `content` to the user as a downloaded file.
pub fn save_file(name: &str, media_type: &str, content: &str) -> Result<(), JsValue> {
    let options = BlobPropertyBag::new();
    options.set_type(media_type);
    let blob = Blob::new_with_str_sequence_and_options(&Array::of1(&content.into()), &options)?;
    let url = Url::create_object_url_with_blob(&blob)?;
    let link: HtmlAnchorElement = document().create_element("a")?.unchecked_into();
    link.set_href(&url);
    link.set_download(name);
    link.click();
    // Some browsers read the address only after they have asked where to save.
    set_timeout(move || Url::revoke_object_url(&url).unwrap_or_default(), Duration::from_mins(5));
    Ok(())
}

/// Whether `text` is now on the clipboard. A page that is served over plain HTTP has none.
pub async fn copy(text: &str) -> bool {
    let clipboard = window().navigator().clipboard();
    !clipboard.is_undefined() && clipboard.write_text(text).await.is_ok()
}

/// Has the site's code stored for use without a network. Returns once it is, or with `false` if it cannot be.
pub async fn install() -> bool {
    let workers = window().navigator().service_worker();
    if workers.is_undefined() {
        return false;
    }
    // Registering fails without a network, and a worker from an earlier visit then serves.
    workers.register("service-worker.js").await.ok();
    let Ok(ready) = workers.ready() else { return false };
    ready.await.is_ok()
}
