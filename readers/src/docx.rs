//! Word documents: the body as it reads with every tracked change accepted, then the footnotes and endnotes.

use std::io::{Cursor, Read};
use std::mem;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use crate::blocks::{Blocks, raised};
use crate::{MAX_BYTES, ReadError, decode};

const DAMAGED: ReadError = ReadError::Damaged("Word document");

pub fn read(bytes: &[u8]) -> Result<String, ReadError> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|_| DAMAGED)?;
    // Word for the web writes the second name.
    let body = ["word/document.xml", "word/document2.xml"].iter().find_map(|name| archive.index_for_name(name));
    let notes = ["word/footnotes.xml", "word/endnotes.xml"].map(|name| archive.index_for_name(name));

    let mut walk = Walk::default();
    let mut allowance = MAX_BYTES;
    for index in [body.ok_or(ReadError::Archive)?].into_iter().chain(notes.into_iter().flatten()) {
        // The size that an archive declares may be false, so count what comes out.
        let mut xml = Vec::new();
        archive.by_index(index).map_err(|_| DAMAGED)?.take(allowance + 1).read_to_end(&mut xml).map_err(|_| DAMAGED)?;
        allowance = allowance.checked_sub(xml.len() as u64).ok_or(ReadError::TooLargeUnpacked)?;
        decode(&xml).ok().and_then(|xml| walk.part(&xml)).ok_or(DAMAGED)?;
    }
    Ok(walk.blocks.finish())
}

#[derive(Default)]
struct Walk {
    blocks: Blocks,
    run: Run,
    /// The paragraphs that the open text boxes interrupt.
    interrupted: Vec<String>,
}

/// A stretch of text in one style.
#[derive(Default)]
struct Run {
    hidden: bool,
    superscript: bool,
    in_text: bool,
}

impl Walk {
    /// `None` if the XML is malformed.
    fn part(&mut self, xml: &str) -> Option<()> {
        let mut reader = Reader::from_str(xml);
        reader.config_mut().expand_empty_elements = true;
        let mut depth = 0_usize;
        loop {
            match reader.read_event().ok()? {
                Event::Start(tag) if is_skipped(tag.local_name().into_inner()) => {
                    reader.read_to_end(tag.name()).ok()?;
                }
                Event::Start(tag) => {
                    depth += 1;
                    self.start(&tag);
                }
                Event::End(tag) => {
                    depth = depth.checked_sub(1)?;
                    self.end(tag.local_name().into_inner());
                }
                Event::Text(text) if self.run.in_text => self.write(&text),
                Event::CData(text) if self.run.in_text => self.write(&text),
                Event::GeneralRef(name) if self.run.in_text => {
                    self.write(&quick_xml::escape::unescape(&format!("&{};", &*name)).ok()?);
                }
                Event::Eof => return (depth == 0).then_some(()),
                _ => {}
            }
        }
    }

    fn start(&mut self, tag: &BytesStart) {
        let value = || tag.try_get_attribute("w:val").ok().flatten().map(|attribute| attribute.value);
        match tag.local_name().into_inner() {
            "r" => self.run = Run::default(),
            "vanish" => self.run.hidden = !matches!(value().as_deref(), Some("0" | "false" | "off")),
            "vertAlign" => self.run.superscript = value().as_deref() == Some("superscript"),
            "t" => self.run.in_text = true,
            "tab" | "ptab" => self.write("\t"),
            "br" | "cr" => self.write("\n"),
            "noBreakHyphen" => self.write("-"),
            "tr" => self.blocks.start_row(),
            "txbxContent" => self.interrupted.push(mem::take(&mut self.blocks.open)),
            _ => {}
        }
    }

    fn end(&mut self, name: &str) {
        match name {
            "t" => self.run.in_text = false,
            "p" => self.blocks.end_paragraph(),
            "tc" => self.blocks.end_cell(),
            "tr" => self.blocks.end_row(),
            "txbxContent" => self.blocks.open = self.interrupted.pop().unwrap_or_default(),
            _ => {}
        }
    }

    fn write(&mut self, text: &str) {
        match self.run {
            Run { hidden: true, .. } => {}
            Run { superscript: true, .. } => self.blocks.open += &raised(text),
            _ => self.blocks.open += text,
        }
    }
}

/// Text and styles from before a tracked change, the second copy of a drawing, and paragraph settings (whose `tab` is
/// a tab stop).
fn is_skipped(name: &str) -> bool {
    matches!(name, "del" | "moveFrom" | "rPrChange" | "Fallback" | "pPr")
}
