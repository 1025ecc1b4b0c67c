//! Stage 4: writing a draft, one choice at a time.

mod step;
mod tree;

use leptos::prelude::*;
use overlap_engine::matrix::argmax;
use overlap_engine::trace::{STOP, Side, Trace};

use super::session::Session;
use super::stage::{Lesson, Stage};

const LESSON: Lesson = Lesson {
    headline: "Write drafts by copying words",
    plainly: "Guided by the operator's marks, the decoder walks through one sentence, and at each step copies a \
        later word or stops. It may add a small word such as “the”, but it cannot invent a name or a number. \
        The drafts are its eight likeliest paths (the beam), the sentence with whole phrases pruned away, and \
        the sentence itself.",
    equations: &[
        (
            "p(j | i) = softmaxⱼ(qᵢ · kⱼ / √64 + dᵢ(j − i) + 0.3 rᵢⱼ)",
            "The chance of copying word j after word i. d scores the distance, and r is the operator's log-chance of dropping the words between and keeping j.",
        ),
        ("p(draft) = ∏ p(j | i) · p(insert | i, j)", "A draft's chance is the product of its steps' chances."),
    ],
};

/// The path that is shown, and the reader's place on it.
struct Walk<'t> {
    source: usize,
    side: &'t Side,
    /// Empty if every word is forced out.
    path: Vec<usize>,
    step: usize,
}

impl<'t> Walk<'t> {
    /// Unless the reader chose otherwise: the side of the best draft, at its least sure step after the first.
    fn new(trace: &'t Trace, session: Session) -> Self {
        let settings = session.settings;
        let source = settings.source.get().or(trace.drafts.first().map(|draft| draft.side)).unwrap_or(0);
        let side = &trace.sides[source];
        let path = side.finish(&settings.path.read());
        let step = settings.step.get().unwrap_or_else(|| {
            let doubt = path.array_windows().map(|&[from, to]| -side.choices.next[from][to]);
            1 + argmax(&doubt.collect::<Vec<_>>())
        });
        Self { source, side, step: step.min(path.len().saturating_sub(1)), path }
    }

    /// The place of the last word copied.
    fn from(&self) -> usize {
        self.path[..self.step].last().copied().unwrap_or(STOP)
    }

    /// The likeliest few places to go to, and the one that is taken, with their chances.
    fn options(&self) -> Vec<(usize, f32)> {
        let options = self.side.options(self.from()).into_iter().enumerate();
        options.filter(|(rank, option)| *rank < 5 || self.takes(option.0)).map(|(_, option)| option).collect()
    }

    fn takes(&self, place: usize) -> bool {
        self.path.get(self.step) == Some(&place)
    }

    fn name(&self, place: usize) -> String {
        if place == STOP { "stop".to_owned() } else { format!("“{}”", self.side.reading.spelling(place - 1)) }
    }

    /// Shows another path, or another step of it.
    fn follow(&self, session: Session, path: Vec<usize>, step: usize) {
        let settings = session.settings;
        settings.source.set(Some(self.source));
        settings.path.set(path);
        settings.step.set(Some(step));
    }
}

pub fn stage(session: Session) -> AnyView {
    Stage::Decoder.section(session, &LESSON, [step::view(session), tree::FIGURE.view(session, Vec::new())].into_any())
}
