//! Stage 1: how each sentence is cut.

use leptos::prelude::*;
use overlap_engine::trace::{Token, Trace};

use super::figure::{Drawing, Figure, Ink, LINE, Mark, Point, text_width};
use super::session::Session;
use super::stage::{Lesson, Stage};
use super::words::LETTERS;
use crate::compare::count;

const LESSON: Lesson = Lesson {
    headline: "Cut the text into numbered pieces",
    plainly: "A model works on numbers, not letters. So each sentence is cut into tokens from a fixed list of about \
        50,000, and each token is replaced by its number in that list. A common word is one token; a rare word or a name \
        is spelt from several.",
    equations: &[(
        "xᵢ = Norm(E[idᵢ] + P[i])",
        "Token i starts as a row of the table E, found by its id, plus a row of P for its position. Each row has 768 numbers.",
    )],
};

const CHIP: f32 = 28.0;

fn is_piece(token: &Token, tokens: &[Token]) -> bool {
    token.word.is_some() && tokens.iter().filter(|other| other.word == token.word).count() > 1
}

fn draw(drawing: &Drawing, trace: &Trace, _: Session) -> Point {
    let mut y = 0.0;
    for (side, tokens) in trace.sides.iter().map(|side| &side.alone.tokens).enumerate() {
        let heading = format!("Sentence {}: {}", LETTERS[side], count(tokens.len(), "token"));
        drawing.text([0.0, y + LINE / 2.0], &heading, Ink::SIDES[side]).bold(true);
        y += LINE + 6.0;
        let mut x = 1.0;
        for token in tokens {
            let (text, id) = (token.text.trim(), token.id.to_string());
            let width = (text_width(text) + 12.0).max(0.85 * text_width(&id));
            if x + width > drawing.width {
                (x, y) = (1.0, y + CHIP + LINE + 8.0);
            }
            let chip = |ink| drawing.rect([x, y], [width, CHIP], ink).rounded();
            chip(token.side.map_or(Ink::Soft, |side| Ink::SIDES[side])).faint(0.16);
            if is_piece(token, tokens) {
                chip(Ink::Plain).outline(1.5);
            }
            drawing.text([x + width / 2.0, y + CHIP / 2.0], text, Ink::Plain).centred().set("data-token", &id);
            drawing.text([x + width / 2.0, y + CHIP + LINE / 2.0], &id, Ink::Soft).centred().small();
            x += width + 5.0;
        }
        y += CHIP + LINE + 12.0;
    }
    let key =
        [(Mark::Frame(Ink::Plain), "piece of a longer word"), (Mark::Patch(Ink::Soft, 0.16), "start or end mark")];
    [drawing.width, drawing.legend(y - 14.0, &key, "Under each token is its id: a place in the list, not a measure.")]
}

fn tell(trace: &Trace, _: Session) -> String {
    let cut = trace.sides.iter().find_map(|side| {
        let tokens = &side.alone.tokens;
        let word = tokens.iter().find(|token| is_piece(token, tokens))?.word?;
        let pieces: Vec<_> = tokens.iter().filter(|token| token.word == Some(word)).map(|it| it.text.trim()).collect();
        Some(format!("“{}” is not in the list, so it is spelt {}.", side.reading.spelling(word), pieces.join(" + ")))
    });
    cut.unwrap_or_else(|| "Every word here is a single token. Try a rare word or a name.".to_owned())
}

pub fn stage(session: Session) -> AnyView {
    let figure = Figure { name: "tokens", title: "Tokens and their ids", draw, tell, pick: None };
    Stage::Tokens.section(session, &LESSON, figure.view(session, Vec::new()))
}
