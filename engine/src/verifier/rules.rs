//! What no score can outweigh.

use super::Candidate;
use crate::align::Pairing;
use crate::decoder::Draft;
use crate::encoder::Reading;
use crate::encoder::grammar::{Relation, Tag};
use crate::text::lexicon;

/// Whether a draft from `own` says something that `sentence` says only under a word of `class`, and has no such word.
pub fn loses(class: impl Fn(&Reading, usize) -> bool, sentence: &Reading, own: &Reading, draft: &Draft) -> bool {
    let said = |word: usize| {
        sentence.words[word].is_content()
            && draft.words().any(|kept| own.words[kept].stems == sentence.words[word].stems)
    };
    // "may" governs its head; "thought" and "some of" govern what hangs from them.
    let governs_draft = |word: usize| {
        let node = sentence.words[word].node;
        let modifies = matches!(
            node.relation,
            Relation::Auxiliary | Relation::Adverb | Relation::Determiner | Relation::Adjective | Relation::Marker
        );
        let complement = |child: &usize| {
            matches!(
                sentence.words[*child].node.relation,
                Relation::Clause | Relation::OpenClause | Relation::NounModifier
            )
        };
        if modifies { node.head.is_some_and(said) } else { sentence.children(word).filter(complement).any(said) }
    };
    !draft.words().any(|word| class(own, word))
        && (0..sentence.words.len()).any(|word| class(sentence, word) && governs_draft(word))
}

/// A word that plainly leaves a claim open. "May" is also a month, and "could not" is no doubt.
fn is_doubt(reading: &Reading, word: usize) -> bool {
    let denied = reading.words.get(word + 1).is_some_and(|next| lexicon::is_negation(&next.lower));
    lexicon::is_doubt(&reading.words[word].lower) && !reading.words[word].is_name() && !denied
}

/// Whether a draft is stronger than one of its sources, by losing a "might" or a "some" against an "all".
fn overstates(pairing: &Pairing, own: &Reading, draft: &Draft) -> bool {
    let softened =
        draft.words().any(|word| lexicon::is_hedge(&own.words[word].lower) || own.words[word].lower == "can");
    let partial = |reading: &Reading, word: usize| lexicon::is_partial(&reading.words[word].lower);
    (0..2).any(|side| {
        let (sentence, opposite) = (&pairing.readings[side], &pairing.readings[1 - side]);
        !softened && loses(is_doubt, sentence, own, draft)
            || opposite.any(lexicon::is_universal) && loses(partial, sentence, own, draft)
    })
}

/// Whether a draft has a pronoun with no noun before it to stand for, or opens with a bare "this".
pub fn dangles(reading: &Reading, draft: &Draft) -> bool {
    let words = || draft.words().map(|word| &reading.words[word]);
    let points = words()
        .next()
        .is_some_and(|first| lexicon::is_demonstrative(lexicon::base(&first.lower)) && first.node.tag == Tag::Pronoun);
    let mut before_any_noun = words().take_while(|word| !matches!(word.node.tag, Tag::Noun | Tag::Name));
    points
        || before_any_noun
            .any(|word| lexicon::pronoun(&word.lower).is_some() && word.node.relation != Relation::Expletive)
}

/// The number of words in an opening such as "LEEDS (Wire) —".
fn dateline(reading: &Reading) -> usize {
    let shouted = reading.spelling(0).len() > 3 && reading.spelling(0).chars().all(|c| c.is_uppercase());
    let dash = |&word: &usize| ["—", "–", "--", " - "].iter().any(|dash| reading.gap_before(word).contains(dash));
    let end = (1..reading.words.len().min(7)).find(dash).unwrap_or(0);
    let plain = !reading.words[..end].iter().any(|word| word.is_finite());
    if plain && (shouted || reading.gap_before(end).contains(')')) { end } else { 0 }
}

/// Why a candidate can never be a statement, if there is a reason.
pub fn objection(pairing: &Pairing, candidate: &Candidate) -> Option<&'static str> {
    let (reading, draft) = (&pairing.readings[candidate.side], &candidate.draft);
    let only_quoted = draft.words().all(|word| reading.is_quoted(word));
    let objections = [
        (draft.steps.len() < 2 || draft.steps[0].word < dateline(reading), "it is not a sentence"),
        (candidate.text.trim_end_matches(['"', '\'', ')']).ends_with('?'), "it is a question"),
        (only_quoted, "it quotes somebody without saying whom"),
        // Two lone sentences have no context that could do better.
        (pairing.link.is_some() && dangles(reading, draft), "it leans on an earlier sentence"),
        (overstates(pairing, reading, draft), "it is stronger than one of the sources"),
    ];
    objections.into_iter().find_map(|(holds, reason)| holds.then_some(reason))
}
