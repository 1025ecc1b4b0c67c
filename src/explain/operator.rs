//! Stage 3: which words have a counterpart, and which are kept.

use leptos::prelude::*;
use overlap_engine::trace::{Forced, Trace};

use super::figure::{Drawing, Figure, Ink, LINE, Mark, Point, text_width};
use super::session::Session;
use super::settings::Settings;
use super::stage::{Lesson, Stage};
use super::words::{LETTERS, percent, spellings};

const LESSON: Lesson = Lesson {
    headline: "Mark the words that both say",
    plainly: "The operator is a small network that learned from pairs of sentences whose overlap is known. It gives \
        each word a chance of being said by both, using the encoder's reading and plain clues, such as having \
        a counterpart in the other sentence. It also says whether the two share a fact, and whether they \
        disagree.",
    equations: &[
        (
            "hᵢ = Context(W fᵢ + U cᵢ)",
            "fᵢ is word i read beside the other sentence, and cᵢ its clues. Context is two rounds in which each word consults its neighbours, its head in the grammar, and its whole sentence.",
        ),
        ("keepᵢ = σ(w · hᵢ + b)", "σ squeezes any number into a chance between 0 and 100%."),
    ],
};

const ROW: f32 = 25.0;

fn forced(forced: &[Forced], [side, word]: [usize; 2]) -> Option<bool> {
    forced.iter().find(|forced| (forced.side, forced.word) == (side, word)).map(|forced| forced.keep)
}

/// Overrules the operator about a word, or stops doing so.
fn toggle(trace: &Trace, session: Session, at @ [side, word]: [usize; 2]) {
    let Settings { forced: all, .. } = session.settings;
    all.update(|all| match forced(all, at) {
        Some(_) => all.retain(|forced| [forced.side, forced.word] != at),
        None => all.push(Forced { side, word, keep: trace.sides[side].keep[word] <= 0.5 }),
    });
    session.settings.copy_from(Some(side));
}

fn draw(drawing: &Drawing, trace: &Trace, _: Session) -> Point {
    let words = [0, 1].map(|side| spellings(trace, side));
    let column = 10.0 + words.iter().flatten().map(|word| text_width(word)).fold(0.0, f32::max);
    let bar =
        (drawing.width / 2.0 - column - 70.0).clamp(if trace.question.forced.is_empty() { 54.0 } else { 78.0 }, 190.0);
    let width = drawing.width.max(2.0 * (bar + column) + 30.0);
    let middle = |word: usize| 2.0 * LINE + 8.0 + ROW * (word as f32 + 0.5);

    let [a, b] = &trace.sides;
    for (word, &partner) in a.partners.iter().enumerate().filter(|&(word, &partner)| b.partners[partner] == word) {
        let likeness = a.reading.words[word].likeness(&b.reading.words[partner]).clamp(0.0, 1.0);
        let (from, to, centre) = (bar + column + 4.0, width - bar - column - 4.0, width / 2.0);
        let (start, end) = (middle(word), middle(partner));
        let curve = format!("M{from} {start}C{centre} {start} {centre} {end} {to} {end}");
        let tip = format!("{} and {}: {likeness:.2}", words[0][word], words[1][partner]);
        drawing.path(&curve, 0.5 + 3.5 * likeness * likeness, Ink::Soft).faint(0.7).tip(&tip);
    }
    for (side, left) in [0.0, width - bar].into_iter().enumerate() {
        let beside = |y: f32, text: &str, ink| match side {
            0 => drawing.text([bar + column, y], text, ink).flush_right(),
            _ => drawing.text([width - bar - column, y], text, ink),
        };
        beside(1.5 * LINE, ["In A", "In B"][side], Ink::Soft);
        drawing.text([left, LINE / 2.0], if bar > 110.0 { "Chance to keep" } else { "Keep" }, Ink::Soft);
        drawing.text([left, 1.5 * LINE], "0", Ink::Soft).small();
        drawing.text([left + bar, 1.5 * LINE], "100%", Ink::Soft).small().flush_right();
        for (word, (text, &chance)) in words[side].iter().zip(&trace.sides[side].keep).enumerate() {
            let (y, forced) = (middle(word), forced(&trace.question.forced, [side, word]));
            let kept = forced.unwrap_or(chance > 0.5);
            let label = percent(chance) + forced.map_or("", |keep| if keep { " in" } else { " out" });
            let corner = [left, y - LINE / 2.0];
            let ink = if kept { Ink::Shared } else { Ink::Soft };
            drawing.bar(corner, bar, chance, &label, ink).set("data-keep", LETTERS[side]);
            if forced.is_some() {
                drawing.rect(corner, [bar, LINE], Ink::Plain).outline(1.5);
            }
            let label = beside(y, text, if kept { Ink::SIDES[side] } else { Ink::Soft }).bold(kept);
            label.set("text-decoration", if kept { "none" } else { "line-through" }).picks([side, word]);
        }
    }
    let key = [
        (Mark::Patch(Ink::Shared, 0.38), "kept"),
        (Mark::Patch(Ink::Soft, 0.38), "dropped"),
        (Mark::Frame(Ink::Plain), "forced by you"),
        (Mark::Stroke(Ink::Soft, 3.0), "counterparts (thicker: more alike)"),
    ];
    [width, drawing.legend(middle(words[0].len().max(words[1].len())) - ROW / 2.0, &key, "")]
}

