//! The beam as a tree: a row for each draft, which forks from the row that it follows longest.

use overlap_engine::decoder::{Draft, INSERTS};
use overlap_engine::trace::Trace;

use super::Walk;
use crate::explain::figure::{Drawing, Figure, Ink, LINE, Mark, Point, text_width};
use crate::explain::session::Session;
use crate::explain::words::{LETTERS, fine_percent, spellings};

pub const FIGURE: Figure = Figure { name: "beam", title: "The beam as a tree", draw, tell, pick: Some(pick) };

const ROW: f32 = 30.0;
const GAP: f32 = 10.0;
const LEFT: f32 = 74.0;

fn common(x: &Draft, y: &Draft) -> usize {
    x.steps.iter().zip(&y.steps).take_while(|(x, y)| x == y).count()
}

/// The drafts in an order in which no branch crosses another: each comes under the best that it follows.
fn rows(walk: &Walk) -> Vec<(Draft, f32)> {
    let beam = walk.side.beam();
    let mut rows = beam.clone();
    rows.sort_by_cached_key(|(draft, _)| {
        let best_sharing = |steps| beam.iter().position(|(other, _)| other == draft || common(draft, other) >= steps);
        (1..=draft.steps.len() + 1).map(best_sharing).collect::<Vec<_>>()
    });
    rows
}

fn draw(drawing: &Drawing, trace: &Trace, session: Session) -> Point {
    let walk = Walk::new(trace, session);
    let (words, rows) = (spellings(trace, walk.source), rows(&walk));
    let label = |insert: usize, word: usize| match insert {
        0 => words[word].clone(),
        _ => format!("+{} {}", INSERTS[insert], words[word]),
    };
    let mut widths: Vec<_> = words.iter().map(|word| text_width(word) + 6.0).collect();
    for step in rows.iter().flat_map(|row| &row.0.steps) {
        widths[step.word] = widths[step.word].max(text_width(&label(step.insert, step.word)) + 6.0);
    }
    let left = |word: usize| LEFT + widths[..word].iter().map(|width| width + GAP).sum::<f32>();
    let middle = |row: usize| LINE + 8.0 + ROW * (row as f32 + 0.5);
    drawing.text([0.0, LINE / 2.0], "Chance", Ink::Soft).small();
    for (word, text) in words.iter().enumerate() {
        drawing.text([left(word) + widths[word] / 2.0, LINE / 2.0], text, Ink::SIDES[walk.source]).centred().small();
    }
    drawing.line([0.0, LINE + 2.0], [left(words.len()), LINE + 2.0], 1.0, Ink::Line);

    let shown = rows.iter().map(|row| &row.0).find(|draft| draft.path() == walk.path);
    for (row, (draft, chance)) in rows.iter().enumerate() {
        // Of the rows that it follows longest, the first is the one that draws their shared words.
        let parents = rows[..row].iter().map(|above| common(draft, &above.0)).enumerate().rev();
        let (parent, shared) = parents.max_by_key(|parent| parent.1).unwrap_or_default();
        let after = |steps: usize| left(draft.steps[..steps].last().map_or(0, |step| step.word + 1)) - GAP / 2.0;
        let (y, fork, end) = (middle(row), after(shared), after(draft.steps.len()) + 2.0);
        let is_shown = shown == Some(draft);
        let (ink, width) = if is_shown { (Ink::Shared, 2.5) } else { (Ink::Soft, 1.25) };
        drawing.path(&format!("M{fork} {}V{y}H{end}", middle(parent)), width, ink);
        drawing.circle([end, y], 4.0, ink);
        drawing.text([end + 8.0, y], "stop", ink).small();
        for (index, step) in draft.steps.iter().enumerate().skip(shared) {
            let (x, width) = (left(step.word), widths[step.word]);
            let chip = |ink| drawing.rect([x, y - 11.0], [width, 22.0], ink).rounded();
            let on_path = shown.is_some_and(|shown| common(shown, draft) > index);
            chip(Ink::Paper);
            chip(if on_path { Ink::Shared } else { Ink::Soft }).faint(if on_path { 0.3 } else { 0.12 });
            drawing.text([x + width / 2.0, y], &label(step.insert, step.word), Ink::Plain).centred();
        }
        drawing.text([LEFT - 18.0, y], &fine_percent(*chance), Ink::Plain).flush_right().bold(is_shown);
        let whole_row = drawing.rect([0.0, y - ROW / 2.0], [end + 36.0, ROW], Ink::Paper).faint(0.0);
        whole_row.tip(&walk.side.write(&draft.path())).picks([row, shared]);
    }
    let key =
        [(Mark::Patch(Ink::Shared, 0.3), "the path shown above"), (Mark::Stroke(Ink::Soft, 1.25), "other drafts")];
    let note = "Start at the top left. Each fork leads down to another draft. “+” marks an added word.";
    [left(words.len()) + 36.0, drawing.legend(middle(rows.len()) - ROW / 2.0, &key, note)]
}

fn tell(trace: &Trace, session: Session) -> String {
    let letter = LETTERS[Walk::new(trace, session).source];
    format!("Each row ends one draft from {letter}. Drafts that begin alike share a branch. Click a row to follow it.")
}

fn pick(trace: &Trace, session: Session, [row, step]: [usize; 2]) {
    let walk = Walk::new(trace, session);
    if let Some((draft, _)) = rows(&walk).get(row) {
        walk.follow(session, draft.path(), step);
    }
}
