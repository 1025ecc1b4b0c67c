//! Stage 5: which draft, if any, is the answer.

mod drafts;
mod probe;

use leptos::prelude::*;

use super::session::Session;
use super::stage::{Lesson, Stage};

const LESSON: Lesson = Lesson {
    headline: "Check the drafts, and choose one or none",
    plainly: "A good draft follows from both sentences: if either is true, so is the draft. A quick screen rates \
        every draft, and the best go to a slower judge, which weighs how well they follow and whether they are \
        grammatical. The answer is the best draft to reach the pass mark; if none does, nothing is written.",
    equations: &[
        (
            "follows(S, d) = softmax(Encoder(S, d))[entailment]",
            "The encoder was first trained to say whether a sentence S entails a sentence d, contradicts it, or neither.",
        ),
        (
            "promise(d) = worth(d) · chance(d)²",
            "Worth grows with the share of the kept words that d has. Drafts go to the judge in order of promise, until none left could win.",
        ),
    ],
};

pub fn stage(session: Session) -> AnyView {
    Stage::Verifier.section(session, &LESSON, [drafts::view(session), probe::view(session)].into_any())
}
