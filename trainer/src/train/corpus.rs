//! The training data: the set that is built in, and whatever a folder adds.

use std::path::Path;

use anyhow::{Result, ensure};
use include_dir::{Dir, include_dir};
use serde::Deserialize;
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::augment::contradict;
use super::judged::Judged;
use super::treebank::{self, Tree};
use crate::files;

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/../data/train");

/// Two sentences, and their overlap as each can give it by losing words. Inserted words stand in brackets.
#[derive(Clone, Deserialize)]
pub struct Link {
    pub a: String,
    pub b: String,
    pub from_a: Option<String>,
    pub from_b: Option<String>,
    #[serde(default)]
    pub conflict: bool,
}

/// A pronoun whose antecedent is in an earlier sentence.
#[derive(Deserialize)]
pub struct Anaphor {
    pub side: char,
    /// In bytes.
    pub start: usize,
    pub refers_to: String,
}

/// Two texts, and all that they share or dispute.
#[derive(Deserialize)]
pub struct Case {
    pub id: String,
    pub a: String,
    pub b: String,
    pub links: Vec<Link>,
    #[serde(default)]
    pub pronouns: Vec<Anaphor>,
    /// Whether this is a pair of whole documents, in which sentences without a link are known to share nothing.
    #[serde(skip)]
    pub documents: bool,
    /// Held-out cases do not train the operator, so that later stages can learn from its real mistakes.
    #[serde(skip)]
    pub held_out: bool,
}

#[derive(Deserialize)]
struct Pair {
    id: String,
    /// Pairs from one story are held out together.
    story: Option<String>,
    #[serde(flatten)]
    link: Link,
}

/// Several accounts of one thing, with no labels.
#[derive(Deserialize)]
struct Story {
    id: String,
    texts: Vec<String>,
}

impl Case {
    fn new(id: String, [a, b]: [&str; 2], link: Option<&Link>, held_out: bool) -> Self {
        Self {
            id,
            a: a.into(),
            b: b.into(),
            links: Vec::from_iter(link.cloned()),
            pronouns: Vec::new(),
            documents: false,
            held_out,
        }
    }
}

#[derive(Default)]
pub struct Corpus {
    pub cases: Vec<Case>,
    pub trees: Vec<Tree>,
    pub judged: Vec<Judged>,
    /// Of every file read.
    pub hash: Xxh3,
}

/// One name in six.
pub fn is_held_out(name: &str) -> bool {
    xxh3_64(name.as_bytes()).is_multiple_of(6)
}

impl Corpus {
    pub fn load(folder: Option<&Path>) -> Result<Self> {
        let mut corpus = Self::default();
        for dir in BUILT_IN.dirs() {
            for file in dir.files() {
                corpus.add(&dir.path().to_string_lossy(), file.path(), std::str::from_utf8(file.contents())?)?;
            }
        }
        let Some(folder) = folder else { return Ok(corpus) };
        let mut found = false;
        for kind in ["pairs", "hard", "linked", "judged", "stories", "trees"] {
            // Only files named for training are read, so that `dev` and `test` files beside them are safe.
            let entries = std::fs::read_dir(folder.join(kind)).into_iter().flatten().flatten();
            let wanted = |name: &str| name.starts_with("train") || kind == "trees" && name.contains(".conllu");
            let mut paths: Vec<_> = entries
                .filter(|entry| wanted(&entry.file_name().to_string_lossy()))
                .map(|entry| entry.path())
                .collect();
            paths.sort();
            for path in paths {
                corpus.add(kind, &path, &files::read_text(&path)?)?;
                found = true;
            }
        }
        ensure!(
            found,
            "{} has no pairs/train*.jsonl, hard/train*.jsonl, linked/train*.jsonl or trees/*.conllu",
            folder.display()
        );
        Ok(corpus)
    }

    fn add(&mut self, kind: &str, name: &Path, text: &str) -> Result<()> {
        self.hash.update(text.as_bytes());
        match kind {
            "trees" => self.trees.extend(treebank::parse(text)),
            "judged" => self.judged.extend(files::parse_lines(name, text)?),
            "linked" => {
                let cases = files::parse_lines::<Case>(name, text)?.into_iter();
                self.cases.extend(cases.map(|case| Case { documents: true, held_out: is_held_out(&case.id), ..case }));
            }
            // Only graded drafts give these a use, so only held-out ones are kept.
            "stories" => {
                for Story { id, texts } in files::parse_lines(name, text)? {
                    let pairs = texts.array_windows().zip(1..).filter(|_| is_held_out(&id));
                    self.cases
                        .extend(pairs.map(|([a, b], number)| Case::new(format!("{id}/{number}"), [a, b], None, true)));
                }
            }
            _ => {
                for Pair { id, story, link } in files::parse_lines(name, text)? {
                    let held_out = is_held_out(story.as_ref().unwrap_or(&id));
                    let altered = contradict(&link).filter(|_| kind == "pairs" && !held_out);
                    self.cases.extend(
                        altered.map(|link| Case::new(format!("{id}/altered"), [&link.a, &link.b], Some(&link), false)),
                    );
                    self.cases.push(Case::new(id, [&link.a, &link.b], Some(&link), held_out));
                }
            }
        }
        Ok(())
    }

    /// Keeps about `limit` cases, and as many trees, evenly spread.
    pub fn thin(&mut self, limit: usize) {
        fn thin<T>(items: &mut Vec<T>, limit: usize) {
            let step = items.len().div_ceil(limit).max(1);
            *items = std::mem::take(items).into_iter().step_by(step).collect();
        }
        self.hash.update(&limit.to_le_bytes());
        thin(&mut self.cases, limit);
        thin(&mut self.trees, limit);
    }
}
