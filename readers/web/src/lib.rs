//! The file readers for JavaScript. Both functions throw an `Error` whose message is meant for users.

use wasm_bindgen::prelude::{JsError, wasm_bindgen};

/// The text of a file.
#[wasm_bindgen]
pub fn read(name: &str, bytes: &[u8]) -> Result<String, JsError> {
    Ok(overlap_readers::read(name, bytes)?)
}

/// Refuses a file by its `size`, before its bytes are loaded.
#[wasm_bindgen(js_name = checkSize)]
pub fn check_size(size: f64) -> Result<(), JsError> {
    Ok(overlap_readers::check_size(size as u64)?)
}
