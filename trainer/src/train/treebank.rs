//! Reads CoNLL-U trees, and restates them over the engine's words.

use std::ops::Range;

use overlap_engine::encoder::grammar::{Node, Relation, Tag};
use overlap_engine::text::words;

pub struct Tree {
    pub text: String,
    pub nodes: Vec<Node>,
}

struct Token {
    at: Range<usize>,
    tag: Tag,
    /// Counted from 1; the root's is 0.
    head: usize,
    relation: Relation,
}

/// Trees that do not fit the engine's words, such as those headed by punctuation, are left out.
pub fn parse(conllu: &str) -> Vec<Tree> {
    conllu.replace(['“', '”'], "\"").replace(['‘', '’'], "'").replace('\r', "").split("\n\n").filter_map(tree).collect()
}

fn tokens(block: &str, text: &str) -> Option<Vec<Token>> {
    let mut done = 0;
    let rows =
        block.lines().map(|line| line.split('\t').collect::<Vec<_>>()).filter(|row| row[0].parse::<usize>().is_ok());
    let token = |row: Vec<&str>| {
        let &[_, form, _, part, _, features, head, relation, ..] = &row[..] else { return None };
        let start = done + text[done..].find(form)?;
        done = start + form.len();
        let mood = [("Mood=Imp", ":Imp"), ("VerbForm=Fin", ":Fin")]
            .into_iter()
            .find(|(feature, _)| features.contains(feature));
        let tag = Tag::from_label(&format!("{part}{}", mood.map_or("", |(_, suffix)| suffix)));
        Some(Token { at: start..done, tag, head: head.parse().ok()?, relation: Relation::from_label(relation) })
    };
    rows.map(token).collect()
}

fn tree(block: &str) -> Option<Tree> {
    let text = block.lines().find_map(|line| line.strip_prefix("# text = "))?;
    let (tokens, words) = (tokens(block, text)?, words(text));
    let word_of = |token: &Token| words.iter().position(|word| word.start < token.at.end && token.at.start < word.end);
    let depth = |token: &Token| {
        std::iter::successors(Some(token), |token| tokens.get(token.head.checked_sub(1)?)).take(99).count()
    };
    let node = |word: usize| {
        // Of the tokens in "didn't" or "well-known", the highest in the tree speaks for the word.
        let token = tokens.iter().filter(|token| word_of(token) == Some(word)).min_by_key(|token| depth(token))?;
        let head = if token.head == 0 { None } else { Some(word_of(tokens.get(token.head - 1)?)?) };
        Some(Node { tag: token.tag, head, relation: token.relation, certainty: 0.0 })
    };
    let nodes = (0..words.len()).map(node).collect::<Option<Vec<_>>>()?;
    (2..=70).contains(&nodes.len()).then(|| Tree { text: text.into(), nodes })
}
