//! Decides where a PDF's paragraphs end. Within one, lines keep their line breaks and hyphens.

use super::lines::{Line, Page, commonest};

pub fn join(pages: &[Page]) -> String {
    let leading = leading(pages);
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
            // At the top of a column or page, an unfinished sentence goes on, even past footnotes in smaller type.
            None => paragraphs
                .iter_mut()
                .rev()
                .take(16)
                .find(|earlier| earlier.last.size > 0.93 * line.size)
                .filter(|earlier| !ends_sentence(&earlier.last.text) && earlier.runs_on_to(line)),
        };
        let room = column_edge(page, index) - line.right;
        match continued {
            Some(paragraph) => {
                paragraph.text.extend(["\n", &line.text]);
                (paragraph.last, paragraph.room) = (line, room);
            }
            None => paragraphs.push(Paragraph { text: line.text.clone(), last: line, room }),
        }
    }
    paragraphs.into_iter().map(|paragraph| paragraph.text).collect::<Vec<_>>().join("\n\n")
}

struct Paragraph<'p> {
    text: String,
    last: &'p Line,
    /// Points left unused at the end of the last line.
    room: f64,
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

/// How far right the lines around this one reach.
fn column_edge(page: &Page, index: usize) -> f64 {
    let line = &page.lines[index];
    let near = page.lines[index.saturating_sub(4)..].iter().take(9);
    let in_column = near.filter(|other| same_size(line, other) && (other.left - line.left).abs() < 4.0 * line.size);
    in_column.map(|other| other.right).fold(line.right, f64::max)
}

fn same_size(a: &Line, b: &Line) -> bool {
    a.size.min(b.size) > 0.93 * a.size.max(b.size)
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
