//! Reading and writing files, with errors that name them.

use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result};
use serde::de::DeserializeOwned;

pub fn read(path: &Path) -> Result<Vec<u8>> {
    std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

/// A UTF-8 file, gzipped if its name says so.
pub fn read_text(path: &Path) -> Result<String> {
    let bytes = read(path)?;
    let mut reader: Box<dyn Read> = match path.extension() {
        Some(extension) if extension == "gz" => Box::new(flate2::read::MultiGzDecoder::new(&bytes[..])),
        _ => Box::new(&bytes[..]),
    };
    let mut text = String::new();
    reader.read_to_string(&mut text).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(text)
}

/// Parses JSON Lines, stopping at the first bad one.
pub fn parse_lines<T: DeserializeOwned>(name: &Path, text: &str) -> Result<Vec<T>> {
    let lines = text.trim_start_matches('\u{feff}').lines().zip(1..).filter(|(line, _)| !line.trim().is_empty());
    lines
        .map(|(line, number)| serde_json::from_str(line).with_context(|| format!("{}, line {number}", name.display())))
        .collect()
}

/// Writes a file whole or not at all, so that an interrupted or simultaneous run leaves nothing half-written.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let attempt = || -> Result<()> {
        let folder = std::path::absolute(path)?.parent().context("it is not a file's name")?.to_owned();
        std::fs::create_dir_all(&folder)?;
        let mut file = tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
        file.write_all(bytes)?;
        file.persist(path)?;
        Ok(())
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))
}
