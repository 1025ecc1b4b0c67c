//! The leading drafts, with their scores and why each won or lost.

use leptos::prelude::*;
use overlap_engine::trace::{Fate, Origin, Rated, Trace};
use overlap_engine::verifier::Grade;

use crate::compare::count;
use crate::explain::controls::{choice, named};
use crate::explain::figure::{Drawing, Figure, Ink, LINE, Mark, Point};
use crate::explain::session::Session;
use crate::explain::settings::STRICTNESS;
use crate::explain::words::{LETTERS, percent};

const COLUMNS: [[&str; 2]; 4] =
    [["Follows", "from A"], ["Follows", "from B"], ["Screen's", "rating"], ["Judge's", "rating"]];

fn reason(draft: &Rated, fate: Fate) -> String {
    let unsupported = match draft.support.map(|support| support.entails > 0.5) {
        [false, false] => Some(" It follows from neither."),
        [false, true] => Some(" It does not follow from A."),
        [true, false] => Some(" It does not follow from B."),
        [true, true] => None,
    };
    let fault = unsupported.unwrap_or(match draft.fault {
        Some(Grade::Ungrammatical) => " Likeliest fault: broken grammar.",
        Some(Grade::Unfaithful) => " Likeliest fault: not quite what both say.",
        Some(Grade::Empty) => " Likeliest fault: says too little.",
        Some(Grade::Good) | None => "",
    });
    match fate {
        Fate::Chosen if draft.screen.is_none() => "Chosen unchecked: the sentences are the same.".to_owned(),
        Fate::Chosen => "Chosen.".to_owned(),
        Fate::Outranked => "Passed, but the winner is surer or says more.".to_owned(),
        Fate::Rejected => format!("Below the pass mark.{fault}"),
        Fate::Skipped => format!("Not judged: unlikely to win.{}", unsupported.unwrap_or_default()),
        Fate::Screened => format!("Screened out.{fault}"),
        Fate::Barred => format!("Barred by a fixed rule: {}.", draft.objection.as_deref().unwrap_or_default()),
        Fate::Unshared => "Dropped: the operator doubts that a fact is shared.".to_owned(),
    }
}

fn draw(drawing: &Drawing, trace: &Trace, session: Session) -> Point {
    let strictness = session.settings.strictness.get();
    let bar = trace.pass_mark(strictness);
    // On a narrow screen the scores go under their draft.
    let wide = drawing.width > 640.0;
    let pitch = if wide { 88.0 } else { drawing.width / 4.0 };
    let first = drawing.width - 4.0 * pitch;
    let (left, text) = (|column: usize| first + pitch * column as f32, if wide { first - 16.0 } else { drawing.width });
    for (column, lines) in COLUMNS.iter().enumerate() {
        drawing.text([left(column), LINE / 2.0], lines[0], Ink::Soft);
        drawing.text([left(column), 1.4 * LINE], lines[1], Ink::Soft);
    }
    let mut y = 2.0 * LINE + 4.0;
    for (draft, fate) in trace.drafts.iter().zip(trace.fates(strictness)) {
        drawing.line([0.0, y], [drawing.width, y], 1.0, Ink::Line).faint(0.6);
        let (top, chosen) = (y + 8.0, fate == Fate::Chosen);
        let origin = match draft.origin {
            Origin::Beam => "Beam of",
            Origin::Pruning => "A pruning of",
            Origin::Whole => "The whole of",
        };
        let story = format!("{origin} {}. {}", LETTERS[draft.side], reason(draft, fate));
        y = drawing.paragraph([0.0, top], text, &draft.text, Ink::Plain, chosen);
        y = drawing.paragraph([0.0, y], text, &story, if chosen { Ink::Shared } else { Ink::Soft }, chosen);
        let row = if wide { top } else { y + 4.0 };
        let [a, b] = draft.support.map(|support| Some(support.entails));
        let scores = [(a, Ink::A), (b, Ink::B), (draft.screen, Ink::Soft), (draft.judge, Ink::Shared)];
        for (column, (score, ink)) in scores.into_iter().enumerate() {
            let label = match score {
                Some(score) => drawing.bar([left(column), row], pitch - 8.0, score, &percent(score), ink),
                None => drawing.text([left(column) + 5.0, row + LINE / 2.0], "–", Ink::Soft),
            };
            label.set("data-score", &column.to_string());
        }
        if draft.judge.is_some() {
            let x = left(3) + (pitch - 8.0) * bar;
            drawing.line([x, row - 5.0], [x, row + 2.0], 2.0, Ink::Plain);
            drawing.line([x, row + LINE - 2.0], [x, row + LINE + 5.0], 2.0, Ink::Plain);
        }
        y = y.max(row + LINE) + 8.0;
    }
    let note = "Each score runs from 0 to 100%. A dash means that the draft never reached the judge; whether it follows \
        was then worked out for this figure only.";
    let raised = if trace.outcome(strictness).disputed { ", as they disagree" } else { "" };
    [drawing.width, drawing.legend(y - 4.0, &[(Mark::Tick, &format!("pass mark: {}{raised}", percent(bar)))], note)]
}

fn tell(trace: &Trace, _: Session) -> String {
    let judged = trace.drafts.iter().filter(|draft| draft.judge.is_some()).count();
    let (all, shown) = (count(trace.drafted, "draft"), trace.drafts.len());
    format!(
        "Of {all}, {judged} reached the judge. Here are {shown}: the leaders, and the whole sentences for contrast."
    )
}

pub fn view(session: Session) -> AnyView {
    let strictness = session.settings.strictness;
    let control = choice(
        "Strictness",
        || named(STRICTNESS.map(|setting| setting.1)),
        move || Some(strictness.get() as usize),
        move |index| strictness.set(STRICTNESS[index].0),
    );
    Figure { name: "drafts", title: "Why each draft won or lost", draw, tell, pick: None }.view(session, vec![control])
}
