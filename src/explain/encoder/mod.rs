//! Stage 2: words as vectors, and the attention that shapes them.

mod attention;
mod map;
mod vectors;

use leptos::prelude::*;
use overlap_engine::trace::Trace;

use super::controls::choice;
use super::session::Session;
use super::stage::{Lesson, Stage};
use super::words::spellings;

const LESSON: Lesson = Lesson {
    headline: "Turn each word into a list of numbers",
    plainly: "The encoder gives each word an embedding: a list of numbers, in which words of similar meaning get \
        similar numbers. It builds them in layers, where each token takes in a little of the others; how much \
        it takes from each is called attention. It reads each sentence alone, and then beside the other, to \
        see what the other supports.",
    equations: &[
        (
            "attentionᵢⱼ = softmaxⱼ(qᵢ · kⱼ / √64)",
            "Each of a layer's 12 heads gives token i a query q and token j a key k. The softmax makes each row add up to 100%.",
        ),
        (
            "likeness(u, v) = u · v / (|u| |v|)",
            "The cosine of two embeddings. An embedding is layers 2 and 4 of the sentence read alone, narrowed to 128 numbers.",
        ),
    ],
};

/// The side and index of the word in focus. Unless one was picked, it is the word of A with the closest synonym in B.
fn picked(trace: &Trace, session: Session) -> [usize; 2] {
    let [own, other] = trace.sides.each_ref().map(|side| &side.reading);
    let exists = |&[side, word]: &[usize; 2]| word < trace.sides[side].reading.words.len();
    session.settings.word.get().filter(exists).unwrap_or_else(|| {
        let telling =
            own.words.iter().map(|word| other.nearest(word).1 + f32::from(word.is_content() && !other.has(word)));
        [0, overlap_engine::matrix::argmax(&telling.collect::<Vec<_>>())]
    })
}

/// The words opposite and their likeness to a word, likest first.
fn opposite(trace: &Trace, [side, word]: [usize; 2]) -> Vec<(usize, f32)> {
    let word = &trace.sides[side].reading.words[word];
    let likeness = trace.sides[1 - side].reading.words.iter().map(|other| word.likeness(other).clamp(-1.0, 1.0));
    let mut words: Vec<_> = likeness.enumerate().collect();
    words.sort_by(|x, y| y.1.total_cmp(&x.1));
    words
}

pub fn stage(session: Session) -> AnyView {
    let picker = |(side, label)| {
        choice(
            label,
            move || session.look(|trace| spellings(trace, side)),
            move || session.look(|trace| Some(picked(trace, session)).filter(|at| at[0] == side).map(|at| at[1])),
            move |word| session.settings.word.set(Some([side, word])),
        )
    };
    let pickers = [(0, "Pick a word of A"), (1, "or a word of B")].map(picker).into();
    let figures =
        [vectors::FIGURE.view(session, pickers), map::FIGURE.view(session, Vec::new()), attention::view(session)];
    Stage::Encoder.section(session, &LESSON, figures.into_any())
}
