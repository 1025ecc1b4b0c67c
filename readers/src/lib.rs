//! The text of a `.txt`, `.md`, `.html`, `.docx` or `.pdf` file. No I/O, so the page and the command line share it.
//!
//! ```
//! let text = overlap_readers::read("note.md", b"# Bridge\nIt *closed* on Monday.")?;
//! assert_eq!(text, "Bridge\n\nIt closed on Monday.");
//! # Ok::<(), overlap_readers::ReadError>(())
//! ```

mod blocks;
mod docx;
mod error;
mod format;
mod html;
mod pdf;

pub use error::ReadError;
use format::Format;

/// The most that a file may hold, packed or unpacked.
pub const MAX_BYTES: u64 = 50_000_000;

/// Refuses a file by its size, so that it need not be loaded first.
pub fn check_size(bytes: u64) -> Result<(), ReadError> {
    if bytes > MAX_BYTES { Err(ReadError::TooLarge) } else { Ok(()) }
}

/// The text of a file, with a blank line between paragraphs, headings, list items and table rows. Plain text comes
/// back as it is. `name` serves only to tell the format.
pub fn read(name: &str, bytes: &[u8]) -> Result<String, ReadError> {
    check_size(bytes.len() as u64)?;
    if bytes.is_empty() {
        return Err(ReadError::Empty);
    }
    let text = match Format::of(name, bytes)? {
        Format::Text => decode(bytes)?,
        Format::Markdown => html::read_markdown(&decode(bytes)?)?,
        Format::Html => html::read_article(&decode(bytes)?)?,
        Format::Docx => docx::read(bytes)?,
        Format::Pdf => pdf::read(bytes)?,
    };
    if text.trim().is_empty() { Err(ReadError::Empty) } else { Ok(text) }
}

/// UTF-8, or what a byte-order mark says. No other encoding is guessed at, since a wrong guess changes names.
fn decode(bytes: &[u8]) -> Result<String, ReadError> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    if text.contains('\0') {
        Err(ReadError::Binary)
    } else if malformed {
        Err(ReadError::Encoding)
    } else {
        Ok(text.into_owned())
    }
}
