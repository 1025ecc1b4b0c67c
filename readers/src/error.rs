//! Why a file gave no text.

use crate::MAX_BYTES;

/// `Display` gives the message for users: the cause, then what to do. The caller adds the file's name.
#[derive(Clone, Copy, Debug, Eq, PartialEq, thiserror::Error)]
pub enum ReadError {
    #[error("The file is larger than {} MB. Split it, or paste the part that you need.", MAX_BYTES / 1_000_000)]
    TooLarge,
    #[error("The file is larger than {} MB once unpacked. Split it, or paste the part that you need.", MAX_BYTES / 1_000_000)]
    TooLargeUnpacked,
    #[error("The file has no text in it. Choose another file, or paste the text.")]
    Empty,
    #[error("The file is binary, not text. Use a .txt (in UTF-8), .md, .html, .docx or .pdf file.")]
    Binary,
    #[error("The file's text is in an unknown encoding. Save it as UTF-8, or paste the text.")]
    Encoding,
    #[error("The file is in an old Office format such as .doc. Save it as .docx or PDF.")]
    OldWord,
    #[error("The file is in Rich Text Format. Save it as .docx or plain text.")]
    RichText,
    #[error("The file is an archive, or an office file other than .docx. Unpack it, or save it as .docx or PDF.")]
    Archive,
    #[error("The file is locked with a password. Open it, and save a copy without one.")]
    Locked,
    #[error("The PDF is scanned: its pages are pictures, not text. Run it through text recognition (OCR) first.")]
    Scanned,
    #[error("The PDF's fonts do not say which letters they draw. Run it through text recognition (OCR) first.")]
    UnknownLetters,
    #[error("The file is damaged, or is not a {0}. Download or save it again.")]
    Damaged(&'static str),
    #[error("The page's markup is too large or too deeply nested. Open it in a browser, and paste the text.")]
    TooComplex,
}
