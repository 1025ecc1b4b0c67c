//! Replaces a pronoun by the phrase that it stands for, so that a sentence can be matched and quoted on its own.

use std::ops::Range;

use super::Passage;
use crate::Result;
use crate::backend::{Backend, Source};
use crate::encoder::grammar::{Relation, Tag};
use crate::encoder::{MEANING, Reading, Word};
use crate::layers::{Clues, Scorer};
use crate::matrix::{Matrix, argmax, log_softmax};
use crate::text::lexicon::{self, Pronoun};
use crate::text::{Sentence, words};

pub const CLUES: usize = 34 + REACH + MEANING;

/// How many sentences back an antecedent may lie.
const REACH: usize = 6;
const MAX_MENTIONS: usize = 24;
const MAX_PHRASE_BYTES: usize = 60;

/// A pronoun is replaced if one thing has this much of the probability, and it is a guess unless it has that much.
const LIKELY: f32 = 0.5;
const SURE: f32 = 0.9;

/// A noun phrase in an earlier sentence.
pub struct Mention {
    pub sentence: usize,
    pub head: usize,
    pub words: Range<usize>,
}

/// A sentence's first pronoun, and what it might stand for.
pub struct Question {
    pub sentence: usize,
    pub word: usize,
    pub mentions: Vec<Mention>,
    /// A row for "nothing in an earlier sentence", then one for each mention.
    pub clues: Matrix,
}

fn is_noun_head(reading: &Reading, word: usize) -> bool {
    let node = reading.words[word].node;
    matches!(node.tag, Tag::Noun | Tag::Name)
        && !matches!(node.relation, Relation::Compound | Relation::Flat | Relation::Title)
}

/// The shortest phrase that still identifies a noun: "Petra Olumide" without her title, "the old mill" without its site.
fn phrase(reading: &Reading, head: usize) -> Range<usize> {
    let belongs = |word: usize| {
        let path = || reading.ancestry(word).take_while(|&step| step != head);
        let tight = |step: usize| {
            let step = &reading.words[step];
            match step.node.relation {
                Relation::Flat | Relation::Determiner => true,
                Relation::Title => step.lower.len() <= 4,
                Relation::Compound | Relation::Adjective => step.is_name() || !reading.words[head].is_name(),
                Relation::Possessor | Relation::Count => !reading.words[head].is_name(),
                _ => false,
            }
        };
        reading.ancestry(word).any(|step| step == head) && path().all(tight)
    };
    let start = (0..head).rev().take_while(|&word| belongs(word) && reading.gap_before(word + 1) == " ").last();
    let end =
        (head + 1..reading.words.len()).take_while(|&word| belongs(word) && reading.gap_before(word) == " ").last();
    start.unwrap_or(head)..end.unwrap_or(head) + 1
}

const MALE_TITLES: [&str; 2] = ["mr", "sir"];
const FEMALE_TITLES: [&str; 3] = ["ms", "mrs", "miss"];

impl Mention {
    fn has_title(&self, text: &[Passage], titles: &[&str]) -> bool {
        let opening = &text[self.sentence].reading.words[self.words.start.saturating_sub(1)..self.words.end];
        opening.iter().any(|word| titles.contains(&word.lower.trim_end_matches('.')))
    }

    /// Whether its title rules out the pronoun.
    fn clashes(&self, text: &[Passage], class: Pronoun) -> bool {
        class != Pronoun::Male && self.has_title(text, &MALE_TITLES)
            || class != Pronoun::Female && self.has_title(text, &FEMALE_TITLES)
    }

    /// What two mentions of one thing have in common.
    pub fn key<'a>(&self, text: &'a [Passage]) -> &'a str {
        lexicon::base(&text[self.sentence].reading.words[self.words.end - 1].lower)
    }
}

pub fn scorer<B: Backend>(source: &impl Source<B>) -> Result<Scorer<B>> {
    Scorer::new(source, "pronouns", CLUES, 1)
}

