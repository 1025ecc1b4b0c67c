//! Finds a model's weights by name.

use std::borrow::Cow;
use std::path::Path;

use anyhow::{Context, Result};

use crate::files;

/// The name of the model that is built in.
pub const DEFAULT: &str = "default";

/// The weight file in a model's folder.
pub const FILE: &str = "default.safetensors";

/// Our own weights: those of `default`, or of the model in a folder.
pub fn heads(name: &Path) -> Result<Cow<'static, [u8]>> {
    if name == DEFAULT {
        return Ok(Cow::Borrowed(include_bytes!("../weights/default.safetensors")));
    }
    let advice = || format!("`{}` is neither `{DEFAULT}` nor a folder written by `overlap train`", name.display());
    Ok(files::read(&name.join(FILE)).with_context(advice)?.into())
}
