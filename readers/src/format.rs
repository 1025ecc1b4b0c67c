//! Which reader a file goes to.

use crate::ReadError;

pub enum Format {
    Text,
    Markdown,
    Html,
    Docx,
    Pdf,
}

/// The container of `.doc` files, and of `.docx` files that have a password.
const COMPOUND_FILE: &[u8] = b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1";

impl Format {
    /// A binary format's signature outranks the name, since downloads are often misnamed.
    pub fn of(name: &str, bytes: &[u8]) -> Result<Self, ReadError> {
        let extension = name.rsplit_once('.').map(|(_, extension)| extension.to_ascii_lowercase());
        match (bytes, extension.as_deref()) {
            ([b'%', b'P', b'D', b'F', b'-', ..], _) => Ok(Self::Pdf),
            ([b'P', b'K', 3, 4, ..], _) => Ok(Self::Docx),
            _ if bytes.starts_with(COMPOUND_FILE) => Err(refuse_compound_file(bytes)),
            _ if bytes.starts_with(br"{\rtf") => Err(ReadError::RichText),
            (_, Some("pdf")) => Ok(Self::Pdf),
            (_, Some("docx")) => Ok(Self::Docx),
            (_, Some("md" | "markdown")) => Ok(Self::Markdown),
            (_, Some("html" | "htm" | "xhtml")) => Ok(Self::Html),
            (_, Some("txt")) => Ok(Self::Text),
            _ if opens_like_html(bytes) => Ok(Self::Html),
            _ => Ok(Self::Text),
        }
    }
}

fn refuse_compound_file(bytes: &[u8]) -> ReadError {
    let entry: Vec<u8> = "EncryptedPackage".encode_utf16().flat_map(u16::to_le_bytes).collect();
    if bytes.windows(entry.len()).any(|window| window == entry) { ReadError::Locked } else { ReadError::OldWord }
}

fn opens_like_html(bytes: &[u8]) -> bool {
    let (head, ..) = encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(1024)]);
    let head = head.trim_start().to_ascii_lowercase();
    head.starts_with('<') && (head.contains("<!doctype html") || head.contains("<html"))
}
