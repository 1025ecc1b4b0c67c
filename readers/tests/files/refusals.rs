//! A file that cannot be read faithfully is refused for the right reason, and no file causes a panic.

use std::io::Write;

use crate::common::{docx, fixture, line, pdf, pdf_with};
use fastrand::Rng;
use flate2::{Compression, write::ZlibEncoder};
use overlap_readers::{MAX_BYTES, ReadError, check_size, read};

const HELVETICA: &str = "/Subtype /Type1 /BaseFont /Helvetica";

fn deflated(bytes: &[u8], level: Compression) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), level);
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn each_refusal_names_its_cause() {
    let compound_file = b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1".to_vec();
    let encrypted_package = "EncryptedPackage".bytes().flat_map(|letter| [letter, 0]).collect();
    let half = |name| fixture(name)[..fixture(name).len() / 2].to_vec();
    for (name, bytes, expected) in [
        ("scanned.pdf", fixture("scanned.pdf"), ReadError::Scanned),
        ("locked.pdf", fixture("locked.pdf"), ReadError::Locked),
        ("locked.docx", [compound_file.clone(), encrypted_package].concat(), ReadError::Locked),
        ("old.doc", compound_file, ReadError::OldWord),
        ("letter.doc", br"{\rtf1 Closed.}".into(), ReadError::RichText),
        ("sheet.xlsx", docx(&[("xl/workbook.xml", "<workbook/>")]), ReadError::Archive),
        ("photo.txt", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR".into(), ReadError::Binary),
        ("latin-1.txt", b"Zo\xEB paid \xA32.".into(), ReadError::Encoding),
        ("empty.pdf", Vec::new(), ReadError::Empty),
        ("blank.txt", b" \r\n".into(), ReadError::Empty),
        ("blank.pdf", pdf(&[String::new()]), ReadError::Empty),
        ("app.html", b"<script>start()</script>".into(), ReadError::Empty),
        ("deep.html", "<div>".repeat(200_000).into(), ReadError::TooComplex),
        ("deep.md", ("> ".repeat(200_000) + "x").into(), ReadError::TooComplex),
        ("half.pdf", half("bridge.pdf"), ReadError::Damaged("PDF")),
        ("error-page.pdf", fixture("bridge.html"), ReadError::Damaged("PDF")),
        ("half.docx", half("bridge.docx"), ReadError::Damaged("Word document")),
        ("open.docx", docx(&[("word/document.xml", "<w:p><w:t>It")]), ReadError::Damaged("Word document")),
    ] {
        assert_eq!(read(name, &bytes), Err(expected), "{name}");
    }
}

#[test]
fn a_font_without_letters_gives_no_made_up_text() {
    let font = "/Subtype /Type3 /FontBBox [0 0 1 1] /FontMatrix [1 0 0 1 0 0] /CharProcs << >> /FirstChar 1 \
                /LastChar 2 /Widths [1 1] /Encoding << /Differences [1 /shapeA /shapeB] >>";
    let file = pdf_with(&[line(72, 600, 10, r"\001\002\001")], "", font);
    assert_eq!(read("a.pdf", &file), Err(ReadError::UnknownLetters));
}

#[test]
fn a_changed_byte_in_a_pdf_does_not_become_another_number() {
    let mut content = deflated(line(72, 600, 10, "It costs 9.").as_bytes(), Compression::none());
    let read_page = |content: &[u8]| read("a.pdf", &pdf_with(&[content], "/Filter /FlateDecode", HELVETICA));
    assert_eq!(read_page(&content).unwrap(), "It costs 9.");
    *content.iter_mut().find(|byte| **byte == b'9').unwrap() = b'8';
    assert_eq!(read_page(&content), Err(ReadError::Damaged("PDF")));
}

#[test]
fn the_size_limit_holds_packed_and_unpacked() {
    assert_eq!(check_size(MAX_BYTES), Ok(()));
    let spaces = " ".repeat(MAX_BYTES as usize + 1);
    assert_eq!(read("a.txt", spaces.as_bytes()), Err(ReadError::TooLarge));
    assert_eq!(read("a.docx", &docx(&[("word/document.xml", &spaces)])), Err(ReadError::TooLargeUnpacked));
    let packed = deflated(spaces.as_bytes(), Compression::fast());
    assert_eq!(
        read("a.pdf", &pdf_with(&[packed], "/Filter /FlateDecode", HELVETICA)),
        Err(ReadError::TooLargeUnpacked)
    );
}

/// Reads a file that may be anything. Returns whether it gave text.
fn gives_text(name: &str, bytes: &[u8]) -> bool {
    read(name, bytes).inspect(|text| assert!(!text.trim().is_empty() && !text.contains('\0'), "{name}")).is_ok()
}

fn mutated(rng: &mut Rng, original: &[u8]) -> Vec<u8> {
    let mut bytes = original.to_vec();
    for _ in 0..rng.usize(1..4) {
        let (at, from) = (rng.usize(..bytes.len()), rng.usize(..original.len()));
        match rng.u8(..4) {
            0 => bytes[at] = rng.u8(..),
            1 => bytes[at] = rng.u8(b'0'..=b'9'),
            2 => drop(bytes.drain(at..(at + rng.usize(..16)).min(bytes.len() - 1))),
            _ => drop(bytes.splice(at..at, original[from..].iter().copied().take(rng.usize(..32)))),
        }
    }
    bytes
}

#[test]
fn random_bytes_are_never_a_pdf_or_a_word_document_and_never_a_panic() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..300 {
        let highest = *rng.choice(&[127, 255]).unwrap();
        let noise: Vec<u8> = (0..rng.usize(..200)).map(|_| rng.u8(..=highest)).collect();
        for name in ["-", "a.txt", "a.md", "a.html"] {
            gives_text(name, &noise);
            gives_text(name, &[b"\xFF\xFE", &noise[..]].concat());
        }
        assert!(!gives_text("a.pdf", &[b"%PDF-1.7\n", &noise[..], b"%%EOF"].concat()));
        assert!(!gives_text("a.docx", &[b"PK\x03\x04", &noise[..]].concat()));
    }
}

#[test]
fn a_mutated_file_is_read_or_refused() {
    let mut rng = Rng::with_seed(4);
    for name in ["bridge-utf16.txt", "bridge.md", "bridge.html", "bridge.docx", "bridge.pdf", "restricted.pdf"] {
        let original = fixture(name);
        let read = (0..300).filter(|_| gives_text(name, &mutated(&mut rng, &original))).count();
        assert!((1..300).contains(&read), "{name}: {read} were read");
    }
}

/// Checksums stop most mutations of a whole file, so these are made before packing.
#[test]
fn mutated_content_is_read_or_refused() {
    let mut rng = Rng::with_seed(5);
    let drawing = [(750, "Page 1"), (600, "1. It closed."), (588, "on Monday")].map(|(y, text)| line(72, y, 10, text));
    let xml =
        "<w:tr><w:tc><w:p><w:r><w:t>A &amp; B</w:t><w:txbxContent><w:p/></w:txbxContent></w:r></w:p></w:tc></w:tr>";
    let (mut pdfs, mut documents) = (0, 0);
    for _ in 0..1000 {
        let pages = [(); 2].map(|()| mutated(&mut rng, drawing.concat().as_bytes()));
        pdfs += usize::from(gives_text("a.pdf", &pdf_with(&pages, "", HELVETICA)));
        let part = mutated(&mut rng, xml.as_bytes());
        documents +=
            usize::from(gives_text("a.docx", &docx(&[("word/document.xml", &String::from_utf8_lossy(&part))])));
    }
    assert!(pdfs > 0 && documents > 0);
}
