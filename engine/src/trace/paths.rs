//! Walking through the decoder's choices one step at a time. A path lists places, as [`Choices`] numbers them, and
//! ends with [`STOP`].

use super::Side;
use super::force::IMPOSSIBLE;
#[cfg(doc)]
use crate::decoder::Choices;
use crate::decoder::{Draft, Step, write};
use crate::matrix::argmax;

/// The place that ends a path. It is also the place from which a path starts.
pub const STOP: usize = 0;

impl Side {
    /// The places that can follow `from` and their chances, likeliest first.
    pub fn options(&self, from: usize) -> Vec<(usize, f32)> {
        let open = self.choices.next[from].iter().enumerate().filter(|&(_, &odds)| odds > IMPOSSIBLE);
        let mut options: Vec<_> = open.map(|(to, &odds)| (to, libm::expf(odds))).collect();
        options.sort_by(|x, y| y.1.total_cmp(&x.1));
        options
    }

    /// The beam's drafts and their chances, likeliest first.
    pub fn beam(&self) -> Vec<(Draft, f32)> {
        let odds = |draft: &Draft| self.choices.odds(draft).iter().sum::<f32>();
        let open = self.choices.beam().into_iter().map(|draft| (odds(&draft), draft));
        open.filter(|(odds, _)| *odds > IMPOSSIBLE).map(|(odds, draft)| (draft, libm::expf(odds))).collect()
    }

    /// Follows `start` for as long as its steps can be taken, and then finishes it: as the best draft of the beam that
    /// starts so, or else by the likeliest step each time.
    pub fn finish(&self, start: &[usize]) -> Vec<usize> {
        let mut path = Vec::new();
        let options = |path: &[usize]| match path.last() {
            Some(&STOP) => Vec::new(),
            last => self.options(last.copied().unwrap_or(STOP)),
        };
        for &place in start {
            if !options(&path).iter().any(|option| option.0 == place) {
                break;
            }
            path.push(place);
        }
        if let Some(best) = self.beam().iter().map(|(draft, _)| draft.path()).find(|best| best.starts_with(&path)) {
            return best;
        }
        while let Some(&(place, _)) = options(&path).first() {
            path.push(place);
        }
        path
    }

    /// The words of a path, each after its likeliest insert.
    pub fn draft(&self, path: &[usize]) -> Draft {
        let from = std::iter::once(&STOP).chain(path);
        let steps = from.zip(path).filter(|&(_, &to)| to != STOP);
        let steps = steps.map(|(&from, &to)| Step { insert: argmax(&self.choices.inserts(from, to)), word: to - 1 });
        Draft { steps: steps.collect() }
    }

    /// The sentence that a path spells; empty if it has no word.
    pub fn write(&self, path: &[usize]) -> String {
        let draft = self.draft(path);
        if draft.steps.is_empty() { String::new() } else { write(&self.reading, &draft, &self.choices) }
    }
}

impl Draft {
    pub fn path(&self) -> Vec<usize> {
        self.words().map(|word| word + 1).chain([STOP]).collect()
    }
}
