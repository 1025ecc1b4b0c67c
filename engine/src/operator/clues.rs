//! What plain code can see about each word of a sentence, held against another sentence.

use crate::encoder::grammar::{Relation, Tag};
use crate::encoder::{Reading, Word};
use crate::layers::{Clues, Layout};
use crate::matrix::{Matrix, log_softmax};
use crate::text::lexicon;

const CLASSES: [fn(&str) -> bool; 6] = [
    lexicon::is_negation,
    lexicon::is_hedge,
    lexicon::is_partial,
    lexicon::is_universal,
    lexicon::is_condition,
    lexicon::is_attribution,
];

const OF_PAIR: usize = 3 + 2 * (CLASSES.len() + 5);
const OF_WORD: usize = 26 + CLASSES.len() + Tag::COUNT + Relation::COUNT;
pub const CLUES: usize = OF_PAIR + OF_WORD;

/// The word of `other` that stands for `word`: the likest with its stem, or else the likest.
pub fn partner(word: &Word, other: &Reading) -> usize {
    let score = |theirs: &Word| word.likeness(theirs) + f32::from(theirs.stems == word.stems);
    crate::matrix::argmax(&other.words.iter().map(score).collect::<Vec<_>>())
}

/// The role that a word's phrase plays for the nearest verb: doer, done to, or neither.
fn role(reading: &Reading, word: usize) -> Option<bool> {
    let passive = |verb: usize| {
        let be = |child: usize| {
            matches!(reading.words[child].lower.as_str(), "is" | "are" | "was" | "were" | "be" | "been" | "being")
        };
        reading.words[verb].node.tag == Tag::Verb
            && !reading.words[verb].lower.ends_with("ing")
            && reading.children(verb).any(be)
    };
    reading.ancestry(word).take(3).find_map(|step| {
        let node = reading.words[step].node;
        match node.relation {
            Relation::Subject => Some(!node.head.is_some_and(passive)),
            Relation::Agent => Some(true),
            Relation::Object | Relation::Oblique => Some(false),
            _ => None,
        }
    })
}

fn is_swapped(own: &Reading, word: usize, other: &Reading) -> bool {
    let roles = role(own, word).zip(role(other, partner(&own.words[word], other)));
    own.words[word].is_content() && other.has(&own.words[word]) && roles.is_some_and(|(mine, theirs)| mine != theirs)
}

fn of_pair(own: &Reading, other: &Reading, entailment: &[f32]) -> Clues {
    let mut clues = Clues::default();
    clues.logits(log_softmax(entailment));
    for (x, y) in [(own, other), (other, own)] {
        let missing = |class: fn(&Word) -> bool| x.words.iter().filter(|word| class(word) && !y.has(word)).count();
        let swapped = (0..x.words.len()).filter(|&word| is_swapped(x, word, y)).count();
        clues.flags(CLASSES.map(|class| x.any(class)));
        clues.counts([
            x.words.len(),
            missing(Word::is_content),
            missing(Word::is_name),
            missing(|word| word.number.is_some()),
            swapped,
        ]);
    }
    clues
}

fn of_word(clues: &mut Clues, own: &Reading, index: usize, other: &Reading) {
    let word = &own.words[index];
    let place = partner(word, other);
    let theirs = &other.words[place];
    let same = |mine: Option<usize>, theirs: Option<usize>| {
        let pair = mine.and_then(|mine| own.words.get(mine)).zip(theirs.and_then(|theirs| other.words.get(theirs)));
        pair.is_some_and(|(mine, theirs)| mine.stems == theirs.stems)
    };
    let below = own
        .words
        .iter()
        .enumerate()
        .filter(|&(step, word)| word.is_content() && own.ancestry(step).any(|up| up == index));
    let (size, found) = below.fold((0, 0), |(size, found), (_, word)| (size + 1, found + usize::from(other.has(word))));
    let (before, after) = (own.gap_before(index), own.gap_before(index + 1));

    clues.flags([
        false,
        other.any(|theirs| theirs == word.lower),
        other.has(word),
        word.stems.iter().any(|&stem| other.has_stem(stem)),
    ]);
    clues.flags([word.number.is_some(), word.number.is_some() && !other.has(word), word.is_name() && !other.has(word)]);
    clues.flags([
        theirs.number.is_some() && !own.has(theirs),
        theirs.is_name() && !own.has(theirs),
        theirs.node.relation == word.node.relation,
    ]);
    clues.flags([
        same(index.checked_sub(1), place.checked_sub(1)),
        same(Some(index + 1), Some(place + 1)),
        same(word.node.head, theirs.node.head),
    ]);
    clues.flags([
        partner(theirs, own) == index,
        is_swapped(own, index, other),
        own.is_quoted(index),
        other.is_quoted(place),
    ]);
    clues.flags([
        before.contains(','),
        after.contains(','),
        before.contains(['(', ';', ':', '—', '–', '-']),
        after.contains([')', ';', ':', '—', '–', '-']),
    ]);
    clues.values([
        2.0 * word.likeness(theirs),
        found as f32 / size.max(1) as f32,
        index as f32 / own.words.len() as f32,
    ]);
    clues.counts([size]).flags([lexicon::is_connective(&word.lower)]).flags(CLASSES.map(|class| class(&word.lower)));
    clues.one_of(word.node.tag as usize, Tag::COUNT).one_of(word.node.relation as usize, Relation::COUNT);
}

/// The layout of some sentences, each given with the one that it is held against and the backbone's entailment
/// logits. A word's third neighbour is its head.
pub fn layout<'a>(pairs: impl IntoIterator<Item = (&'a Reading, &'a Reading, &'a [f32])>) -> Layout {
    let (mut sentences, mut heads) = (Vec::new(), Vec::new());
    for (own, other, entailment) in pairs {
        let pair = of_pair(own, other, entailment).0;
        let mut clues = Clues(pair.clone());
        clues.one_of(0, OF_WORD);
        for index in 0..own.words.len() {
            of_word(clues.values(pair.iter().copied()), own, index, other);
        }
        sentences.push(Matrix::new(CLUES, clues.0));
        let start = heads.len() as u32;
        heads.push(start);
        heads.extend(own.words.iter().map(|word| word.node.head.map_or(start, |head| start + 1 + head as u32)));
    }
    let mut layout = Layout::new(&sentences);
    layout.neighbours.push(heads);
    layout
}
