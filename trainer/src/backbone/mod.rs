//! Gets the pretrained backbone: from the cache, or else from the hub or a folder, checked and quantised.

mod convert;
mod fetch;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use overlap_engine::weights::Weights;

pub use self::convert::rename;
pub use self::fetch::{MODEL, TOKENIZER, original};
use crate::files;

/// Names the cached file. Change it whenever the source or the conversion changes.
const CACHED: &str = "nli-MiniLM2-L6-H768-q7.safetensors";

/// Where downloads, features and checkpoints are kept.
pub fn cache_dir() -> Result<PathBuf> {
    let chosen = std::env::var_os("OVERLAP_CACHE").map(PathBuf::from);
    chosen.or(dirs::cache_dir().map(|dir| dir.join("overlap"))).context("there is no cache folder: set OVERLAP_CACHE")
}

/// The quantised backbone with its tokenizer, as one weight file. A damaged cache is made afresh.
pub fn quantised(folder: Option<&Path>) -> Result<Vec<u8>> {
    let path = cache_dir()?.join(CACHED);
    if let Ok(bytes) = std::fs::read(&path)
        && Weights::parse(&bytes).is_ok()
    {
        return Ok(bytes);
    }
    let bytes = convert::convert(&original(&MODEL, folder)?, &original(&TOKENIZER, folder)?)?;
    files::write(&path, &bytes)?;
    Ok(bytes)
}
