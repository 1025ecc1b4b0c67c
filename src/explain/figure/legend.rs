//! The key under a drawing. It is part of the drawing, and so goes onto a slide with it.

use super::{Drawing, Ink, LINE, Point, Shape, text_width};

#[derive(Clone, Copy)]
pub enum Mark {
    /// A patch of colour at some opacity.
    Patch(Ink, f32),
    Frame(Ink),
    /// A line of some width.
    Stroke(Ink, f32),
    /// The point of a word of one side.
    Word(usize),
    /// An upright line across a bar.
    Tick,
}

impl Drawing {
    pub fn mark(&self, [x, y]: Point, mark: Mark) -> Shape {
        let patch = |ink| self.rect([x - 8.0, y - 7.0], [16.0, 14.0], ink);
        match mark {
            Mark::Patch(ink, opacity) => patch(ink).faint(opacity),
            Mark::Frame(ink) => patch(ink).outline(1.5),
            Mark::Stroke(ink, width) => self.line([x - 8.0, y], [x + 8.0, y], width, ink),
            Mark::Word(0) => self.circle([x, y], 5.5, Ink::A),
            Mark::Word(_) => self.rect([x - 5.0, y - 5.0], [10.0, 10.0], Ink::B),
            Mark::Tick => self.line([x, y - 12.0], [x, y + 12.0], 2.0, Ink::Plain),
        }
    }

    /// Draws the key and a note below `top`, and returns their bottom.
    pub fn legend(&self, top: f32, entries: &[(Mark, &str)], note: &str) -> f32 {
        let (mut x, mut y) = (0.0, top + 14.0);
        for &(mark, label) in entries {
            let width = 24.0 + text_width(label);
            if x > 0.0 && x + width > self.width {
                (x, y) = (0.0, y + LINE + 2.0);
            }
            self.mark([x + 9.0, y + LINE / 2.0], mark);
            self.text([x + 24.0, y + LINE / 2.0], label, Ink::Soft);
            x += width + 14.0;
        }
        let bottom = if entries.is_empty() { y } else { y + LINE + 4.0 };
        if note.is_empty() { bottom } else { self.paragraph([0.0, bottom], self.width, note, Ink::Soft, false) }
    }
}
