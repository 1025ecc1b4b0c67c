//! Two sentences, with the little of their context that the later stages need.

use std::collections::HashSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Passage;
use super::links::Link;
use crate::encoder::Reading;

/// What a sentence's place in its text adds to its reading.
#[derive(Clone, Debug, Deserialize, Eq, Hash, PartialEq, Serialize)]
pub struct Setting {
    pub heading: bool,
    pub joined: bool,
    /// For each word: whether it occurs anywhere in the other text.
    pub echoed: Vec<bool>,
    /// For each word: whether it stands in for a pronoun.
    pub supplied: Vec<bool>,
    pub guessed: bool,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Pairing {
    pub readings: [Arc<Reading>; 2],
    pub settings: [Setting; 2],
    /// The aligner's logit, rounded so that an edit elsewhere seldom changes it. `None` for two lone sentences.
    pub link: Option<i8>,
}

/// The pairing for each link between two texts.
pub fn pairings(texts: [&[Passage]; 2], links: &[Link]) -> Vec<Pairing> {
    let stems = texts.map(|text| {
        text.iter().flat_map(|passage| &passage.reading.words).flat_map(|word| &word.stems).collect::<HashSet<_>>()
    });
    let alone = texts.iter().all(|text| text.len() == 1);
    let pairing = |link: &Link| {
        let passages = [0, 1].map(|side| &texts[side][link.sentences[side]]);
        let settings = [0, 1].map(|side| {
            let Passage { sentence, reading } = passages[side];
            let echoed = reading.words.iter().map(|word| word.stems.iter().all(|stem| stems[1 - side].contains(stem)));
            let supplied = (0..reading.words.len()).map(|word| sentence.supplied.contains(&word));
            Setting {
                heading: sentence.heading,
                joined: sentence.joined,
                echoed: echoed.collect(),
                supplied: supplied.collect(),
                guessed: sentence.guessed,
            }
        });
        Pairing {
            readings: passages.map(|passage| passage.reading.clone()),
            settings,
            link: (!alone).then(|| link.logit.round() as i8),
        }
    };
    links.iter().map(pairing).collect()
}
