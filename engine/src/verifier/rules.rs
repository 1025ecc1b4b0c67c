//! What no score can outweigh.

use super::Candidate;
use crate::align::Pairing;
use crate::decoder::{Draft, INSERTS};
use crate::encoder::grammar::{Relation, Tag};
use crate::encoder::{Reading, Word};
use crate::text::lexicon;

/// The words that a qualifier bears on: "may" governs its head; "thought" and "some of" govern what hangs from them.
fn governed(sentence: &Reading, word: usize) -> Vec<&Word> {
    use Relation::*;
    let node = sentence.words[word].node;
    if matches!(node.relation, Auxiliary | Adverb | Determiner | Adjective | Marker) {
        return Vec::from_iter(node.head.map(|head| &sentence.words[head]));
    }
    let children = sentence.children(word).map(|child| &sentence.words[child]);
    children.filter(|child| matches!(child.node.relation, Clause | OpenClause | NounModifier)).collect()
}

/// Whether a draft from `own` says something that `sentence` says only under a word of `class`, and has no such word.
pub fn loses(class: impl Fn(&Reading, usize) -> bool, sentence: &Reading, own: &Reading, draft: &Draft) -> bool {
    let said = |word: &Word| word.is_content() && draft.words().any(|kept| own.words[kept].stems == word.stems);
    let qualified = |word: usize| class(sentence, word) && governed(sentence, word).into_iter().any(said);
    !draft.words().any(|word| class(own, word)) && (0..sentence.words.len()).any(qualified)
}

/// Whether the draft says that something "almost" happened or "failed to", and the other sentence that it did; or the
/// other way round.
fn reverses(own: &Reading, other: &Reading, draft: &Draft) -> bool {
    let cancelled = |reading: &Reading, word: usize, stems_of: &Reading| {
        let verb =
            |governed: &&Word| matches!(governed.node.tag, Tag::Verb | Tag::FiniteVerb) && stems_of.has(governed);
        lexicon::is_cancelling(&reading.words[word].lower) && governed(reading, word).iter().any(verb)
    };
    let negative = |word: &str| lexicon::is_negation(word) || lexicon::is_cancelling(word);
    if draft.words().any(|word| negative(&own.words[word].lower)) {
        !other.any(negative) && draft.words().any(|word| cancelled(own, word, other))
    } else {
        [own, other]
            .into_iter()
            .any(|sentence| loses(|reading, word| cancelled(reading, word, reading), sentence, own, draft))
    }
}

/// A word that plainly leaves a claim open. "May" is also a month, and "could not" is no doubt.
fn is_doubt(reading: &Reading, word: usize) -> bool {
    let denied = reading.words.get(word + 1).is_some_and(|next| lexicon::is_negation(&next.lower));
    lexicon::is_doubt(&reading.words[word].lower) && !reading.words[word].is_name() && !denied
}

/// Whether a draft from `own` states exactly a number that `sentence` gives as "about" so much.
fn sharpens(sentence: &Reading, own: &Reading, draft: &Draft) -> bool {
    let loose = |word: &Word| lexicon::is_approximate(&word.lower) && word.node.relation != Relation::Case;
    let mut rough = sentence.words.array_windows().filter(|[before, word]| loose(before) && word.number.is_some());
    let kept = || draft.words().map(|word| &own.words[word]);
    let softened =
        kept().any(|word| lexicon::is_approximate(&word.lower) || word.lower == "over" || word.lower == "under");
    !softened && rough.any(|[_, number]| kept().any(|word| word.number == number.number))
}

/// Whether a draft is stronger than one of its sources, by losing a "might", an "about", or a "some" against an "all".
fn overstates(pairing: &Pairing, own: &Reading, draft: &Draft) -> bool {
    let softened =
        draft.words().any(|word| lexicon::is_hedge(&own.words[word].lower) || own.words[word].lower == "can");
    let partial = |reading: &Reading, word: usize| lexicon::is_partial(&reading.words[word].lower);
    (0..2).any(|side| {
        let (sentence, opposite) = (&pairing.readings[side], &pairing.readings[1 - side]);
        !softened && loses(is_doubt, sentence, own, draft)
            || sharpens(sentence, own, draft)
            || opposite.any(lexicon::is_universal) && loses(partial, sentence, own, draft)
    })
}

/// Whether a draft has a pronoun with no noun before it to stand for, or opens with a bare "this".
pub fn dangles(reading: &Reading, draft: &Draft) -> bool {
    let words = || draft.words().map(|word| &reading.words[word]);
    let points = words()
        .next()
        .is_some_and(|first| lexicon::is_demonstrative(lexicon::base(&first.lower)) && first.node.tag == Tag::Pronoun);
    let mut before_any_noun = words().take_while(|word| !word.is_referent());
    points
        || before_any_noun
            .any(|word| lexicon::pronoun(&word.lower).is_some() && word.node.relation != Relation::Expletive)
}

/// Whether a draft has a name in a pronoun's place that the other sentence does not confirm, where that name was a
/// guess or the other sentence has a different one.
fn names_by_guess(pairing: &Pairing, Candidate { side, draft, .. }: &Candidate) -> bool {
    let (own, other, setting) = (&pairing.readings[*side], &pairing.readings[1 - side], &pairing.settings[*side]);
    let Some(name) = draft.words().filter(|&word| setting.supplied[word]).last() else { return false };
    let rival = other.words.iter().any(|word| word.is_name() && word.is_subject() && !own.has(word));
    !other.has(&own.words[name]) && (setting.guessed || rival)
}

/// Whether a draft keeps an "is", a "will" or a "the" but not the word that it leads to, nor one that can take that word's place.
fn strands_a_word(reading: &Reading, draft: &Draft) -> bool {
    let relation = |word: usize| reading.words[word].node.relation;
    let replaces = |word: usize| {
        draft.keeps(word)
            && matches!(
                relation(word),
                Relation::Conjunct
                    | Relation::Apposition
                    | Relation::NounModifier
                    | Relation::OpenClause
                    | Relation::NounClause
            )
    };
    let leaders = draft
        .words()
        .filter(|&word| matches!(relation(word), Relation::Copula | Relation::Auxiliary | Relation::Determiner));
    leaders
        .filter_map(|word| reading.words[word].node.head)
        .any(|head| !draft.keeps(head) && !reading.children(head).any(replaces))
}

fn has_verb(reading: &Reading, draft: &Draft) -> bool {
    draft.steps.iter().any(|step| {
        let word = &reading.words[step.word];
        word.is_finite()
            || word.node.tag == Tag::Imperative
            || matches!(INSERTS[step.insert], "is" | "was" | "are" | "were" | "has" | "had")
    })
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
        (
            draft.steps.len() < 2 || !has_verb(reading, draft) || draft.steps[0].word < dateline(reading),
            "it is not a sentence",
        ),
        (candidate.text.trim_end_matches(['"', '\'', ')']).ends_with('?'), "it is a question"),
        (only_quoted, "it quotes somebody without saying whom"),
        // Two lone sentences have no context that could do better.
        (pairing.link.is_some() && dangles(reading, draft), "it leans on an earlier sentence"),
        (strands_a_word(reading, draft), "it keeps a word without what completes it"),
        (names_by_guess(pairing, candidate), "it may put the wrong name for a pronoun"),
        (reverses(reading, &pairing.readings[1 - candidate.side], draft), "one source says that it did not happen"),
        (overstates(pairing, reading, draft), "it is stronger than one of the sources"),
    ];
    objections.into_iter().find_map(|(holds, reason)| holds.then_some(reason))
}
