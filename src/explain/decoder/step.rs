//! One step of the decoder: where it stands, and its chance for each way on.

use std::time::Duration;

use leptos::prelude::*;
use overlap_engine::trace::{STOP, Trace};

use super::Walk;
use crate::compare::count;
use crate::explain::controls::{choice, named};
use crate::explain::figure::{Drawing, Figure, Ink, LINE, Mark, Point, text_width};
use crate::explain::session::Session;
use crate::explain::words::{LETTERS, fine_percent, spellings};

const PACE: Duration = Duration::from_millis(900);
const ROW: f32 = 26.0;

/// The source sentence, marked with how far the decoder has come. Returns its bottom.
fn progress(drawing: &Drawing, walk: &Walk, words: &[String]) -> f32 {
    let (mut x, mut y) = (1.0, 1.0);
    for (place, word) in (1..).zip(words) {
        let width = text_width(word) + 10.0;
        if x + width > drawing.width {
            (x, y) = (1.0, y + ROW + 4.0);
        }
        let copied = walk.path[..walk.step].contains(&place);
        let skipped = !copied && place < walk.from();
        if copied {
            drawing.rect([x, y], [width, ROW], Ink::Shared).rounded().faint(0.2);
        } else if walk.takes(place) {
            drawing.rect([x, y], [width, ROW], Ink::Shared).rounded().outline(1.5);
        }
        let label = drawing.text([x + width / 2.0, y + ROW / 2.0], word, if skipped { Ink::Soft } else { Ink::Plain });
        label.centred().set("text-decoration", if skipped { "line-through" } else { "none" });
        x += width + 3.0;
    }
    y + ROW
}

fn draw(drawing: &Drawing, trace: &Trace, session: Session) -> Point {
    let walk = Walk::new(trace, session);
    let words = spellings(trace, walk.source);
    let label = |place: usize| {
        let verb = if place == STOP { "" } else { "copy " };
        match if place == STOP { 0 } else { place - walk.from() - 1 } {
            0 => format!("{verb}{}", walk.name(place)),
            skipped => format!("skip {skipped}, {verb}{}", walk.name(place)),
        }
    };
    let options = walk.options();
    let left = 12.0 + options.iter().map(|option| text_width(&label(option.0))).fold(150.0, f32::max);
    let bar = (drawing.width - left).max(120.0);
    let mut y = progress(drawing, &walk, &words) + LINE + 4.0;
    drawing.text([0.0, y], &format!("Step {} of {}", walk.step + 1, walk.path.len().max(1)), Ink::Plain).bold(true);
    drawing.text([left, y], "0", Ink::Soft).small();
    drawing.text([left + bar / 2.0 - 6.0, y], "chance", Ink::Soft).small().centred();
    drawing.text([left + bar, y], "100%", Ink::Soft).small().flush_right();
    y += 14.0;
    for (index, &(place, chance)) in options.iter().enumerate() {
        let taken = walk.takes(place);
        drawing.text([0.0, y + LINE / 2.0], &label(place), Ink::Plain).bold(taken).picks([index, 0]);
        let figure = fine_percent(chance) + if taken { " · taken" } else { "" };
        let ink = if taken { Ink::Shared } else { Ink::Soft };
        drawing.bar([left, y], bar, chance, &figure, ink).set("data-option", &place.to_string());
        y += ROW;
    }
    let key = [(Mark::Patch(Ink::Shared, 0.2), "copied so far"), (Mark::Frame(Ink::Shared), "copied at this step")];
    [left + bar, drawing.legend(y - 6.0, &key, "")]
}

fn tell(trace: &Trace, session: Session) -> String {
    match Walk::new(trace, session) {
        walk if walk.path.is_empty() => "Every word is forced out, so there is nothing to copy.".to_owned(),
        walk => format!("In {} this path writes: “{}”", count(walk.path.len(), "step"), walk.side.write(&walk.path)),
    }
}

/// Takes one of the present step's options.
fn branch(trace: &Trace, session: Session, [option, _]: [usize; 2]) {
    let walk = Walk::new(trace, session);
    if let Some(&(place, _)) = walk.options().get(option) {
        walk.follow(session, [&walk.path[..walk.step], &[place]].concat(), walk.step);
    }
}

fn player(session: Session) -> AnyView {
    let settings = session.settings;
    let place = Memo::new(move |_| {
        session.look(|trace| {
            let walk = Walk::new(trace, session);
            (walk.step, walk.path.len().saturating_sub(1))
        })
    });
    let go = move |by: isize| {
        let (step, last) = place.get_untracked();
        settings.step.set(Some(step.saturating_add_signed(by).min(last)));
        step < last
    };
    let playing = RwSignal::new(false);
    Effect::new(move || {
        let tick = move || {
            if !go(1) {
                playing.set(false);
            }
        };
        if let Some(Ok(timer)) = playing.get().then(|| set_interval_with_handle(tick, PACE)) {
            on_cleanup(move || timer.clear());
        }
    });
    let play = move |_| {
        let (step, last) = place.get_untracked();
        if !playing.get_untracked() && (step == last || settings.step.get_untracked().is_none()) {
            settings.step.set(Some(0));
        }
        playing.update(|playing| *playing = !*playing);
    };
    let nudge = move |by| {
        playing.set(false);
        go(by);
    };
    view! {
        <div class="row">
            <button on:click=play>{move || if playing.get() { "Hold" } else { "Play" }}</button>
            <button on:click=move |_| nudge(-1)>"Step back"</button>
            <button on:click=move |_| nudge(1)>"Step on"</button>
            <button
                class="quiet"
                disabled=move || settings.path.read().is_empty()
                on:click=move |_| settings.path.set(Vec::new())
            >
                "Likeliest path"
            </button>
        </div>
    }
    .into_any()
}

pub fn view(session: Session) -> AnyView {
    let options = move |trace: &Trace| {
        let walk = Walk::new(trace, session);
        walk.options().iter().map(|option| (walk.name(option.0), walk.takes(option.0))).collect::<Vec<_>>()
    };
    let controls = vec![
        choice(
            "Copy from",
            || named(LETTERS),
            move || session.look(|trace| Some(Walk::new(trace, session).source)),
            move |side| session.settings.copy_from(Some(side)),
        ),
        player(session),
        choice(
            "At this step, take",
            move || session.look(options).into_iter().map(|option| option.0).collect(),
            move || session.look(options).iter().position(|option| option.1),
            move |option| untrack(|| session.look(|trace| branch(trace, session, [option, 0]))),
        ),
    ];
    Figure { name: "step", title: "One step at a time", draw, tell, pick: Some(branch) }.view(session, controls)
}
