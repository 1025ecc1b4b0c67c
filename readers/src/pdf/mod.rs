//! PDFs hold placed glyphs, not text. They become lines, lose their page furniture, and are joined into paragraphs.

mod furniture;
mod glyphs;
mod lines;
mod paragraphs;
mod streams;

use hayro_interpret::InterpreterCache;
use hayro_interpret::hayro_syntax::{LoadPdfError, Pdf};

use crate::{MAX_BYTES, ReadError};

const DAMAGED: ReadError = ReadError::Damaged("PDF");

pub fn read(bytes: &[u8]) -> Result<String, ReadError> {
    // The parser salvages what it can, which would pass off half a download as the whole text.
    let last = |word: &[u8]| bytes.windows(word.len()).rposition(|window| window == word);
    if last(b"%%EOF") <= last(b"endobj") {
        return Err(DAMAGED);
    }
    let pdf = Pdf::new(bytes.to_vec()).map_err(|error| match error {
        LoadPdfError::Decryption(_) => ReadError::Locked,
        LoadPdfError::Invalid => DAMAGED,
    })?;
    streams::check(&pdf)?;

    let cache = InterpreterCache::new();
    let mut pages = Vec::new();
    let (mut unpacked, mut scanned) = (0, 0);
    for page in pdf.pages().iter() {
        // Pages can share a stream, so their sum can pass the limit where the file's streams do not.
        unpacked += page.page_stream().map_or(0, <[u8]>::len) as u64;
        if unpacked > MAX_BYTES {
            return Err(ReadError::TooLargeUnpacked);
        }
        let drawn = glyphs::draw(page, &cache);
        scanned += usize::from(drawn.is_scan());
        pages.push(lines::of(drawn));
    }
    if scanned * 2 > pages.len() {
        return Err(ReadError::Scanned);
    }

    furniture::remove(&mut pages);
    let text = paragraphs::join(&pages);
    // A few symbols without a letter are usual, in formulas and bullets.
    if text.matches(char::REPLACEMENT_CHARACTER).count() * 10 > text.chars().count() {
        return Err(ReadError::UnknownLetters);
    }
    Ok(text)
}
