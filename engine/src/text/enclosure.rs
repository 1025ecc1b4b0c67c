//! Quotations and brackets, as runs of words.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// The words between a pair of marks.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Enclosure {
    pub open: char,
    pub close: char,
    pub words: Range<usize>,
}

impl Enclosure {
    pub fn is_quotation(&self) -> bool {
        self.open == self.close
    }
}

/// The enclosures of a clean sentence, outermost first. A double quote or a bracket may open before the sentence or
/// close after it; a lone single quote is an apostrophe.
pub fn enclosures(sentence: &str, words: &[Range<usize>]) -> Vec<Enclosure> {
    let mut found = Vec::new();
    for (open, close) in [('"', '"'), ('\'', '\''), ('(', ')'), ('[', ']')] {
        let mut opened = None;
        let mut closed = 0;
        for next in 0..=words.len() {
            let from = next.checked_sub(1).map_or(0, |last| words[last].end);
            let gap = &sentence[from..words.get(next).map_or(sentence.len(), |word| word.start)];
            for (at, mark) in gap.match_indices([open, close]) {
                let leads = next < words.len() && (next == 0 || !gap[at..].contains(' '));
                if if open == close { leads } else { mark.starts_with(open) } {
                    opened = opened.or(Some(next));
                } else if let Some(start) = opened.take().or((open != '\'' && closed == 0).then_some(0)) {
                    found.push(Enclosure { open, close, words: start..next });
                    closed += 1;
                }
            }
        }
        found.extend(opened.filter(|_| open != '\'').map(|start| Enclosure { open, close, words: start..words.len() }));
    }
    found.retain(|enclosure| !enclosure.words.is_empty());
    found.sort_by_key(|enclosure| std::cmp::Reverse(enclosure.words.len()));
    found
}
