//! The evidence about a draft that the screen and the judge weigh.

use super::rules::{dangles, loses};
use crate::align::Pairing;
use crate::decoder::Draft;
use crate::encoder::grammar::{Relation, Tag};
use crate::encoder::{Reading, Word};
use crate::layers::Clues;
use crate::matrix::{log_softmax, sigmoid};
use crate::model::View;
use crate::text::lexicon;

pub const OF_DRAFT: usize = 79 + Relation::COUNT;
pub const OF_CHECK: usize = 31;

fn least(values: impl Iterator<Item = f32>) -> f32 {
    values.fold(8.0, f32::min)
}

fn mean(values: impl Iterator<Item = f32> + Clone) -> f32 {
    values.clone().sum::<f32>() / values.count().max(1) as f32
}

/// The share of the operator's weight on content words that a draft keeps.
fn coverage(reading: &Reading, keep: &[f32], draft: &Draft) -> f32 {
    let weight = |word: usize| if reading.words[word].is_content() { sigmoid(keep[word]) } else { 0.0 };
    draft.words().map(weight).sum::<f32>() / (0..keep.len()).map(weight).sum::<f32>().max(0.1)
}

pub fn worth(reading: &Reading, keep: &[f32], draft: &Draft) -> f32 {
    let kept = || draft.words().map(|word| &reading.words[word]);
    let has = |class: fn(&str) -> bool| kept().any(|word| class(&word.lower) && word.node.relation != Relation::Marker);
    let leanings = [
        (dangles(reading, draft), 0.7),
        (has(|word| lexicon::pronoun(word).is_some() || lexicon::is_demonstrative(word)), 0.9),
        (has(lexicon::is_first_person), 0.9),
        (lexicon::is_connective(&reading.words[draft.steps[0].word].lower), 0.8),
        (!kept().any(|word| word.is_name() && word.is_subject()), 0.93),
    ];
    let standing: f32 = leanings.into_iter().filter_map(|(leans, factor)| leans.then_some(factor)).product();
    standing * (0.2 + 0.8 * coverage(reading, keep, draft))
}

/// How the draft sits in its source's tree.
fn shape(clues: &mut Clues, reading: &Reading, draft: &Draft) {
    let words = &reading.words;
    let has_head = |word: usize| words[word].node.head.is_some_and(|head| draft.keeps(head));
    let tops: Vec<_> = draft.words().filter(|&word| !has_head(word)).collect();
    let clause = |top: usize| {
        std::iter::once(top).chain(reading.children(top).filter(|&child| draft.keeps(child))).map(|word| &words[word])
    };
    let top = *tops
        .iter()
        .min_by_key(|&&top| (!clause(top).any(Word::is_finite), reading.ancestry(top).count()))
        .expect("a draft has a word");
    let lost: Vec<_> =
        (0..words.len()).filter(|&word| !draft.keeps(word) && has_head(word)).map(|word| &words[word]).collect();
    let (first, last) = (&words[draft.steps[0].word], &words[draft.steps[draft.steps.len() - 1].word]);
    let above = || {
        reading
            .ancestry(top)
            .skip(1)
            .flat_map(|word| reading.children(word).chain([word]))
            .filter(|&word| !draft.keeps(word))
    };

    clues.counts([tops.len() - 1, draft.seams().count(), draft.steps.iter().filter(|step| step.insert > 0).count()]);
    clues.counts([draft.steps.len(), draft.words().filter(|&word| words[word].is_content()).count()]);
    clues.flags([
        tops.len() == 1,
        draft.steps.len() == words.len(),
        clause(top).any(Word::is_finite),
        clause(top).skip(1).any(Word::is_subject),
    ]);
    clues.flags(
        [Relation::Root, Relation::Clause, Relation::AdverbialClause]
            .map(|relation| words[top].node.relation == relation),
    );
    clues.flags([
        words[top].node.tag == Tag::Imperative,
        first.at == words[0].at,
        last.at == words[words.len() - 1].at,
    ]);
    clues.flags([
        !last.is_content() && last.node.tag != Tag::Pronoun,
        last.node.tag == Tag::Adjective,
        last.node.tag.is_finite(),
    ]);
    clues.flags([lexicon::is_connective(&first.lower), first.node.tag.is_finite(), dangles(reading, draft)]);
    clues.flags([draft.words().all(|word| reading.is_quoted(word)), draft.words().any(|word| reading.is_quoted(word))]);
    for class in [lexicon::is_negation, lexicon::is_hedge, lexicon::is_attribution] {
        clues.flags([lost.iter().any(|word| class(&word.lower)), above().any(|word| class(&words[word].lower))]);
    }
    let conditional = (0..words.len()).any(|word| !draft.keeps(word) && lexicon::is_condition(&words[word].lower));
    clues.flags([conditional, lost.iter().any(|word| lexicon::is_partial(&word.lower))]);
    clues.values(
        Relation::ALL.iter().map(|&relation| f32::from(lost.iter().any(|word| word.node.relation == relation))),
    );
}

