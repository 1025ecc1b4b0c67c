//! Five cases to think about. Each written answer is what a careful reader would say, whatever the model does.

use leptos::prelude::*;
use overlap_comparison::Strictness;
use overlap_engine::trace::Question;

use super::session::{Session, follow_trace};
use super::stage::go_to;
use super::words::{LETTERS, answer};

struct Exercise {
    title: &'static str,
    sentences: [&'static str; 2],
    question: &'static str,
    answer: &'static str,
}

const EXERCISES: [Exercise; 5] = [
    Exercise {
        title: "One-sided details",
        sentences: [
            "The museum reopened on Saturday after a long renovation.",
            "The museum reopened on Saturday with free entry for children.",
        ],
        question: "Which words should the operator keep? What should happen if you force in “renovation”?",
        answer: "Both say that the museum reopened on Saturday. A draft with “renovation” follows from A but not from B, so the verifier should refuse it, and may choose a draft from B instead.",
    },
    Exercise {
        title: "Alike, but not the same",
        sentences: ["The storm damaged 40 homes in the village.", "The storm damaged 25 homes in the village."],
        question: "Find “40” and “25” on the map. Why can likeness alone not decide what is shared?",
        answer: "Two numbers in the same role tend to get similar embeddings, yet they are different claims. The sentences dispute the number; they agree only that the storm damaged homes in the village.",
    },
    Exercise {
        title: "Same words, other roles",
        sentences: ["The landlord sued the tenant in March.", "The tenant sued the landlord in March."],
        question: "Every word has a counterpart. Is anything shared?",
        answer: "Hardly: only that somebody sued in March, which cannot be written by copying. Who did what lies in the order of the words, so either whole sentence would be a false overlap. If both tell of one lawsuit, they disagree.",
    },
    Exercise {
        title: "A word that cannot be dropped",
        sentences: ["The thief sold fake diamonds in London.", "The thief sold stolen diamonds in London."],
        question: "Drop the one word in which they differ. Does what is left follow from both?",
        answer: "No. Stolen diamonds are diamonds, but fake ones are not, so “The thief sold diamonds” follows from B only. Dropping an adjective is nearly always safe, and a model that has learned so is easily caught out.",
    },
    Exercise {
        title: "A fact that needs arithmetic",
        sentences: ["The bridge opened in 1990 and closed in 2020.", "The bridge was in use for three decades."],
        question: "Do they share a fact? Which stage would have to notice it?",
        answer: "Yes: B follows from A, so both say that the bridge was in use for three decades. The operator and the verifier would both have to subtract, and neither can. Such cases are why finding nothing does not prove that nothing is shared.",
    },
];

fn card(session: Session, exercise: &'static Exercise) -> AnyView {
    let unfolded = RwSignal::new(false);
    let question = || Question { texts: exercise.sentences.map(str::to_owned), forced: Vec::new() };
    let reply = follow_trace(Memo::new(move |_| unfolded.get().then(question)));
    let sentence = |side: usize| {
        view! {
            <p class="wording">
                <b data-side=LETTERS[side]>{LETTERS[side]}</b>
                {exercise.sentences[side]}
            </p>
        }
    };
    let open = move |_| {
        session.settings.open(exercise.sentences);
        go_to("tokens");
    };
    view! {
        <li class="plate">
            <div class="plate-head">
                <h3>{exercise.title}</h3>
                <button aria-label=format!("Try it: {}", exercise.title) on:click=open>"Try it"</button>
            </div>
            {[0, 1].map(sentence)}
            <p>{exercise.question}</p>
            <details on:toggle=move |_| unfolded.set(true)>
                <summary>"The answer"</summary>
                <dl>
                    <div>
                        <dt>"A careful reader"</dt>
                        <dd>{exercise.answer}</dd>
                    </div>
                    <div>
                        <dt>"The model, just now"</dt>
                        <dd data-state=move || reply.read().id()>
                            {move || reply.read().words(|trace| answer(trace.outcome(Strictness::default())))}
                        </dd>
                    </div>
                </dl>
            </details>
        </li>
    }
    .into_any()
}

pub fn list(session: Session) -> AnyView {
    view! {
        <section class="stage" id="exercises" aria-label="Exercises">
            <div class="lesson">
                <h2>"Exercises"</h2>
                <p>
                    "Decide on your own answer first, and then run the sentences through the stages. "
                    "The last two are of kinds that the model often gets wrong."
                </p>
            </div>
            <ol class="plates">{EXERCISES.iter().map(|exercise| card(session, exercise)).collect_view()}</ol>
        </section>
    }
    .into_any()
}
