//! The backbone's original files, pinned by their hashes.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use sha2::{Digest, Sha256};
use ureq::tls::{RootCerts, TlsConfig};

use crate::{files, progress};

const REPOSITORY: &str = "cross-encoder/nli-MiniLM2-L6-H768";
const REVISION: &str = "b95119ce93d3e065de6214e38cd4a97b0f2f2c6d";

pub struct Pinned {
    name: &'static str,
    sha256: &'static str,
    bytes: u64,
}

pub const MODEL: Pinned = Pinned {
    name: "model.safetensors",
    sha256: "ec9c5b6a08b60d7a01b465c7ed44b496244dfd1bed3274c95875a74cea89ab35",
    bytes: 328_499_560,
};

pub const TOKENIZER: Pinned = Pinned {
    name: "tokenizer.json",
    sha256: "82139106e603ee4e1d5bc99d056ccbed5a92bc24848b1b5a7137c26e00d0dbf6",
    bytes: 1_356_048,
};

impl Pinned {
    fn check(&self, bytes: Vec<u8>) -> Result<Vec<u8>> {
        let found: String = Sha256::digest(&bytes).iter().map(|byte| format!("{byte:02x}")).collect();
        ensure!(found == self.sha256, "this is not the `{}` of {REPOSITORY} (its SHA-256 is {found})", self.name);
        Ok(bytes)
    }

    fn download(&self) -> Result<Vec<u8>> {
        let hub = std::env::var("HF_ENDPOINT").unwrap_or_else(|_| "https://huggingface.co".into());
        let tls = TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build();
        let agent = ureq::Agent::config_builder().tls_config(tls).build().new_agent();
        let get = |revision| agent.get(format!("{hub}/{REPOSITORY}/resolve/{revision}/{}", self.name)).call();
        // Some mirrors serve only `main`. The hash is the real pin.
        let body = get(REVISION).or_else(|_| get("main"))?.into_body().into_reader();
        let mut bytes = Vec::new();
        progress::bytes(&format!("Fetching {}", self.name), self.bytes)
            .wrap_read(body.take(self.bytes + 1))
            .read_to_end(&mut bytes)?;
        self.check(bytes)
    }
}

/// One of the original files: from `folder` if one is given, else from the cache or the hub.
pub fn original(file: &Pinned, folder: Option<&Path>) -> Result<Vec<u8>> {
    let read = |path: &Path| file.check(std::fs::read(path)?);
    if let Some(path) = folder.map(|folder| folder.join(file.name)) {
        return read(&path).with_context(|| format!("cannot use {}", path.display()));
    }
    let path = super::cache_dir()?.join("original").join(file.name);
    read(&path).or_else(|_| {
        let advice = || format!("cannot fetch {} of {REPOSITORY}; with no network, pass --backbone DIR", file.name);
        let bytes = file.download().with_context(advice)?;
        files::write(&path, &bytes)?;
        Ok(bytes)
    })
}
