//! Finds a model's weights by name, and loads them.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use overlap_engine::backend::Device;
use overlap_engine::{Cpu, Model, Strictness};

use crate::{backbone, files};

/// The name of the model that is built in.
pub const DEFAULT: &str = "default";

/// The weight file in a model's folder.
pub const FILE: &str = "default.safetensors";

/// Our own weights: those of `default`, or of the model in a folder.
pub fn heads(name: &Path) -> Result<Cow<'static, [u8]>> {
    if name == DEFAULT {
        return Ok(Cow::Borrowed(include_bytes!("../weights/default.safetensors")));
    }
    let advice =
        || format!("the model `{}` is neither `{DEFAULT}` nor a folder written by `overlap train`", name.display());
    Ok(files::read(&name.join(FILE)).with_context(advice)?.into())
}

pub fn load(name: &Path, backbone_dir: Option<&Path>) -> Result<Model<Cpu>> {
    load_on(Cpu::new(), name, backbone_dir)
}

pub fn load_on<D: Device>(device: D, name: &Path, backbone_dir: Option<&Path>) -> Result<Model<D>> {
    let heads = heads(name)?;
    Ok(Model::load(device, &backbone::quantised(backbone_dir)?, &heads)?)
}

#[derive(clap::Args)]
pub struct Settings {
    /// `default`, or a folder written by `overlap train`
    #[arg(long, value_name = "NAME", default_value = DEFAULT)]
    pub model: PathBuf,
    /// How sure the model must be of a finding
    #[arg(long, value_name = "LEVEL", default_value = "balanced", value_parser = strictness())]
    pub strictness: Strictness,
}

fn strictness() -> impl TypedValueParser<Value = Strictness> {
    PossibleValuesParser::new(["strict", "balanced", "generous"]).try_map(|name| serde_json::from_value(name.into()))
}

impl Settings {
    pub fn load(&self, backbone_dir: Option<&Path>) -> Result<Model<Cpu>> {
        load(&self.model, backbone_dir)
    }
}
