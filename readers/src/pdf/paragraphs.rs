//! Decides where a PDF's paragraphs end. Within one, lines keep their line breaks and hyphens.

use super::lines::{Line, Page, commonest};

/// How many paragraphs of notes a sentence can run past.
const MOST_FOOTNOTES: usize = 15;

pub fn join(pages: &[Page]) -> String {
    let (leading, body_size) = (leading(pages), body_size(pages));
    let lines = pages.iter().flat_map(|page| (0..page.lines.len()).map(move |index| (page, index)));
    let mut paragraphs: Vec<Paragraph> = Vec::new();
    for (page, index) in lines {
        let line = &page.lines[index];
        let above = index.checked_sub(1).map(|index| &page.lines[index]).filter(|above| above.baseline < line.baseline);
        let continued = match above {
            Some(above) => paragraphs.last_mut().filter(|last| {
                let spaced = line.baseline - above.baseline > 1.15 * leading * line.size.max(above.size);
                let indented = line.left > above.left + 0.8 * line.size && ends_sentence(&above.text);
                !spaced && !indented && last.runs_on_to(line)
            }),
            None => unfinished(&mut paragraphs, line, body_size),
        };
        let room = column_edge(page, index) - line.right;
        match continued {
            Some(paragraph) => {
                paragraph.text.extend(["\n", &line.text]);
                (paragraph.last, paragraph.room, paragraph.size) = (line, room, paragraph.size.max(line.size));
            }
            None => paragraphs.push(Paragraph { text: line.text.clone(), last: line, room, size: line.size }),
        }
    }
    paragraphs.into_iter().map(|paragraph| paragraph.text).collect::<Vec<_>>().join("\n\n")
}

/// The paragraph that `line` continues at the top of a column or page. Body text may go on past footnotes.
fn unfinished<'a, 'p>(earlier: &'a mut [Paragraph<'p>], line: &Line, body_size: f64) -> Option<&'a mut Paragraph<'p>> {
    let may_pass_notes = (line.size - body_size).abs() < 0.2 && line.text.starts_with(char::is_lowercase);
    let is_note = |paragraph: &Paragraph| may_pass_notes && paragraph.size < 0.93 * line.size;
    let paragraph = earlier.iter_mut().rev().take(MOST_FOOTNOTES + 1).find(|paragraph| !is_note(paragraph))?;
    (!ends_sentence(&paragraph.last.text) && paragraph.runs_on_to(line)).then_some(paragraph)
}

struct Paragraph<'p> {
    text: String,
    last: &'p Line,
    /// Points left unused at the end of the last line.
    room: f64,
    /// The largest type of its lines.
    size: f64,
}

impl Paragraph<'_> {
    fn runs_on_to(&self, next: &Line) -> bool {
        let last = self.last;
        if !same_size(last, next) || opens_item(last, next) || next.text.contains('\t') {
            return false;
        }
        if next.text.starts_with(char::is_lowercase) {
            return true;
        }
        // A line that had room for the next word was ended on purpose. Without a full stop it takes more to be sure.
        let first_word = next.text.split(' ').next().map_or(0, |word| word.chars().count());
        let needed = (first_word + 1) as f64 * 0.6 * next.size;
        let margin = if ends_sentence(&last.text) { 0.0 } else { 0.4 * (last.right - last.left) };
        !last.text.contains('\t') && self.room <= needed + margin
    }
}

/// The usual distance between the lines of a paragraph, in font sizes. Only lines that break a sentence count.
fn leading(pages: &[Page]) -> f64 {
    let pairs = pages.iter().flat_map(|page| page.lines.array_windows());
    let wrapped = pairs.filter(|[above, line]| same_size(above, line) && line.text.starts_with(char::is_lowercase));
    let steps = wrapped.map(|[above, line]| (line.baseline - above.baseline) / line.size);
    let twentieths = steps.filter(|step| (0.8..3.0).contains(step)).map(|step| ((step * 20.0).round() as i32, 1));
    commonest(twentieths).map_or(1.3, |step| f64::from(step) / 20.0)
}

fn body_size(pages: &[Page]) -> f64 {
    let lines = pages.iter().flat_map(|page| &page.lines);
    let tenths = lines.map(|line| ((line.size * 10.0).round() as i32, line.text.len()));
    commonest(tenths).map_or(0.0, |size| f64::from(size) / 10.0)
}

/// How far right the lines around this one reach.
fn column_edge(page: &Page, index: usize) -> f64 {
    let line = &page.lines[index];
    let near = page.lines[index.saturating_sub(4)..].iter().take(9);
    let in_column = near.filter(|other| same_size(line, other) && (other.left - line.left).abs() < 4.0 * line.size);
    in_column.map(|other| other.right).fold(line.right, f64::max)
}

/// Allows for a line of code or small capitals, which are set a little smaller than the text around them.
fn same_size(a: &Line, b: &Line) -> bool {
    a.size.min(b.size) > 0.87 * a.size.max(b.size)
}

fn ends_sentence(text: &str) -> bool {
    text.trim_end_matches(['"', '\'', '”', '’', ')']).ends_with(['.', '!', '?', ':'])
}

/// A bullet always opens an item. A dash or a number may just be where a sentence wrapped.
fn opens_item(last: &Line, next: &Line) -> bool {
    let marker = next.text.split(' ').next().unwrap_or_default();
    let is_numbered =
        marker.len() <= 4 && marker.ends_with(['.', ')']) && marker.contains(|c: char| c.is_ascii_digit());
    let is_after_item =
        ends_sentence(&last.text) || last.text.ends_with(';') || next.left < last.left - next.size / 2.0;
    marker.starts_with(['•', '◦', '▪', '■', '●', '‣'])
        || ((is_numbered || matches!(marker, "-" | "–")) && is_after_item)
}
