//! Drafts that lose only whole phrases of the dependency tree, and keep what each remaining word needs.

use super::Draft;
use crate::encoder::Reading;
use crate::encoder::grammar::Relation;
use crate::text::lexicon;

/// Added to each word's keep logit, from cutting hard to cutting little.
const LENIENCIES: [f32; 6] = [-3.0, -2.0, -1.0, 0.0, 1.0, 2.5];

/// Whether a word must stay as long as its head does.
pub fn is_needed(reading: &Reading, word: usize) -> bool {
    use Relation::*;
    let word = &reading.words[word];
    lexicon::is_negation(&word.lower)
        || matches!(
            word.node.relation,
            Subject
                | Expletive
                | Object
                | Clause
                | OpenClause
                | Fixed
                | Determiner
                | Case
                | Marker
                | Auxiliary
                | Copula
                | Coordinator
                | Possessor
        )
}

/// The best subtree under `word`, and its worth.
fn best_below(reading: &Reading, word: usize, gains: &[f32], top: bool) -> (f32, Vec<usize>) {
    let (mut worth, mut words) = (gains[word], vec![word]);
    for child in reading.children(word) {
        // "that" and "but" tie a clause to something that is gone once it stands alone.
        if top && matches!(reading.words[child].node.relation, Relation::Marker | Relation::Coordinator) {
            continue;
        }
        let (gain, below) = best_below(reading, child, gains, false);
        if gain > 0.0 || is_needed(reading, child) {
            worth += gain;
            words.extend(below);
        }
    }
    (worth, words)
}

/// For each leniency, the best two clauses. `keep` has the operator's logit for each word.
pub fn prunings(reading: &Reading, keep: &[f32]) -> Vec<Draft> {
    let is_clause = |&word: &usize| {
        reading.words[word].node.head.is_none() || reading.children(word).any(|child| reading.words[child].is_subject())
    };
    let clauses: Vec<_> = (0..reading.words.len()).filter(is_clause).collect();
    let prune = |leniency: f32| {
        let weight = |word: &crate::encoder::Word| if word.is_content() { 1.0 } else { 0.4 };
        let gains: Vec<_> = reading
            .words
            .iter()
            .zip(keep)
            .map(|(word, logit)| weight(word) * (logit.clamp(-4.0, 4.0) + leniency))
            .collect();
        let mut trees: Vec<_> = clauses.iter().map(|&top| best_below(reading, top, &gains, true)).collect();
        trees.sort_by(|x, y| y.0.total_cmp(&x.0));
        trees.into_iter().take(2).map(|(_, mut words)| {
            words.sort_unstable();
            Draft::of(words)
        })
    };
    LENIENCIES.into_iter().flat_map(prune).collect()
}
