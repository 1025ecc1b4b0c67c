//! Chooses which findings to report: the sure ones, each fact once.

use std::collections::{BTreeSet, HashMap, HashSet};

use overlap_comparison::Strictness;

use crate::align::Passage;
use crate::align::links::Link;
use crate::matrix::sigmoid;
use crate::text::Sentence;
use crate::verifier::{Candidate, Finding};

/// An examined pair of sentences.
#[derive(Clone, Copy)]
pub struct Examined<'a> {
    pub link: Link,
    pub passages: [&'a Passage; 2],
    pub finding: &'a Finding,
    /// The two texts have no other sentences, so the aligner has no rivals to judge by.
    pub alone: bool,
}

/// The least chance at which each kind of finding is reported.
pub struct Bars {
    statement: f32,
    /// For the two sentences behind a statement sharing anything.
    shared: f32,
    passage: f32,
    dispute: f32,
}

impl Bars {
    pub fn new(strictness: Strictness) -> Self {
        match strictness {
            Strictness::Strict => Self { statement: 0.85, shared: 0.8, passage: 0.9, dispute: 0.7 },
            Strictness::Balanced => Self { statement: 0.65, shared: 0.6, passage: 0.75, dispute: 0.4 },
            Strictness::Generous => Self { statement: 0.12, shared: 0.5, passage: 0.5, dispute: 0.2 },
        }
    }

    /// What is left of a disputed sentence is the likeliest place for a false agreement.
    pub fn for_statement(&self, disputed: bool) -> f32 {
        if disputed { self.statement.max(0.7) } else { self.statement }
    }
}

/// A statement adds nothing once this share of its words has been said.
const SAID: f32 = 0.7;

impl Examined<'_> {
    // The weights below are logistic fits on held-out linked documents. They temper the operator's logits, and add the
    // aligner's, which knows whether a sentence has a better partner.

    /// The chance that the two share a fact.
    pub fn shared(&self) -> f32 {
        sigmoid(0.59 * self.finding.shared + if self.alone { 0.0 } else { 0.42 * self.link.logit - 0.7 })
    }

    /// The chance that they speak of one thing and disagree.
    pub fn disputed(&self) -> f32 {
        let context = 0.63 * self.link.logit.min(2.0) - 0.14 * self.finding.shared;
        sigmoid(0.71 * self.finding.disputed - 0.82 + if self.alone { 0.0 } else { context })
    }

    /// Whether both sides are single sentences of running text, or else are the same words.
    fn is_plain(&self) -> bool {
        let [a, b] = self.passages.map(|passage| &passage.sentence);
        a.text == b.text || [a, b].iter().all(|sentence| !sentence.joined && !sentence.heading)
    }

    /// The words of one side that both say: those of the statement if it was written from there.
    pub fn kept(&self, side: usize, statement: Option<&Candidate>) -> Vec<usize> {
        match statement.filter(|statement| statement.side == side) {
            Some(statement) => statement.draft.words().collect(),
            None => (0..self.finding.keep[side].len()).filter(|&word| self.finding.keep[side][word] > 0.0).collect(),
        }
    }

    fn content(&self, side: usize, statement: Option<&Candidate>) -> impl Iterator<Item = usize> {
        self.kept(side, statement).into_iter().filter(move |&word| self.passages[side].reading.words[word].is_content())
    }
}

/// What the chosen findings have said so far.
#[derive(Default)]
struct Said {
    /// Each by its side and its start in the source.
    words: HashSet<[usize; 2]>,
    /// For each stem, the statements that have it.
    statements: HashMap<u64, Vec<usize>>,
    count: usize,
}