fn tell(trace: &Trace, _: Session) -> String {
    let (shared, disputed) = (percent(trace.shared), percent(trace.disputed));
    format!("Chance that the sentences share a fact: {shared}. Chance that they disagree: {disputed}.")
}

/// Two rows of buttons, one for each word, and what the decoder makes of the result.
fn forcing(session: Session) -> AnyView {
    let settings = session.settings;
    let row = move |side: usize| {
        let button = move |(word, text): (usize, String)| {
            let forced = move || forced(&settings.forced.read(), [side, word]);
            let dropped =
                move || !forced().unwrap_or_else(|| session.look(|it| it.sides[side].keep.get(word) > Some(&0.5)));
            view! {
                <button
                    class="chip"
                    class:dropped=dropped
                    aria-pressed=move || forced().is_some().to_string()
                    on:click=move |_| untrack(|| session.look(|trace| toggle(trace, session, [side, word])))
                >
                    {text}
                </button>
            }
        };
        let words = Memo::new(move |_| session.look(|trace| spellings(trace, side)));
        let first = move || session.look(|trace| trace.sides[side].write(&trace.sides[side].finish(&[])));
        view! {
            <div class="words" role="group" aria-label=format!("Force a word of {}", LETTERS[side])>
                <b data-side=LETTERS[side]>{format!("{}:", LETTERS[side])}</b>
                {move || words.get().into_iter().enumerate().map(button).collect_view()}
            </div>
            <p class="outcome">
                {format!("First draft from {}: ", LETTERS[side])}
                <q data-testid=format!("draft-{}", LETTERS[side])>{first}</q>
            </p>
        }
    };
    view! {
        <div class="plate" id="forcing">
            <div class="plate-head">
                <h3>"Overrule the operator"</h3>
                <button
                    class="quiet"
                    disabled=move || settings.forced.read().is_empty()
                    on:click=move |_| settings.forced.set(Vec::new())
                >
                    "Release all"
                </button>
            </div>
            <p class="telling">
                "Press a dropped word to force it in, or a kept word to force it out. The later stages run again."
            </p>
            {[0, 1].map(row)}
        </div>
    }
    .into_any()
}

pub fn stage(session: Session) -> AnyView {
    let figure = Figure { name: "operator", title: "Counterparts, and words kept", draw, tell, pick: Some(toggle) };
    Stage::Operator.section(session, &LESSON, [figure.view(session, Vec::new()), forcing(session)].into_any())
}
