//! The model's bytes: from the browser's storage where they are there and whole, else from the site.

mod download;
mod manifest;

use std::cell::Cell;

use futures::{StreamExt, TryStreamExt, stream};
use js_sys::Uint8Array;
use wasm_bindgen::JsCast;
use web_sys::{Cache, Response};

use crate::browser::open_cache;
use crate::wire::{Download, Failure};
use manifest::{Manifest, Piece};

/// `public/service-worker.js` removes from this cache the pieces that no longer belong to the site.
const CACHE: &str = "overlap-weights-1";
/// Keeps the line busy while a piece is being checked and stored.
const PIECES_AT_ONCE: usize = 3;

/// How closely a stored piece is looked at. A downloaded one is always hashed.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Check {
    Size,
    Hash,
}

/// The two arguments of `Model::load`.
pub(crate) struct Weights {
    pub backbone: Vec<u8>,
    pub heads: Vec<u8>,
    /// Every piece is now in the browser's storage.
    pub stored: bool,
}

impl Weights {
    pub async fn fetch(check: Check, on_download: &dyn Fn(Download)) -> Result<Self, Failure> {
        let (manifest, cache) = futures::join!(Manifest::fetch(), open_cache(CACHE));
        let Manifest { backbone, heads } = manifest?;
        let total = backbone.iter().chain(&heads).map(|piece| piece.gzip_bytes).sum();
        let source =
            Source { stored: Cell::new(cache.is_some()), cache, check, received: 0.into(), total, on_download };
        let (backbone, heads) = (source.file(&backbone).await?, source.file(&heads).await?);
        Ok(Self { backbone, heads, stored: source.stored.get() })
    }
}

struct Source<'s> {
    cache: Option<Cache>,
    check: Check,
    stored: Cell<bool>,
    received: Cell<usize>,
    total: usize,
    on_download: &'s dyn Fn(Download),
}

impl Source<'_> {
    async fn file(&self, pieces: &[Piece]) -> Result<Vec<u8>, Failure> {
        let mut file = vec![0; pieces.iter().map(|piece| piece.bytes).sum()];
        let mut arrivals = stream::iter(pieces).map(|piece| self.piece(piece)).buffered(PIECES_AT_ONCE);
        let mut filled = 0;
        while let Some(bytes) = arrivals.try_next().await? {
            let length = bytes.length() as usize;
            bytes.copy_to(&mut file[filled..filled + length]);
            filled += length;
        }
        Ok(file)
    }

    async fn piece(&self, piece: &Piece) -> Result<Uint8Array, Failure> {
        if let Some(bytes) = self.read(piece).await {
            self.received.update(|received| received + piece.gzip_bytes);
            return Ok(bytes);
        }
        let bytes = download::download(piece, |count| {
            self.received.update(|received| received + count);
            (self.on_download)(Download { received: self.received.get(), total: self.total });
        })
        .await?;
        if self.write(piece, &bytes).await.is_none() {
            self.stored.set(false);
        }
        Ok(bytes)
    }

    async fn read(&self, piece: &Piece) -> Option<Uint8Array> {
        let response: Response = self.cache.as_ref()?.match_with_str(&piece.url()).await.ok()?.dyn_into().ok()?;
        let bytes = download::body(&response).await.ok()?;
        let whole = match self.check {
            Check::Size => bytes.length() as usize == piece.bytes,
            Check::Hash => piece.is(&bytes),
        };
        whole.then_some(bytes)
    }

    /// Stores a piece inflated, which spares every later start that work.
    async fn write(&self, piece: &Piece, bytes: &Uint8Array) -> Option<()> {
        let cache = self.cache.as_ref()?;
        let response = Response::new_with_opt_js_u8_array(Some(bytes)).ok()?;
        cache.put_with_str(&piece.url(), &response).await.ok().map(drop)
    }
}