impl Said {
    /// Records an agreement, unless it mostly repeats the same words of a source or the stems of one statement.
    fn admit(&mut self, pair: &Examined, statement: Option<&Candidate>) -> bool {
        let words = [0, 1].map(|side| {
            pair.content(side, statement)
                .map(|word| [side, pair.passages[side].sentence.words[word].start])
                .collect::<Vec<_>>()
        });
        let mostly = |part: usize, whole: usize| whole > 0 && part as f32 >= SAID * whole as f32;
        let repeats =
            |words: &Vec<_>| mostly(words.iter().filter(|word| self.words.contains(*word)).count(), words.len());
        let side = statement.map_or(0, |statement| statement.side);
        let own = || pair.content(side, statement).map(|word| &pair.passages[side].reading.words[word]);
        let stems: BTreeSet<_> = own().map(|word| word.stems[0]).collect();
        let mut common: HashMap<usize, usize> = HashMap::new();
        stems
            .iter()
            .flat_map(|stem| self.statements.get(stem))
            .flatten()
            .for_each(|&earlier| *common.entry(earlier).or_default() += 1);
        let new_number = own().any(|word| word.number.is_some() && !self.statements.contains_key(&word.stems[0]));
        let restated =
            common.values().any(|&count| count == stems.len() || stems.len() > 5 && count + 1 == stems.len());
        if (words.iter().any(repeats) || restated) && !(new_number && statement.is_some()) {
            return false;
        }
        self.words.extend(words.into_iter().flatten());
        stems.into_iter().for_each(|stem| self.statements.entry(stem).or_default().push(self.count));
        self.count += 1;
        true
    }
}

/// The sentences of some pairs. A joined sentence shares its start with its first part, and its end with its second.
#[derive(Default)]
pub struct Covered {
    starts: HashSet<[usize; 2]>,
    ends: HashSet<[usize; 2]>,
}

impl Covered {
    pub fn add(&mut self, pair: &Examined) {
        for (side, Passage { sentence, .. }) in pair.passages.into_iter().enumerate() {
            self.starts.insert([side, sentence.span.start]);
            self.ends.insert([side, sentence.span.end]);
        }
    }

    pub fn has(&self, side: usize, sentence: &Sentence) -> bool {
        self.starts.contains(&[side, sentence.span.start]) || self.ends.contains(&[side, sentence.span.end])
    }

    fn touches(&self, pair: &Examined) -> bool {
        (0..2).any(|side| self.has(side, &pair.passages[side].sentence))
    }
}

pub struct Selection<'a> {
    pub statements: Vec<(Examined<'a>, &'a Candidate)>,
    pub passages: Vec<Examined<'a>>,
    pub disputes: Vec<Examined<'a>>,
    /// Every agreement, also those that repeat another.
    pub agreed: Vec<Examined<'a>>,
}

pub fn select<'a>(examined: &[Examined<'a>], strictness: Strictness) -> Selection<'a> {
    let bars = Bars::new(strictness);
    let mut disputes: Vec<_> =
        examined.iter().copied().filter(|pair| pair.is_plain() && pair.disputed() >= bars.dispute).collect();
    disputes.sort_by(|x, y| y.disputed().total_cmp(&x.disputed()));
    let mut taken = Covered::default();
    disputes.retain(|pair| (!taken.touches(pair)).then(|| taken.add(pair)).is_some());

    let stated = |pair: &Examined<'a>| {
        let disputed = pair.disputed() >= bars.dispute || taken.touches(pair);
        let bar = bars.for_statement(disputed);
        let sure = pair.finding.candidates.iter().find(|candidate| candidate.confidence >= bar);
        sure.filter(|_| pair.shared() >= bars.shared && (pair.is_plain() || !disputed))
    };
    let matches = |pair: &Examined| pair.shared() >= bars.passage && pair.disputed() < bars.dispute;
    let mut statements: Vec<_> = examined.iter().filter_map(|pair| Some((*pair, stated(pair)?))).collect();
    // The fullest go first, so that it is the lesser of two like statements that is dropped.
    let weight = |(pair, statement): &(Examined, &Candidate)| {
        (pair.content(statement.side, Some(statement)).count() as f32).sqrt() * statement.confidence * statement.worth
    };
    statements.sort_by(|x, y| weight(y).total_cmp(&weight(x)));
    let mut said = Said::default();
    statements.retain(|(pair, statement)| said.admit(pair, Some(statement)));
    let unwritten = examined.iter().filter(|pair| stated(pair).is_none() && pair.is_plain() && matches(pair));
    let passages = unwritten.filter(|pair| said.admit(pair, None)).copied().collect();
    let agreed = examined.iter().filter(|pair| stated(pair).is_some() || matches(pair)).copied().collect();
    Selection { statements, passages, disputes, agreed }
}
