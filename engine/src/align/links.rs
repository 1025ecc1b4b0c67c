//! Picks the few sentence pairs that are worth the backbone's time, so that cost grows with length and not its square.

use std::collections::{BTreeSet, HashMap};

use super::Passage;
use crate::Result;
use crate::backend::{Backend, Source};
use crate::encoder::{Reading, Word};
use crate::layers::{Clues, Scorer};
use crate::matrix::Matrix;

pub const CLUES: usize = 30;

/// Sentences opposite that each sentence shortlists.
const SHORTLIST: usize = 4;

/// A pair is examined if its logit passes this, and it is among the best few of both its sentences.
const WORTH_A_LOOK: f32 = -3.0;
const MAX_LINKS: usize = 3;

/// A sentence of A, a sentence of B, and the logit of their speaking of one fact.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Link {
    pub sentences: [usize; 2],
    pub logit: f32,
}

pub fn scorer<B: Backend>(source: &impl Source<B>) -> Result<Scorer<B>> {
    Scorer::new(source, "links", CLUES, 1)
}

/// How telling each stem is: 1 if it is in two sentences of the two texts or fewer, falling as it spreads.
struct Rarity(HashMap<u64, f32>);

fn content_stems(reading: &Reading) -> BTreeSet<u64> {
    reading.words.iter().filter(|word| word.is_content()).flat_map(|word| word.stems.iter().copied()).collect()
}

impl Rarity {
    fn new(stems: &[Vec<BTreeSet<u64>>; 2]) -> Self {
        let mut counts = HashMap::new();
        stems.iter().flatten().flatten().for_each(|&stem| *counts.entry(stem).or_insert(0.0) += 1.0);
        counts.values_mut().for_each(|count: &mut f32| *count = (2.0 / count.max(2.0)).sqrt());
        Self(counts)
    }

    fn of(&self, word: &Word) -> f32 {
        if word.is_content() { self.0[&word.stems[0]] } else { 0.0 }
    }
}

/// The pairs that deserve a closer look, with each sentence's nearest opposite.
pub struct Shortlist {
    pub pairs: Vec<[usize; 2]>,
    /// A row for each pair.
    pub clues: Matrix,
    /// For each side and sentence: the best few sentences opposite and their rough scores, best first.
    best: [Vec<Vec<(usize, f32)>>; 2],
}

fn offer(best: &mut Vec<(usize, f32)>, opposite: usize, score: f32) {
    if best.len() < SHORTLIST || score > best[SHORTLIST - 1].1 {
        best.insert(best.partition_point(|&(_, other)| other >= score), (opposite, score));
        best.truncate(SHORTLIST);
    }
}

impl Shortlist {
    pub fn new(texts: [&[Passage]; 2]) -> Self {
        let stems = texts.map(|text| text.iter().map(|passage| content_stems(&passage.reading)).collect::<Vec<_>>());
        let rarity = Rarity::new(&stems);
        let sizes = stems.each_ref().map(|side| {
            side.iter().map(|own| 1.0 + own.iter().map(|stem| rarity.0[stem]).sum::<f32>()).collect::<Vec<_>>()
        });
        let mut holders: HashMap<u64, Vec<usize>> = HashMap::new();
        for (b, own) in stems[1].iter().enumerate() {
            own.iter().for_each(|&stem| holders.entry(stem).or_default().push(b));
        }
        let mut best = texts.map(|text| vec![Vec::new(); text.len()]);
        for (a, passage) in texts[0].iter().enumerate() {
            let mut common = vec![0.0; texts[1].len()];
            for stem in &stems[0][a] {
                let weight = rarity.0[stem];
                holders.get(stem).into_iter().flatten().for_each(|&b| common[b] += weight);
            }
            for (b, other) in texts[1].iter().enumerate() {
                let headings = f32::from(passage.sentence.heading) + f32::from(other.sentence.heading);
                let score = passage.reading.likeness(&other.reading) + common[b] / (sizes[0][a] * sizes[1][b]).sqrt()
                    - 0.3 * headings;
                offer(&mut best[0][a], b, score);
                offer(&mut best[1][b], a, score);
            }
        }
        let mut scores = std::collections::BTreeMap::new();
        for (side, lists) in best.iter().enumerate() {
            for (own, list) in lists.iter().enumerate() {
                scores.extend(
                    list.iter().map(|&(other, score)| (if side == 0 { [own, other] } else { [other, own] }, score)),
                );
            }
        }
        let mut clues = Clues::default();
        for (&pair, &score) in &scores {
            let readings = [0, 1].map(|side| &*texts[side][pair[side]].reading);
            let beside =
                |step: isize| scores.get(&pair.map(|place| place.wrapping_add_signed(step))).copied().unwrap_or(0.0);
            let place = |side: usize| pair[side] as f32 / texts[side].len() as f32;
            clues.values([
                score,
                readings[0].likeness(readings[1]),
                beside(-1),
                beside(1),
                (place(0) - place(1)).abs(),
            ]);
            clues.counts([longest_run(readings[0], readings[1])]);
            for side in [0, 1] {
                let rivals = || best[side][pair[side]].iter().filter(|&&(other, _)| other != pair[1 - side]);
                clues.values([score - rivals().next().map_or(0.0, |rival| rival.1), place(side)]);
                clues.counts([rivals().filter(|rival| rival.1 > score).count()]);
                describe(&mut clues, readings[side], readings[1 - side], &rarity);
            }
        }
        Self { pairs: scores.into_keys().collect(), clues: Matrix::new(CLUES, clues.0), best }
    }

