//! An embedding, number by number, above those of the likest and the least like word opposite.

use overlap_engine::encoder::MEANING;
use overlap_engine::trace::Trace;

use super::{opposite, picked};
use crate::explain::figure::{Drawing, Figure, Ink, LINE, Point};
use crate::explain::session::Session;
use crate::explain::words::LETTERS;

pub const FIGURE: Figure = Figure { name: "vectors", title: "A word's embedding", draw, tell, pick: None };

/// Half the height of a strip.
const REACH: f32 = 24.0;
const AXIS: f32 = 40.0;

fn draw(drawing: &Drawing, trace: &Trace, session: Session) -> Point {
    let [side, word] = picked(trace, session);
    let others = opposite(trace, [side, word]);
    let ((near, most), (far, least)) = (others[0], others[others.len() - 1]);
    let rows = [
        (side, word, "the picked word".to_owned()),
        (1 - side, near, format!("most alike (likeness {most:.2})")),
        (1 - side, far, format!("least alike (likeness {least:.2})")),
    ];
    let vector = |side: usize, word: usize| {
        trace.sides[side].reading.words[word].meaning.iter().map(|&value| f32::from(value) / 127.0)
    };
    let largest = rows.iter().flat_map(|row| vector(row.0, row.1)).map(f32::abs).fold(0.1, f32::max);
    let (step, mut y) = ((drawing.width - AXIS) / MEANING as f32, 0.0);
    for (side, word, role) in rows {
        let name = format!("“{}” in {}: {role}", trace.sides[side].reading.spelling(word), LETTERS[side]);
        y = drawing.paragraph([0.0, y], drawing.width, &name, Ink::SIDES[side], true) + 8.0 + REACH;
        for (offset, value) in [(-REACH, largest), (0.0, 0.0), (REACH, -largest)] {
            let tick = if value == 0.0 { "0".to_owned() } else { format!("{value:.2}") };
            drawing.text([AXIS - 5.0, y + offset], &tick, Ink::Soft).flush_right().small();
        }
        drawing.line([AXIS, y], [drawing.width, y], 1.0, Ink::Line);
        for (index, value) in vector(side, word).enumerate() {
            let height = REACH * value / largest;
            let corner = [AXIS + step * index as f32, y - height.max(0.0)];
            drawing.rect(corner, [0.75 * step, height.abs()], Ink::SIDES[side]).tip(&format!("{value:.2}"));
        }
        y += REACH + 12.0;
    }
    drawing.text([AXIS, y], "1st number", Ink::Soft).small();
    drawing.text([drawing.width, y], &format!("{MEANING}th"), Ink::Soft).flush_right().small();
    let note = "Each bar is one number. No single bar has a meaning: compare the patterns. Likeness is 1 for the same \
        pattern, and near 0 for unrelated ones.";
    [drawing.width, drawing.legend(y + LINE / 4.0, &[], note)]
}

fn tell(trace: &Trace, session: Session) -> String {
    let [side, word] = picked(trace, session);
    let name = |(word, likeness)| format!("“{}” ({likeness:.2})", trace.sides[1 - side].reading.spelling(word));
    let nearest: Vec<_> = opposite(trace, [side, word]).into_iter().take(3).map(name).collect();
    let (word, letter) = (trace.sides[side].reading.spelling(word), LETTERS[1 - side]);
    format!("Nearest to “{word}” in sentence {letter}: {}.", nearest.join(", "))
}