/// How much of the draft the other side has, by plain matching.
fn support(clues: &mut Clues, pairing: &Pairing, side: usize, draft: &Draft) {
    let (own, other, setting) = (&pairing.readings[side], &pairing.readings[1 - side], &pairing.settings[side]);
    let content = || draft.words().filter(|&word| own.words[word].is_content());
    let absent = || content().filter(|&word| !other.has(&own.words[word]));
    for class in [Word::is_name, |word: &Word| word.number.is_some(), |_: &Word| true] {
        let absent = || absent().filter(|&word| class(&own.words[word]));
        clues.counts([absent().count(), absent().filter(|&word| !setting.echoed[word]).count()]);
    }
    let likeness = content().map(|word| other.nearest(&own.words[word]).1);
    clues.values([
        absent().count() as f32 / content().count().max(1) as f32,
        mean(likeness.clone()),
        least(likeness).min(1.0),
    ]);
    clues.flags([draft.words().any(|word| setting.supplied[word]), absent().any(|word| setting.supplied[word])]);
    for class in [lexicon::is_negation, lexicon::is_hedge, lexicon::is_partial] {
        clues.flags([other.any(class) != draft.words().any(|word| class(&own.words[word].lower))]);
    }
    clues
        .flags([pairing.link.is_none(), pairing.settings[1 - side].heading])
        .logits([f32::from(pairing.link.unwrap_or(0))]);
}

/// Whether the draft has lost a word that qualifies the other side's claim.
fn qualifiers(clues: &mut Clues, own: &Reading, other: &Reading, other_keep: &[f32], draft: &Draft) {
    for class in
        [lexicon::is_negation, lexicon::is_hedge, lexicon::is_partial, lexicon::is_attribution, lexicon::is_condition]
    {
        let lacks = !draft.words().any(|word| class(&own.words[word].lower));
        let theirs = other.words.iter().zip(other_keep).filter(|(word, _)| lacks && class(&word.lower));
        clues.values([theirs.map(|(_, &logit)| sigmoid(logit)).fold(0.0, f32::max)]);
        clues.flags([loses(|reading, word| class(&reading.words[word].lower), other, own, draft)]);
    }
}

/// The operator's view of the words `kept`.
fn keeping(clues: &mut Clues, reading: &Reading, keep: &[f32], kept: impl Iterator<Item = usize> + Clone) {
    let content = kept.clone().filter(|&word| reading.words[word].is_content()).map(|word| keep[word]);
    clues.logits([least(content.clone()), least(kept.map(|word| keep[word]))]);
    clues.values([mean(content.clone().map(sigmoid)), libm::log1pf(content.map(|logit| sigmoid(-logit)).sum())]);
}

pub fn of_draft(pairing: &Pairing, views: &[View; 2], side: usize, draft: &Draft) -> Vec<f32> {
    let (reading, own, other) = (&pairing.readings[side], &views[side], &views[1 - side]);
    let (keep, odds) = (&own.choices.keep, own.choices.odds(draft));
    let mut clues = Clues::default();
    shape(&mut clues, reading, draft);
    support(&mut clues, pairing, side, draft);
    qualifiers(&mut clues, reading, &pairing.readings[1 - side], &other.choices.keep, draft);
    keeping(&mut clues, reading, keep, draft.words());
    for View { verdict, .. } in [own, other] {
        clues
            .logits([verdict.shared, verdict.writable, verdict.disputed])
            .logits(log_softmax(&verdict.entailment)[..2].to_vec());
    }
    clues.logits([odds.iter().sum::<f32>() / 2.0, least(odds.iter().copied()), odds[0], odds[odds.len() - 1]]);
    clues.logits([least(draft.words().map(|word| reading.words[word].node.certainty))]);
    clues.values([coverage(reading, keep, draft), draft.steps.len() as f32 / reading.words.len() as f32]);
    clues.0
}

/// `written` is the draft's text read afresh; `views` holds it against its own source, then against the other.
pub fn of_check(source: &Reading, draft: &Draft, written: &Reading, views: &[View; 2]) -> Vec<f32> {
    let mut clues = Clues::default();
    for View { verdict, choices } in views {
        clues.logits(log_softmax(&verdict.entailment)[..2].to_vec()).logits([verdict.writable, verdict.disputed]);
        clues.values([libm::expf(log_softmax(&verdict.entailment)[1])]);
        keeping(&mut clues, written, &choices.keep, 0..written.words.len());
        clues.logits([choices.odds(&Draft::of(0..written.words.len())).iter().sum()]);
    }
    let root = written.ancestry(0).last().unwrap_or(0);
    let clause = || written.children(root).chain([root]).map(|word| &written.words[word]);
    let certainty = || written.words.iter().map(|word| word.node.certainty);
    // Where a word's role or head changes on the second reading, the cut has changed the sense.
    let origins: Vec<_> = draft
        .steps
        .iter()
        .flat_map(|step| (step.insert > 0).then_some(None).into_iter().chain([Some(step.word)]))
        .collect();
    let twins = || {
        written.words.iter().zip(&origins).filter_map(|(word, origin)| Some((word.node, source.words[(*origin)?].node)))
    };
    let moved = twins().filter(|(new, old)| {
        old.head.is_some_and(|head| draft.keeps(head)) && new.head.and_then(|head| *origins.get(head)?) != old.head
    });
    clues.flags([
        clause().any(Word::is_finite),
        clause().any(Word::is_subject),
        written.words[root].node.tag == Tag::Imperative,
    ]);
    clues
        .flags([Relation::Marker, Relation::Aside].map(|relation| clause().any(|word| word.node.relation == relation)));
    clues.flags([clause().any(|word| {
        matches!(
            word.node.relation,
            Relation::Object | Relation::Oblique | Relation::Clause | Relation::OpenClause | Relation::Copula
        )
    })]);
    clues.logits([4.0 * least(certainty()), 16.0 * mean(certainty())]);
    clues.counts([
        moved.count(),
        twins().filter(|(new, old)| new.tag != old.tag).count(),
        twins().filter(|(new, old)| new.relation != old.relation).count(),
    ]);
    clues.0
}
