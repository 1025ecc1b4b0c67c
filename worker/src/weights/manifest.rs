//! `model.json`: the pieces that make up each weight file. It lies beside the code, so the two cannot part.

use js_sys::Uint8Array;
use serde::Deserialize;
use sha2::{Digest, Sha256};
use wasm_bindgen::JsCast;

use super::download::{body, damaged, unreachable};
use crate::browser::{asset, scope};
use crate::wire::Failure;

#[derive(Deserialize)]
pub(super) struct Manifest {
    pub backbone: Vec<Piece>,
    pub heads: Vec<Piece>,
}

/// A stretch of a weight file. The site holds it gzipped, under its hash.
#[derive(Deserialize)]
pub(super) struct Piece {
    /// Of the inflated bytes, in hexadecimal.
    sha256: String,
    pub bytes: usize,
    pub gzip_bytes: usize,
}

impl Manifest {
    pub async fn fetch() -> Result<Self, Failure> {
        let response = scope().fetch_with_str(&asset("model.json")).await.map_err(unreachable)?;
        let json = body(response.unchecked_ref()).await.map_err(unreachable)?;
        serde_json::from_slice(&json.to_vec()).map_err(|_| damaged())
    }
}

impl Piece {
    /// Not `.gz`: some hosts would mark that as an encoding, and the browser would then inflate it unasked.
    pub fn url(&self) -> String {
        asset(&format!("../weights/{}.bin", self.sha256))
    }

    pub fn is(&self, bytes: &Uint8Array) -> bool {
        const STEP: u32 = 1 << 16;
        // In steps, since a wasm memory that has grown to hold a whole copy never shrinks.
        let mut hash = Sha256::new();
        for start in (0..bytes.length()).step_by(STEP as usize) {
            hash.update(bytes.subarray(start, start + STEP).to_vec());
        }
        let hex: String = hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect();
        bytes.length() as usize == self.bytes && hex == self.sha256
    }
}
