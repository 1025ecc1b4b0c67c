//! A candidate sentence, as a path through its source.

use serde::{Deserialize, Serialize};

use crate::encoder::Reading;
use crate::text::Enclosure;

/// All that the decoder can add to a sentence.
pub const INSERTS: [&str; 14] =
    ["", "is", "was", "are", "were", "has", "had", "the", "a", "and", "on", "in", "of", "for"];

#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
pub struct Step {
    /// Which of the [`INSERTS`] comes before the word.
    pub insert: usize,
    pub word: usize,
}

/// At least one step, in the order of the source.
#[derive(Clone, Debug, Default, Deserialize, Eq, PartialEq, Serialize)]
pub struct Draft {
    pub steps: Vec<Step>,
}

impl Draft {
    /// Copies words and inserts nothing.
    pub fn of(words: impl IntoIterator<Item = usize>) -> Self {
        Self { steps: words.into_iter().map(|word| Step { insert: 0, word }).collect() }
    }

    pub fn words(&self) -> impl Iterator<Item = usize> + Clone {
        self.steps.iter().map(|step| step.word)
    }

    pub fn keeps(&self, word: usize) -> bool {
        self.steps.binary_search_by_key(&word, |step| step.word).is_ok()
    }

    /// The pairs of consecutive steps between which something was dropped or added.
    pub fn seams(&self) -> impl Iterator<Item = &[Step; 2]> {
        self.steps.array_windows().filter(|[before, after]| after.word > before.word + 1 || after.insert > 0)
    }

    /// Whether the whole draft comes from inside an enclosure, and so is written without its marks.
    pub fn lies_within(&self, enclosure: &Enclosure) -> bool {
        self.words().all(|word| enclosure.words.contains(&word))
    }

    /// Whether all that will stand between quotation marks is verbatim.
    pub fn keeps_quotations_whole(&self, reading: &Reading) -> bool {
        let mut shown =
            reading.enclosures.iter().filter(|enclosure| enclosure.is_quotation() && !self.lies_within(enclosure));
        shown.all(|quotation| !self.seams().any(|seam| seam.iter().all(|step| quotation.words.contains(&step.word))))
    }
}
