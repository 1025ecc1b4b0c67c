//! A trace is a true record of a comparison.

use overlap_engine::Strictness;
use overlap_engine::trace::{Fate, Forced, Question, Refusable, STOP, Trace};
use pollster::block_on;

use crate::{MODEL, compare, dev_texts};

const A: &str = "The council approved the new library on Monday.";
const B: &str = "After a long debate, the council approved the new library.";

fn trace(a: &str, b: &str, forced: &[Forced]) -> Refusable<Trace> {
    block_on(MODEL.trace(&Question { texts: [a, b].map(str::to_owned), forced: forced.into() })).unwrap()
}

#[test]
fn a_trace_reports_what_the_comparison_does() {
    for [a, b] in dev_texts("traps").into_iter().step_by(40).chain([[A, B], [A, A]].map(|pair| pair.map(Into::into))) {
        let (trace, found) = (trace(&a, &b, &[]).unwrap(), compare(&a, &b));
        if trace.shortened {
            continue;
        }
        assert_eq!(trace.outcome(Strictness::Balanced).disputed, !found.conflicts.is_empty(), "{a}");
        let fates = trace.drafts.iter().zip(trace.fates(Strictness::Balanced));
        let chosen = fates.filter(|(_, fate)| *fate == Fate::Chosen).map(|(draft, _)| (&draft.text, draft.judge));
        let stated = found.statements.iter().map(|statement| (&statement.text, Some(statement.evidence.confidence)));
        assert_eq!(chosen.collect::<Vec<_>>(), stated.collect::<Vec<_>>());
    }
}

#[test]
fn swapping_the_sentences_swaps_the_sides() {
    let (forward, backward) = (trace(A, B, &[]).unwrap(), trace(B, A, &[]).unwrap());
    assert_eq!([&forward.sides[0].reading.text, &backward.sides[0].reading.text], [A, B]);
    assert_eq!(forward.sides[0].keep, backward.sides[1].keep);
    assert!(!forward.drafts.is_empty());
    for (x, y) in forward.drafts.iter().zip(&backward.drafts) {
        assert_eq!((x.side, x.support[0]), (1 - y.side, y.support[1]));
        assert_eq!(block_on(MODEL.probe([A, B], &x.text)).unwrap().unwrap().support, x.support);
    }
}

#[test]
fn tokens_spell_the_sentence_and_their_attention_adds_up() {
    let long = format!("The council met, {}and voted.", "and then talked about Eldersby, ".repeat(9));
    let trace = trace(&long, B, &[]).unwrap();
    let (alone, beside) = (&trace.sides[0].alone, &trace.sides[0].beside);
    assert_eq!(alone.tokens.iter().map(|token| &*token.text).collect::<String>(), format!("<s>{long}</s>"));
    let of_b = beside.tokens.iter().filter(|token| token.side == Some(1));
    assert_eq!(of_b.map(|token| &*token.text).collect::<String>(), B);
    assert!(alone.tokens.len() > 64, "more tokens than a head has columns");
    for (layer, head) in [(0, 0), (3, 11)] {
        for row in alone.rows(layer, head) {
            let total: usize = row.iter().map(|&percent| usize::from(percent)).sum();
            assert!(total.abs_diff(100) <= row.len() / 3, "{row:?}");
        }
    }
}

#[test]
fn every_draft_obeys_the_forced_words() {
    let forced = [Forced { side: 0, word: 7, keep: true }, Forced { side: 0, word: 4, keep: false }];
    let trace = trace(A, B, &[&forced[..], &[Forced { side: 1, word: 99, keep: true }]].concat()).unwrap();
    let side = &trace.sides[0];
    let from_a = trace.drafts.iter().filter(|draft| draft.side == 0).map(|draft| draft.text.clone());
    let starts: [&[usize]; 4] = [&[], &[2], &[1, STOP], &[5, 500]];
    for text in from_a.chain(starts.map(|start| side.write(&side.finish(start)))) {
        assert!(text.contains("Monday") && !text.contains("new"), "{text}");
    }
}

#[test]
fn forcing_out_every_word_leaves_no_path() {
    let trace = trace("It rained.", B, &[0, 1].map(|word| Forced { side: 0, word, keep: false })).unwrap();
    assert_eq!(trace.sides[0].write(&trace.sides[0].finish(&[])), "");
}

#[test]
fn input_without_a_trace_is_refused_with_its_reason() {
    assert!(trace("?!", B, &[]).unwrap_err().contains("one word"));
    assert!(trace(A, "市议会周一批准了新图书馆的建设计划。", &[]).unwrap_err().contains("Text B"));
    assert!(trace(&format!("{A} Parking is free."), B, &[]).unwrap().shortened);
}
