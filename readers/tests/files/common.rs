//! Fixtures, and builders of small documents.

use std::io::{Cursor, Write};

use overlap_readers::{ReadError, read};
use zip::write::{SimpleFileOptions, ZipWriter};

pub fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

pub fn read_fixture(name: &str) -> Result<String, ReadError> {
    read(name, &fixture(name))
}

/// The paragraphs, each on one line.
pub fn paragraphs(text: &str) -> Vec<String> {
    text.replace('\r', "").trim().split("\n\n").map(|paragraph| paragraph.replace('\n', " ")).collect()
}

/// An archive of (name, content) parts.
pub fn docx(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for &(name, content) in parts {
        archive.start_file(name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        archive.write_all(content.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// The command that draws a line in Helvetica. A page is 600 by 800 points, and y grows upward.
pub fn line(x: u32, y: u32, size: u32, text: &str) -> String {
    format!("BT /F {size} Tf {x} {y} Td ({text}) Tj ET\n")
}

/// A PDF with a page for each string of drawing commands.
pub fn pdf(pages: &[String]) -> Vec<u8> {
    pdf_with(pages, "", "/Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding")
}

/// `filter` and `font` are entries for the dictionaries of the content streams and of the font `/F`.
pub fn pdf_with(pages: &[impl AsRef<[u8]>], filter: &str, font: &str) -> Vec<u8> {
    let kids: String = (0..pages.len()).map(|page| format!("{} 0 R ", 3 + 2 * page)).collect();
    let resources = format!("/Resources << /Font << /F << /Type /Font {font} >> >> >>");
    let mut objects = vec![
        b"<< /Type /Catalog /Pages 2 0 R >>".to_vec(),
        format!("<< /Type /Pages /Kids [{kids}] /Count {} /MediaBox [0 0 600 800] {resources} >>", pages.len()).into(),
    ];
    for content in pages.iter().map(AsRef::as_ref) {
        objects.push(format!("<< /Type /Page /Parent 2 0 R /Contents {} 0 R >>", objects.len() + 2).into());
        let head = format!("<< /Length {} {filter} >>\nstream\n", content.len());
        objects.push([head.as_bytes(), content, b"\nendstream"].concat());
    }
    let mut file = b"%PDF-1.4\n".to_vec();
    let size = objects.len() + 1;
    let mut table = format!("xref\n0 {size}\n0000000000 65535 f \n");
    for (number, object) in (1..).zip(objects) {
        table += &format!("{:010} 00000 n \n", file.len());
        file.extend([format!("{number} 0 obj\n").as_bytes(), &object, b"\nendobj\n"].concat());
    }
    table += &format!("trailer\n<< /Size {size} /Root 1 0 R >>\nstartxref\n{}\n%%EOF\n", file.len());
    [file, table.into()].concat()
}
