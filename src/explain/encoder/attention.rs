//! One head's attention as a grid, beside thumbnails of all the layer's heads.

use leptos::prelude::*;
use overlap_engine::encoder::backbone::HEADS;
use overlap_engine::trace::{Pass, Token, Trace};

use super::picked;
use crate::explain::controls::{choice, named};
use crate::explain::figure::{Drawing, Figure, Ink, LINE, Mark, Point, text_width};
use crate::explain::session::Session;
use crate::explain::settings::PASSES;

const THUMBNAIL: f32 = 70.0;

/// A thumbnail shows only weights of at least this many percent.
const STRONG: u8 = 10;

/// The pass, layer and head that are shown. A sentence alone goes through fewer layers.
fn chosen(trace: &Trace, session: Session) -> (&Pass, usize, usize) {
    let settings = session.settings;
    let side = &trace.sides[settings.pass.get() % 2];
    let pass = if settings.pass.get() < 2 { &side.alone } else { &side.beside };
    (pass, settings.layer.get().min(pass.layers.len() - 1), settings.head.get())
}

fn picked_row(trace: &Trace, session: Session, pass: &Pass) -> Option<usize> {
    let [side, word] = picked(trace, session);
    pass.tokens.iter().position(|token| (token.side, token.word) == (Some(side), Some(word)))
}

/// Small weights would vanish on a straight scale.
fn shade(percent: u8) -> f32 {
    (f32::from(percent) / 100.0).powf(0.7)
}

fn cells(pass: &Pass, layer: usize, head: usize, least: u8) -> impl Iterator<Item = (usize, usize, u8)> {
    let rows = pass.rows(layer, head).enumerate();
    let cells = rows.flat_map(|(from, row)| row.iter().enumerate().map(move |(to, &percent)| (from, to, percent)));
    cells.filter(move |cell| cell.2 >= least)
}

fn thumbnails(drawing: &Drawing, [left, top]: Point, pass: &Pass, layer: usize, chosen: usize) -> f32 {
    let (cell, pitch) = (THUMBNAIL / pass.tokens.len() as f32, [THUMBNAIL + 8.0, THUMBNAIL + LINE + 6.0]);
    for head in 0..HEADS {
        let (x, y) = (left + pitch[0] * (head % 3) as f32, top + pitch[1] * (head / 3) as f32);
        for (from, to, percent) in cells(pass, layer, head, STRONG) {
            drawing.rect([x + cell * to as f32, y + cell * from as f32], [cell; 2], Ink::Shared).faint(shade(percent));
        }
        let (ink, width) = if head == chosen { (Ink::Plain, 2.0) } else { (Ink::Line, 1.0) };
        drawing.rect([x, y], [THUMBNAIL; 2], ink).outline(width).picks([layer, head]);
        let label = drawing.text([x + THUMBNAIL / 2.0, y + THUMBNAIL + 11.0], &format!("head {}", head + 1), Ink::Soft);
        label.centred().small().bold(head == chosen);
    }
    top + pitch[1] * HEADS.div_ceil(3) as f32
}

fn draw(drawing: &Drawing, trace: &Trace, session: Session) -> Point {
    let (pass, layer, head) = chosen(trace, session);
    let (tokens, count) = (&pass.tokens, pass.tokens.len() as f32);
    let edge = LINE + 8.0 + tokens.iter().map(|token| 0.9 * text_width(token.text.trim())).fold(0.0, f32::max);
    let cell = ((drawing.width - edge - 2.0).min(420.0) / count).clamp(13.0, 28.0);
    let (size, at) = (cell * count, |index: usize| edge + cell * index as f32);
    drawing.text([edge, LINE / 2.0], "…looks at this token", Ink::Soft);
    drawing.text([8.0, edge], "This token…", Ink::Soft).flush_right().upright([8.0, edge]);

    let focus = picked_row(trace, session, pass);
    let label = |place, token: &Token| {
        drawing.text(place, token.text.trim(), token.side.map_or(Ink::Soft, |side| Ink::SIDES[side])).small()
    };
    for (index, token) in tokens.iter().enumerate() {
        let middle = at(index) + cell / 2.0;
        label([edge - 5.0, middle], token).flush_right().bold(focus == Some(index));
        label([middle, edge - 5.0], token).upright([middle, edge - 5.0]);
        if index > 0 && token.side.is_some() != tokens[index - 1].side.is_some() {
            drawing.line([edge, at(index)], [edge + size, at(index)], 0.5, Ink::Line);
            drawing.line([at(index), edge], [at(index), edge + size], 0.5, Ink::Line);
        }
    }
    for (from, to, percent) in cells(pass, layer, head, 1) {
        let tip = format!("{} → {}: {percent}%", tokens[from].text.trim(), tokens[to].text.trim());
        let square = drawing.rect([at(to), at(from)], [cell; 2], Ink::Shared).faint(shade(percent));
        square.tip(&tip).set("data-cell", &format!("{from} {to} {percent}"));
    }
    drawing.rect([edge; 2], [size; 2], Ink::Line).outline(1.0);
    if let Some(row) = focus {
        drawing.rect([edge, at(row)], [size, cell], Ink::Plain).outline(1.5);
    }
    let (mut bottom, left) = (edge + size, drawing.width - 3.0 * THUMBNAIL - 18.0);
    if left > edge + size + 16.0 {
        bottom = bottom.max(thumbnails(drawing, [left, edge], pass, layer, head));
    }
    let patch = |percent| Mark::Patch(Ink::Shared, shade(percent));
    let key = [
        (patch(5), "5%"),
        (patch(25), "25%"),
        (patch(100), "100%"),
        (Mark::Frame(Ink::Plain), "picked word"),
        (Mark::Patch(Ink::A, 1.0), "label of A"),
        (Mark::Patch(Ink::B, 1.0), "label of B"),
    ];
    let note = format!(
        "{}, layer {}, head {}. Each row adds up to 100%. A head with nothing to find rests on a start or end mark.",
        PASSES[session.settings.pass.get()],
        layer + 1,
        head + 1
    );
    [edge + size + 2.0, drawing.legend(bottom, &key, &note)]
}

fn tell(trace: &Trace, session: Session) -> String {
    let (pass, layer, head) = chosen(trace, session);
    let most = picked_row(trace, session, pass).and_then(|row| {
        let (token, percent) = pass.tokens.iter().zip(pass.rows(layer, head).nth(row)?).max_by_key(|cell| cell.1)?;
        let (from, to) = (pass.tokens[row].text.trim(), token.text.trim());
        Some(format!(" In this one, “{from}” looks most at “{to}” ({percent}%)."))
    });
    format!("Each layer has {HEADS} heads, and each head looks for something different.{}", most.unwrap_or_default())
}

pub fn view(session: Session) -> AnyView {
    let settings = session.settings;
    let controls = vec![
        choice("Reading", || named(PASSES), move || Some(settings.pass.get()), move |pass| settings.pass.set(pass)),
        choice(
            "Layer",
            move || named(1..=session.look(|trace| chosen(trace, session).0.layers.len())),
            move || session.look(|trace| Some(chosen(trace, session).1)),
            move |layer| settings.layer.set(layer),
        ),
        choice("Head", || named(1..=HEADS), move || Some(settings.head.get()), move |head| settings.head.set(head)),
    ];
    let pick = |_: &Trace, session: Session, [_, head]: [usize; 2]| session.settings.head.set(head);
    Figure { name: "attention", title: "Attention", draw, tell, pick: Some(pick) }.view(session, controls)
}
