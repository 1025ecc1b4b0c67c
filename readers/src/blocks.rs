//! Collects a document's paragraphs and table rows, whatever its format.

use std::mem;

#[derive(Default)]
pub struct Blocks {
    done: Vec<String>,
    /// The paragraph being written.
    pub open: String,
    /// Set while the innermost table row has had at most one paragraph in each cell.
    row: Option<Row>,
}

/// Indices into `done`.
struct Row {
    start: usize,
    cell_start: usize,
}

impl Blocks {
    pub fn end_paragraph(&mut self) {
        let paragraph = mem::take(&mut self.open);
        if !paragraph.trim().is_empty() {
            self.done.push(paragraph.trim().to_owned());
        }
    }

    pub fn start_row(&mut self) {
        self.end_paragraph();
        self.row = Some(Row { start: self.done.len(), cell_start: self.done.len() });
    }

    pub fn end_cell(&mut self) {
        self.end_paragraph();
        let end = self.done.len();
        self.row = self.row.take().filter(|row| end - row.cell_start <= 1).map(|row| Row { cell_start: end, ..row });
    }

    /// Joins the cells with tabs. A row that holds whole passages is page layout, and keeps its paragraphs.
    pub fn end_row(&mut self) {
        self.end_paragraph();
        if let Some(row) = self.row.take() {
            self.open = self.done.split_off(row.start).join("\t");
            self.end_paragraph();
        }
    }

    pub fn finish(mut self) -> String {
        self.end_paragraph();
        self.done.join("\n\n")
    }
}

/// Superscript text. Its digits must stay apart from those before it: 1931 with footnote 2 is not 19312.
pub fn raised(text: &str) -> String {
    const DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    text.chars().map(|c| c.to_digit(10).map_or(c, |digit| DIGITS[digit as usize])).collect()
}
