//! Graded drafts: what the verifier learns from. A grade names its draft by byte offsets into a case, so that it
//! holds no text of anybody else's, and outlives the model that proposed it.

use std::collections::HashMap;

use anyhow::Result;
use overlap_engine::align::links::{self, Link, Shortlist};
use overlap_engine::align::{Pairing, Passage, joins, pairings};
use overlap_engine::decoder::{Draft, INSERTS};
use overlap_engine::text::Sentence;
use overlap_engine::verifier::Grade;
use overlap_engine::{Cpu, Model};
use serde::{Deserialize, Serialize};

use super::labels::{Copied, Deletion};
use super::session::Session;

/// A draft, apart from any model.
#[derive(Clone, Debug, Deserialize, Eq, Hash, PartialEq, Serialize)]
pub struct Proposal {
    pub case: String,
    /// Where the sentence of A and the sentence of B start.
    pub sentences: [usize; 2],
    /// Whether the side opposite the draft is that sentence and the next, joined.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub joined: bool,
    /// 0 if the draft is from A, 1 if from B.
    pub side: usize,
    /// Where each copied word starts.
    pub words: Vec<usize>,
    /// Each inserted word, and where the word after it starts.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub inserts: Vec<(String, usize)>,
}

#[derive(Deserialize)]
pub struct Judged {
    #[serde(flatten)]
    pub proposal: Proposal,
    pub grade: Grade,
}

/// A proposal's case, sentences and whether they are joined.
type Key<'a> = (&'a str, [usize; 2], bool);

/// A held-out pair of sentences that the aligner picks.
pub struct Trial {
    pub case: String,
    pub sentences: [Sentence; 2],
    pub pairing: Pairing,
}

impl Trial {
    pub fn key(&self) -> Key<'_> {
        (
            &self.case,
            self.sentences.each_ref().map(|sentence| sentence.span.start),
            self.sentences.iter().any(|sentence| sentence.joined),
        )
    }

    pub fn proposal(&self, side: usize, draft: &Draft) -> Proposal {
        let start = |word: usize| self.sentences[side].words[word].start;
        let mut words: Vec<_> = draft.words().map(start).collect();
        words.dedup();
        let inserts = draft
            .steps
            .iter()
            .filter(|step| step.insert > 0)
            .map(|step| (INSERTS[step.insert].into(), start(step.word)));
        Proposal {
            case: self.case.clone(),
            sentences: self.key().1,
            joined: self.key().2,
            side,
            words,
            inserts: inserts.collect(),
        }
    }

    /// The draft that a proposal names, if this model can write it.
    pub fn draft(&self, proposal: &Proposal) -> Option<Draft> {
        let sentence = self.sentences.get(proposal.side)?;
        let copied = proposal.words.iter().map(|&start| {
            let inserted = proposal.inserts.iter().find(|(_, before)| *before == start).map_or("", |(word, _)| word);
            Copied { start, insert: INSERTS.iter().position(|&known| known == inserted), after_comma: false }
        });
        let (draft, ..) = Deletion(copied.collect()).apply(sentence);
        (!draft.steps.is_empty() && self.proposal(proposal.side, &draft) == *proposal).then_some(draft)
    }
}

impl Session {
    pub fn model(&self) -> Result<Model<Cpu>> {
        Ok(Model::load(Cpu::new(), &self.backbone, &self.heads.finish())?)
    }

    pub fn trials(&self) -> Result<Vec<Trial>> {
        let (cases, scorer) = (self.split(|case| case.held_out), self.load(|source| links::scorer(source))?);
        let (resolved, mut all_links, mut joined) = (self.resolve(&cases)?, Vec::new(), Vec::new());
        for [a, b] in &resolved {
            let shortlist = Shortlist::new([a, b]);
            let logits = pollster::block_on(scorer.score(&Cpu::new(), shortlist.clues.clone()))?;
            joined.push(joins([a, b], all_links.push_mut(shortlist.choose(&logits.data))));
        }
        let mut trials = Vec::new();
        for (((split, own), joined), links) in cases.iter().zip(resolved).zip(self.passages(joined)?).zip(all_links) {
            let [a, b] = [0, 1].map(|side| [&own[side][..], &joined[side]].concat());
            let texts: [&[Passage]; 2] = [&a, &b];
            trials.extend(links.iter().zip(pairings(texts, &links)).map(|(Link { sentences, .. }, pairing)| {
                let sentences = [0, 1].map(|side| texts[side][sentences[side]].sentence.clone());
                Trial { case: split.case.id.clone(), sentences, pairing }
            }));
        }
        Ok(trials)
    }

    /// The graded drafts of each pair of sentences.
    pub fn grades(&self) -> HashMap<Key<'_>, Vec<&Judged>> {
        let mut grades: HashMap<_, Vec<_>> = HashMap::new();
        for judged in &self.corpus.judged {
            grades
                .entry((judged.proposal.case.as_str(), judged.proposal.sentences, judged.proposal.joined))
                .or_default()
                .push(judged);
        }
        grades
    }
}
