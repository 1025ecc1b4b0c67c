//! The words of both sentences on one map.

use leptos::prelude::*;
use overlap_engine::trace::Trace;

use super::{opposite, picked};
use crate::explain::figure::{Drawing, Figure, Ink, LINE, Mark, Point, text_width};
use crate::explain::session::Session;
use crate::explain::words::percent;

pub const FIGURE: Figure = Figure {
    name: "map",
    title: "All the embeddings on one map",
    draw,
    tell: |_, _| "Words that lie close together have similar embeddings. Click a word to pick it.".to_owned(),
    pick: Some(|_, session, word| session.settings.word.set(Some(word))),
};

const HEIGHT: f32 = 380.0;
const LEFT: f32 = 24.0;
const PADDING: f32 = 28.0;

/// Left, top, right and bottom.
type Area = [f32; 4];

/// The nearest place beside a point at which a label covers nothing.
fn free_place([x, y]: Point, width: f32, taken: &[Area], right: f32) -> Option<Area> {
    let beside = |rise: f32| [[x + 8.0, y + rise], [x - 8.0 - width, y + rise], [x - width / 2.0, y + rise]];
    let places = [0.0, -15.0, 15.0, -30.0, 30.0, -45.0, 45.0].into_iter().flat_map(beside);
    places.map(|[x, y]| [x, y - 7.0, x + width, y + 7.0]).find(|area| {
        let clear = |other: &Area| area[2] < other[0] || other[2] < area[0] || area[3] < other[1] || other[3] < area[1];
        area[0] > LEFT && area[2] < right && area[1] > 0.0 && area[3] < HEIGHT && taken.iter().all(clear)
    })
}

fn draw(drawing: &Drawing, trace: &Trace, session: Session) -> Point {
    let right = drawing.width - 1.0;
    let scale = |axis: usize, from: f32, to: f32| {
        let values = || trace.sides.iter().flat_map(|side| &side.points).map(move |point| point[axis]);
        let (least, most) = (values().fold(-0.01, f32::min), values().fold(0.01, f32::max));
        move |value: f32| from + (to - from) * (value - least) / (most - least)
    };
    let (across, up) = (scale(0, LEFT + PADDING, right - PADDING), scale(1, HEIGHT - PADDING, PADDING));
    let place = |[side, word]: [usize; 2]| {
        let [x, y] = trace.sides[side].points[word];
        [across(x), up(y)]
    };
    drawing.rect([LEFT, 1.0], [right - LEFT, HEIGHT], Ink::Line).outline(1.0);
    let axis = |name, axis: usize| format!("{name} direction: {} of the variation", percent(trace.spread[axis]));
    drawing.text([LEFT.midpoint(right), HEIGHT + 14.0], &axis("First", 0), Ink::Soft).centred();
    drawing.text([9.0, HEIGHT / 2.0], &axis("Second", 1), Ink::Soft).centred().upright([9.0, HEIGHT / 2.0]);

    let focus = picked(trace, session);
    let nearest = [1 - focus[0], opposite(trace, focus)[0].0];
    drawing.line(place(focus), place(nearest), 2.5, Ink::Shared);
    drawing.circle(place(focus), 9.0, Ink::Shared).outline(2.5);

    let mut words: Vec<_> =
        (0..2).flat_map(|side| (0..trace.sides[side].points.len()).map(move |word| [side, word])).collect();
    // Where there is no room for every label, these come first.
    words.sort_by_key(|&at| (at != focus, at != nearest, !trace.sides[at[0]].reading.words[at[1]].is_content()));
    let mut taken: Vec<Area> =
        words.iter().map(|&at| place(at)).map(|[x, y]| [x - 5.0, y - 5.0, x + 5.0, y + 5.0]).collect();
    for at @ [side, word] in words {
        let (text, [x, y]) = (trace.sides[side].reading.spelling(word), place(at));
        if let Some(area @ [left, top, right, bottom]) = free_place([x, y], text_width(text), &taken, right) {
            if (top.midpoint(bottom) - y).abs() > LINE {
                drawing.line([x, y], [x.clamp(left, right), y.clamp(top, bottom)], 1.0, Ink::Line);
            }
            let label = drawing.text([left.midpoint(right), top.midpoint(bottom)], text, Ink::SIDES[side]);
            label.centred().bold(at == focus || at == nearest).picks(at);
            taken.push(area);
        }
        drawing.mark([x, y], Mark::Word(side)).faint(0.85).tip(text).picks(at);
    }
    let key = [
        (Mark::Word(0), "word of A"),
        (Mark::Word(1), "word of B"),
        (Mark::Stroke(Ink::Shared, 2.5), "picked word, joined to its best match"),
    ];
    let note = "The map flattens 128 directions to the two in which these words differ most, so some look closer than they are.";
    [drawing.width, drawing.legend(HEIGHT + LINE, &key, note)]
}
