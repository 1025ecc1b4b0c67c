//! Turns the chosen findings into the public result.

use std::collections::HashSet;
use std::sync::Arc;

use overlap_comparison::{
    Agreement, Comparison, Conflict, Coverage, FORMAT_VERSION, Span, Statement, Strictness, Unmatched,
};

use super::evidence::{disputed_words, restyle, span};
use super::select::{Covered, Examined, Selection, select};
use crate::align::Passage;
use crate::align::links::{Link, Shortlist, longest_run};
use crate::text::Sentence;
use crate::verifier::{Candidate, Finding};

/// So many words in a row are seldom the same by chance.
const VERBATIM: usize = 10;

/// Two texts and their links, in the order in which they were worked on.
pub struct Aligned<'a> {
    pub sources: [&'a str; 2],
    pub texts: [&'a [Passage]; 2],
    pub shortlist: &'a Shortlist,
    pub links: &'a [Link],
    pub strictness: Strictness,
    /// Side 0 is the caller's B.
    pub swapped: bool,
}

impl Aligned<'_> {
    /// Something for each side, in the caller's order.
    fn each<T>(&self, make: impl Fn(usize) -> T) -> [T; 2] {
        if self.swapped { [1, 0] } else { [0, 1] }.map(make)
    }

    fn span(&self, side: usize, sentence: usize, marked: &[usize]) -> Span {
        span(self.sources[side], &self.texts[side][sentence].sentence, marked)
    }

    /// Writers put first what matters most, so findings follow their mean place in the two texts.
    fn place(&self, pair: &Examined) -> u64 {
        (0..2).map(|side| pair.passages[side].sentence.span.start as u64 * self.sources[1 - side].len() as u64).sum()
    }

    fn select<'a>(&'a self, findings: &'a [Option<Arc<Finding>>]) -> Selection<'a> {
        let alone = self.texts.iter().all(|text| text.len() == 1);
        let examined = self.links.iter().zip(findings).filter_map(|(&link, finding)| {
            let passages = [0, 1].map(|side| &self.texts[side][link.sentences[side]]);
            Some(Examined { link, passages, finding: finding.as_deref()?, alone })
        });
        let mut selection = select(&examined.collect::<Vec<_>>(), self.strictness);
        selection.statements.sort_by_key(|(pair, _)| self.place(pair));
        selection.passages.sort_by_key(|pair| self.place(pair));
        selection.disputes.sort_by_key(|pair| self.place(pair));
        selection
    }

    fn agreement(&self, pair: &Examined, statement: Option<&Candidate>) -> Agreement {
        let [a, b] = self.each(|side| self.span(side, pair.link.sentences[side], &pair.kept(side, statement)));
        let verbatim = longest_run(&pair.passages[0].reading, &pair.passages[1].reading) >= VERBATIM;
        Agreement { a, b, confidence: statement.map_or(pair.shared(), |statement| statement.confidence), verbatim }
    }

    fn conflict(&self, pair: &Examined) -> Conflict {
        let words = |side: usize| disputed_words(&pair.passages[side].reading, &pair.passages[1 - side].reading);
        let [a, b] = self.each(|side| self.span(side, pair.link.sentences[side], &words(side)));
        Conflict { a, b, confidence: pair.disputed() }
    }

    /// A side's sentences, without the joined ones that follow them.
    fn sentences(&self, side: usize) -> impl Iterator<Item = &Sentence> {
        self.texts[side].iter().map(|passage| &passage.sentence).take_while(|sentence| !sentence.joined)
    }

    fn coverage(&self, side: usize, selection: &Selection) -> f32 {
        let kept = selection
            .agreed
            .iter()
            .flat_map(|pair| pair.kept(side, None).into_iter().map(|word| &pair.passages[side].sentence.words[word]));
        let words: HashSet<_> = self.sentences(side).flat_map(|sentence| &sentence.words).collect();
        kept.collect::<HashSet<_>>().len() as f32 / words.len().max(1) as f32
    }

    fn unmatched(&self, side: usize, selection: &Selection) -> Vec<Unmatched> {
        let mut matched = Covered::default();
        selection.agreed.iter().chain(&selection.disputes).for_each(|pair| matched.add(pair));
        let opposite: HashSet<_> = self.texts[1 - side].iter().map(|passage| &passage.sentence.text).collect();
        let alone = |(index, sentence): (usize, &Sentence)| {
            (!matched.has(side, sentence) && !opposite.contains(&sentence.text)).then_some(index)
        };
        let unmatched = |index| {
            let nearest = self.shortlist.nearest(side, index).map(|nearest| self.span(1 - side, nearest, &[]));
            Unmatched { passage: self.span(side, index, &[]), nearest }
        };
        self.sentences(side).enumerate().filter_map(alone).map(unmatched).collect()
    }

    fn comparison(&self, selection: &Selection, [only_a, only_b]: [Vec<Unmatched>; 2]) -> Comparison {
        let statement = |(pair, best): &(Examined, &Candidate)| Statement {
            text: restyle(&best.text, &self.sources[best.side][pair.passages[best.side].sentence.span.clone()]),
            evidence: self.agreement(pair, Some(best)),
        };
        let statements: Vec<_> = selection.statements.iter().map(statement).collect();
        let [a, b] = self.each(|side| self.coverage(side, selection));
        Comparison {
            version: FORMAT_VERSION,
            summary: statements.iter().map(|statement| statement.text.as_str()).collect::<Vec<_>>().join(" "),
            statements,
            passages: selection.passages.iter().map(|pair| self.agreement(pair, None)).collect(),
            conflicts: selection.disputes.iter().map(|pair| self.conflict(pair)).collect(),
            only_a,
            only_b,
            coverage: Coverage { a, b },
        }
    }

    /// While some links have no finding yet.
    pub fn partial(&self, findings: &[Option<Arc<Finding>>]) -> Comparison {
        self.comparison(&self.select(findings), Default::default())
    }

    pub fn complete(&self, findings: &[Option<Arc<Finding>>]) -> Comparison {
        let selection = self.select(findings);
        self.comparison(&selection, self.each(|side| self.unmatched(side, &selection)))
    }
}