    /// The sentence opposite that is most like sentence `index` of `side`.
    pub fn nearest(&self, side: usize, index: usize) -> Option<usize> {
        self.best[side][index].first().map(|&(opposite, _)| opposite)
    }

    /// The pairs to examine, likeliest first, given a logit for each pair. In very short texts, all are examined.
    pub fn choose(&self, logits: &[f32]) -> Vec<Link> {
        let mut links: Vec<_> =
            self.pairs.iter().zip(logits).map(|(&sentences, &logit)| Link { sentences, logit }).collect();
        links.sort_by(|x, y| y.logit.total_cmp(&x.logit));
        let few = links.len() <= 2;
        let mut used = self.best.each_ref().map(|side| vec![0; side.len()]);
        links.retain(|&Link { sentences: [a, b], logit }| {
            let chosen = few || logit > WORTH_A_LOOK && used[0][a].max(used[1][b]) < MAX_LINKS;
            used[0][a] += usize::from(chosen);
            used[1][b] += usize::from(chosen);
            chosen
        });
        links
    }
}

/// Adds how much of `own` is found in `other`.
fn describe(clues: &mut Clues, own: &Reading, other: &Reading, rarity: &Rarity) {
    let content: Vec<_> = own.words.iter().filter(|word| word.is_content()).collect();
    let weigh =
        |measure: &dyn Fn(&Word) -> f32| content.iter().map(|word| rarity.of(word) * measure(word)).sum::<f32>();
    let (total, exact) = (weigh(&|_| 1.0) + 0.1, weigh(&|word| f32::from(other.has(word))));
    let mut loose: Vec<_> = content.iter().filter(|word| !other.has(word)).map(|word| other.nearest(word).1).collect();
    loose.sort_by(|x, y| y.total_cmp(x));
    let found = |class: fn(&Word) -> bool| content.iter().filter(|word| class(word) && other.has(word)).count();
    clues.values([exact / total, libm::log1pf(exact), weigh(&|word| other.nearest(word).1) / total]);
    clues.values([loose.first().copied().unwrap_or(1.0), loose.iter().take(3).sum::<f32>() / 3.0]);
    clues.counts([content.len(), found(Word::is_name), found(|word| word.number.is_some()), found(Word::is_subject)]);
}

/// The most consecutive words that two sentences have in common.
pub fn longest_run(a: &Reading, b: &Reading) -> usize {
    let (mut runs, mut longest) = (vec![0; b.words.len() + 1], 0);
    for word in &a.words {
        for (index, other) in b.words.iter().enumerate().rev() {
            runs[index + 1] = if word.lower == other.lower { runs[index] + 1 } else { 0 };
            longest = longest.max(runs[index + 1]);
        }
    }
    longest
}
