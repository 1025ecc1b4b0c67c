//! The reader's own sentence, held against both sources.

use leptos::prelude::*;
use overlap_engine::trace::{Probe, Support, Trace};

use crate::explain::figure::{Drawing, Figure, Ink, LINE, Point};
use crate::explain::session::{Reply, Session};
use crate::explain::words::{LETTERS, percent};

const VERDICTS: [(&str, Ink); 3] =
    [("follows", Ink::Shared), ("is left open", Ink::Soft), ("is contradicted", Ink::Disputed)];

fn chances(Support { entails, contradicts }: Support) -> [f32; 3] {
    [entails, (1.0 - entails - contradicts).max(0.0), contradicts]
}

fn draw(drawing: &Drawing, _: &Trace, session: Session) -> Point {
    let Reply::Done(Probe { sentence, support }) = session.probe.get() else { return [0.0; 2] };
    let top = drawing.paragraph([0.0, 0.0], drawing.width, &format!("“{sentence}”"), Ink::Plain, true) + 6.0;
    let (first, mut y) = (108.0, top + LINE + 4.0);
    let pitch = (drawing.width - first) / 2.0;
    let left = |side: usize| first + pitch * side as f32;
    for (side, letter) in LETTERS.iter().enumerate() {
        drawing.text([left(side), top + LINE / 2.0], &format!("Given {letter}"), Ink::SIDES[side]).bold(true);
    }
    for (row, (verdict, ink)) in VERDICTS.into_iter().enumerate() {
        drawing.text([0.0, y + LINE / 2.0], verdict, Ink::Plain);
        for (side, chance) in support.map(|support| chances(support)[row]).into_iter().enumerate() {
            drawing.bar([left(side), y], pitch - 10.0, chance, &percent(chance), ink).set("data-verdict", verdict);
        }
        y += LINE + 6.0;
    }
    [drawing.width, drawing.legend(y - 8.0, &[], "The three chances under each source add up to 100%.")]
}

fn tell(_: &Trace, session: Session) -> String {
    if session.settings.test.read().trim().is_empty() {
        return "Write something that both say, that only one says, or that neither says.".to_owned();
    }
    session.probe.read().words(|probe| {
        let words = match probe.support.map(|support| support.entails > 0.5) {
            [true, true] => "it follows from both sentences",
            [true, false] => "it follows from A only, so it is no overlap",
            [false, true] => "it follows from B only, so it is no overlap",
            [false, false] => "it follows from neither sentence",
        };
        format!("The model thinks that {words}.")
    })
}

pub fn view(session: Session) -> AnyView {
    let test = session.settings.test;
    let field = view! {
        <label class="field" data-testid="probe" data-state=move || session.probe.read().id()>
            "Your sentence"
            <input
                type="text"
                spellcheck="false"
                autocomplete="off"
                prop:value=move || test.get()
                on:input=move |event| test.set(event_target_value(&event))
            />
        </label>
    };
    let figure = Figure { name: "test", title: "Test a sentence of your own", draw, tell, pick: None };
    figure.view(session, vec![field.into_any()])
}
