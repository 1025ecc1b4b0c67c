//! The diagram that stays in view: what each stage hands to the next, and the answer.

use leptos::prelude::*;
use overlap_engine::trace::{Fate, Trace};

use super::session::Session;
use super::stage::{Stage, go_to};
use super::words::answer;
use crate::compare::count;

fn product(stage: Stage, trace: &Trace, session: Session) -> String {
    let words = trace.sides.iter().map(|side| side.keep.len()).sum();
    match stage {
        Stage::Tokens => count(trace.sides.iter().map(|side| side.alone.tokens.len()).sum(), "token"),
        Stage::Encoder => count(words, "embedding"),
        Stage::Operator => {
            let kept = trace.sides.iter().flat_map(|side| &side.choices.keep).filter(|&&logit| logit > 0.0);
            format!("{} kept", count(kept.count(), "word"))
        }
        Stage::Decoder => count(trace.drafted, "draft"),
        Stage::Verifier => {
            let chosen = trace.fates(session.settings.strictness.get()).contains(&Fate::Chosen);
            (if chosen { "1 chosen" } else { "none chosen" }).to_owned()
        }
    }
}

pub fn diagram(session: Session) -> AnyView {
    let settings = session.settings;
    let node = move |stage: Stage| {
        let current = move || (settings.at.get() == Some(stage)).then_some("step");
        view! {
            <li>
                <button aria-current=current on:click=move |_| go_to(stage.id())>
                    <b>{stage.name()}</b>
                    <span>{move || session.look(|trace| product(stage, trace, session))}</span>
                </button>
            </li>
        }
    };
    let words = move || session.reply.read().words(|trace| answer(trace.outcome(settings.strictness.get())));
    let disputed = move || session.look(|trace| trace.outcome(settings.strictness.get()).disputed);
    view! {
        <nav class="pipeline" id="pipeline" aria-label="Stages" data-state=move || session.reply.read().id()>
            <ol>{Stage::ALL.map(node)}</ol>
            <p role="status" tabindex="0" data-testid="explain-answer" class:disputed=disputed>{words}</p>
        </nav>
    }
    .into_any()
}
