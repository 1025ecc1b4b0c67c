//! One piece, from the site to checked bytes.

use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;
use web_sys::{ReadableStreamDefaultReader, ReadableStreamReadResult, ReadableWritablePair};
use web_sys::{RequestCache, RequestInit, Response};

use super::manifest::Piece;
use crate::browser::scope;
use crate::wire::Failure;

// web-sys has this class only behind its unstable flag.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(extends = ReadableWritablePair)]
    type DecompressionStream;

    #[wasm_bindgen(constructor, catch)]
    fn new(format: &str) -> Result<DecompressionStream, JsValue>;
}

/// `on_bytes` is told the size of each chunk as it arrives.
pub(super) async fn download(piece: &Piece, on_bytes: impl Fn(usize)) -> Result<Uint8Array, Failure> {
    // The HTTP cache would keep a second copy, and would answer a retry with the same bad bytes.
    let request = RequestInit::new();
    request.set_cache(RequestCache::NoStore);
    let response: Response = scope().fetch_with_str_and_init(&piece.url(), &request).await.map_err(unreachable)?.into();
    if !response.ok() {
        let status = response.status();
        return Err(Failure::Broken(format!(
            "The model could not be downloaded: the site answered with error {status}. Try again, or reload the page."
        )));
    }

    let reader: ReadableStreamDefaultReader = response.body().ok_or_else(damaged)?.get_reader().unchecked_into();
    let gzip = Uint8Array::new_with_length(piece.gzip_bytes as u32);
    let mut filled = 0;
    loop {
        let read: ReadableStreamReadResult = reader.read().await.map_err(unreachable)?.unchecked_into();
        let Ok(chunk) = read.get_value().dyn_into::<Uint8Array>() else { break };
        if chunk.length() > gzip.length() - filled {
            return Err(damaged());
        }
        gzip.set(&chunk, filled);
        filled += chunk.length();
        on_bytes(chunk.length() as usize);
    }
    inflate(&gzip).await.ok().filter(|bytes| piece.is(bytes)).ok_or_else(damaged)
}

async fn inflate(gzip: &Uint8Array) -> Result<Uint8Array, JsValue> {
    let stream = Response::new_with_opt_js_u8_array(Some(gzip))?.body().ok_or(JsValue::NULL)?;
    let inflater = DecompressionStream::new("gzip")?;
    body(&Response::new_with_opt_readable_stream(Some(&stream.pipe_through(&inflater)))?).await
}

pub(super) async fn body(response: &Response) -> Result<Uint8Array, JsValue> {
    Ok(Uint8Array::new(&response.array_buffer()?.await?))
}

pub(super) fn unreachable(_: JsValue) -> Failure {
    let message = "The model could not be downloaded. Check the connection and try again: it resumes where it stopped.";
    Failure::Broken(message.to_owned())
}

pub(super) fn damaged() -> Failure {
    let message = "Part of the model arrived damaged, or the site sent something else in its place. It was not kept.";
    Failure::Broken(message.to_owned())
}