/// The questions that a text raises.
pub fn questions(text: &[Passage]) -> Vec<Question> {
    (0..text.len()).filter_map(|index| question(text, index)).collect()
}

/// The rows for the scorer, of all questions together.
pub fn clues(questions: &[Question]) -> Matrix {
    Matrix::from_rows(CLUES, questions.iter().map(|question| &question.clues.data))
}

/// The text's sentences, with pronouns replaced where the scorer's `logits` are sure.
pub fn resolve(text: &[Passage], questions: &[Question], mut logits: &[f32]) -> Vec<Sentence> {
    let mut sentences: Vec<_> = text.iter().map(|passage| passage.sentence.clone()).collect();
    for question in questions {
        let own = logits.split_off(..question.clues.len()).expect("each row has a logit");
        if let Some(resolved) = question.answer(text, own) {
            sentences[question.sentence] = resolved;
        }
    }
    sentences
}

fn question(text: &[Passage], index: usize) -> Option<Question> {
    let own = &text[index].reading;
    let class_in = |reading: &Reading| {
        (0..reading.words.len())
            .filter(|&word| !reading.is_quoted(word))
            .find_map(|word| Some((word, lexicon::pronoun(&reading.words[word].lower)?)))
    };
    let (word, class) = class_in(own)?;
    let mentions = (index.saturating_sub(REACH)..index).rev().flat_map(|sentence| {
        let reading = &text[sentence].reading;
        let heads = (0..reading.words.len()).filter(|&head| is_noun_head(reading, head));
        let heads = heads.filter(move |&head| {
            index - sentence <= 2 || reading.words[head].is_name() || reading.words[head].is_subject()
        });
        heads.map(move |head| Mention { sentence, head, words: phrase(reading, head) })
    });
    let mentions: Vec<_> = mentions.filter(|mention| !mention.clashes(text, class)).take(MAX_MENTIONS).collect();
    let pronoun = &own.words[word];
    let before = &own.words[..word];

    let mut about = Clues::default();
    about.one_of(class as usize, 4).flags([
        word == 0,
        pronoun.is_subject(),
        pronoun.node.relation == Relation::Expletive,
    ]);
    about.flags([pronoun.node.relation == Relation::Possessor, before.iter().any(|word| word.is_name())]);
    about.flags([before.iter().any(|word| word.node.tag == Tag::Noun), before.iter().any(|word| word.is_subject())]);
    let vector = |meaning: &[i8]| meaning.iter().map(|&value| f32::from(value) / 40.0).collect::<Vec<_>>();

    let mut clues = Clues(about.0.clone());
    clues.one_of(0, CLUES - MEANING - about.0.len()).values(vector(&pronoun.meaning));
    for (rank, mention) in mentions.iter().enumerate() {
        let reading = &text[mention.sentence].reading;
        let head = &reading.words[mention.head];
        let plural = head.lower.ends_with('s') && !head.lower.ends_with("ss") && !head.lower.ends_with("'s");
        let person = matches!(class, Pronoun::Male | Pronoun::Female);
        let carries_on = |passage: &Passage| class_in(&passage.reading).is_some_and(|(_, other)| other == class);
        clues.values(about.0.iter().copied()).flags([false, head.is_name(), head.is_name() && person, plural]);
        clues.flags([
            plural == (class == Pronoun::Plural),
            mention.has_title(text, &MALE_TITLES),
            mention.has_title(text, &FEMALE_TITLES),
        ]);
        clues.flags(
            [Relation::Subject, Relation::Object, Relation::Oblique, Relation::Possessor, Relation::Apposition]
                .map(|relation| head.node.relation == relation),
        );
        clues.flags([
            reading.ancestry(mention.head).count() <= 2,
            reading.is_quoted(mention.head),
            text[mention.sentence].sentence.heading,
        ]);
        clues.flags([
            text[mention.sentence + 1..index].iter().all(carries_on),
            carries_on(&text[mention.sentence]),
            own.has(head),
        ]);
        clues.flags([reading
            .children(mention.head)
            .any(|child| reading.words[child].node.relation == Relation::Conjunct)]);
        clues.counts([
            rank,
            mention.words.len(),
            mentions.iter().filter(|other| other.key(text) == mention.key(text)).count(),
        ]);
        clues
            .values([2.0 * pronoun.likeness(head)])
            .one_of(index - mention.sentence - 1, REACH)
            .values(vector(&head.meaning));
    }
    (!mentions.is_empty()).then(|| Question { sentence: index, word, mentions, clues: Matrix::new(CLUES, clues.0) })
}

