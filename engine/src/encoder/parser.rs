//! A dependency parser on the backbone's features. Cutting along its tree is what keeps a sentence grammatical.

use super::backbone::FEATURES;
use super::grammar::{Node, Relation, Tag};
use crate::Result;
use crate::backend::{Activation, Backend, DISTANCES, Source};
use crate::layers::{Clues, Context, ContextShape, Layout};
use crate::matrix::{Matrix, argmax, log_softmax};
use crate::text::words;

const WIDTH: usize = 192;
const CLUES: usize = 10;

pub struct Parser<B: Backend> {
    context: Context<B>,
    heads: B::Linear,
    tags: B::Linear,
    as_dependent: B::Linear,
    as_head: B::Linear,
}

/// Logits for each row. A relation's logit is the dependent's `as_dependent` plus its head's `as_head`.
pub struct Scores<T> {
    /// For each row of the sentence being the head; the first row stands for the root.
    pub heads: T,
    pub tags: T,
    pub as_dependent: T,
    pub as_head: T,
}

pub fn layout(sentences: &[impl AsRef<str>]) -> Layout {
    let clues = sentences.iter().map(AsRef::as_ref).map(|text| {
        let mut clues = Clues::default();
        clues.one_of(0, CLUES);
        let words = words(text);
        for (index, at) in words.iter().enumerate() {
            let before = &text[index.checked_sub(1).map_or(0, |before| words[before].end)..at.start];
            let after = &text[at.end..words.get(index + 1).map_or(text.len(), |next| next.start)];
            clues.flags([false, text[at.clone()].starts_with(char::is_uppercase), index == 0]);
            clues.values([index as f32 / words.len() as f32]);
            for gap in [before, after] {
                clues.flags([
                    gap.contains(','),
                    gap.contains('"'),
                    gap.contains(['(', ')', ';', ':', '—', '–', '-', '.']),
                ]);
            }
        }
        Matrix::new(CLUES, clues.0)
    });
    Layout::new(&clues.collect::<Vec<_>>())
}

impl<B: Backend> Parser<B> {
    pub fn new(source: &impl Source<B>) -> Result<Self> {
        let shape = ContextShape { features: FEATURES, clues: CLUES, neighbours: 2, width: WIDTH };
        Ok(Self {
            context: Context::new(source, "parser", shape)?,
            heads: source.linear("parser.heads", WIDTH, 2 * 96 + DISTANCES)?,
            tags: source.linear("parser.tags", WIDTH, Tag::COUNT)?,
            as_dependent: source.linear("parser.as_dependent", WIDTH, Relation::COUNT)?,
            as_head: source.linear("parser.as_head", WIDTH, Relation::COUNT)?,
        })
    }

    pub fn forward(&self, b: &B, features: &B::Tensor, layout: &Layout) -> Result<Scores<B::Tensor>> {
        let x = self.context.forward(b, features, layout)?;
        let read = |layer| b.linear(&x, layer, Activation::None);
        Ok(Scores {
            heads: b.point(&read(&self.heads)?, &layout.packing)?,
            tags: read(&self.tags)?,
            as_dependent: read(&self.as_dependent)?,
            as_head: read(&self.as_head)?,
        })
    }

    /// A tree for each sentence.
    pub async fn parse(&self, b: &B, features: &B::Tensor, layout: &Layout) -> Result<Vec<Vec<Node>>> {
        let Scores { heads, tags, as_dependent, as_head } = self.forward(b, features, layout)?;
        let (heads, tags, as_dependent, as_head) =
            futures::try_join!(b.download(&heads), b.download(&tags), b.download(&as_dependent), b.download(&as_head))?;
        let trees = layout.packing.sequences.iter().map(|rows| {
            let odds: Vec<_> = rows.clone().map(|row| log_softmax(&heads.row(row)[..rows.len()])).collect();
            let nodes = grow_tree(&odds).into_iter().enumerate().skip(1).map(|(place, head)| {
                let parts = as_dependent.row(rows.start + place).iter().zip(as_head.row(rows.start + head));
                let relations: Vec<_> = parts.map(|(own, heads)| own + heads).collect();
                let relation = if head == 0 { Relation::Root } else { Relation::ALL[1 + argmax(&relations[1..])] };
                let tag = Tag::ALL[argmax(tags.row(rows.start + place))];
                Node { tag, head: head.checked_sub(1), relation, certainty: odds[place][head] }
            });
            nodes.collect()
        });
        Ok(trees.collect())
    }
}

/// Each row's head, in a tree with one word under row 0. It grows from that word, surest attachment first, so it
/// has no cycle. `odds[row][head]` is a log-probability.
fn grow_tree(odds: &[Vec<f32>]) -> Vec<usize> {
    let mut heads = vec![0; odds.len()];
    let mut outside: Vec<usize> = (1..odds.len()).collect();
    while !outside.is_empty() {
        let sureness: Vec<_> = outside.iter().map(|&row| odds[row][heads[row]]).collect();
        let added = outside.remove(argmax(&sureness));
        for &row in &outside {
            if heads[row] == 0 || odds[row][added] > odds[row][heads[row]] {
                heads[row] = added;
            }
        }
    }
    heads
}