impl Question {
    /// The sentence with a phrase in its pronoun's place, if `logits` (one for each row of clues) are sure of one.
    /// The phrase's words all point to the pronoun in the source.
    fn answer(&self, text: &[Passage], logits: &[f32]) -> Option<Sentence> {
        let Passage { sentence, reading } = &text[self.sentence];
        // An opening "it" may stand for nothing at all, but an opening "he", "she" or "they" must stand for somebody.
        let opens = !reading.words[..self.word].iter().any(Word::is_referent);
        let must = opens && lexicon::pronoun(&reading.words[self.word].lower) != Some(Pronoun::Thing);
        let odds = if must { log_softmax(&logits[1..]) } else { log_softmax(logits).split_off(1) };
        let chances: Vec<_> = odds.into_iter().map(libm::expf).collect();
        let mention = &self.mentions[argmax(&chances)];
        let same = self.mentions.iter().zip(&chances).filter(|(other, _)| other.key(text) == mention.key(text));
        let chance: f32 = same.map(|(_, chance)| chance).sum();
        if chance < LIKELY {
            return None;
        }
        let phrase = self.wording(reading, &text[mention.sentence].reading, mention.words.clone())?;
        let mut resolved = Sentence { guessed: chance < SURE, ..sentence.clone() };
        resolved.text.replace_range(reading.words[self.word].at.clone(), &phrase);
        let added = words(&resolved.text).len().checked_sub(sentence.words.len())?;
        resolved.words.splice(self.word..self.word, vec![sentence.words[self.word].clone(); added]);
        resolved.supplied = self.word..self.word + added + 1;
        Some(resolved)
    }

    /// The words `phrase` of `from`, fitted to the pronoun's place in `own`.
    fn wording(&self, own: &Reading, from: &Reading, phrase: Range<usize>) -> Option<String> {
        let words = &from.words[phrase.clone()];
        let vague =
            |word: &str| lexicon::pronoun(word).is_some() || lexicon::is_negation(word) || lexicon::is_universal(word);
        let first = match words[0].lower.as_str() {
            "a" | "an" => "the",
            lower if phrase.start == 0 && !words[0].is_name() && words[0].node.tag != Tag::Other => lower,
            _ => from.spelling(phrase.start),
        };
        let mut text = format!("{first}{}", &from.text[words[0].at.end..words.last()?.at.end]);
        if text.len() > MAX_PHRASE_BYTES || words.iter().any(|word| vague(&word.lower)) {
            return None;
        }
        text.truncate(text.strip_suffix("'s").unwrap_or(&text).len());
        let pronoun = &own.words[self.word];
        let possessive =
            pronoun.node.relation == Relation::Possessor || matches!(pronoun.lower.as_str(), "his" | "its" | "their");
        text.push_str(match &pronoun.lower[lexicon::base(&pronoun.lower).len()..] {
            "" if possessive && text.ends_with('s') && !words.last()?.is_name() => "'",
            "" if possessive => "'s",
            "" => "",
            "'ll" => " will",
            "'re" => " are",
            "'ve" => " have",
            // "'s" and "'d" each stand for two verbs.
            _ => return None,
        });
        Some(if self.word == 0 { crate::text::capitalise(&text) } else { text })
    }
}
