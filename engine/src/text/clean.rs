//! Undoes what saving and printing do to a text: wrapped lines, split words, bullets, odd spaces, curly quotes
//! and all capitals.

use std::ops::Range;

use super::{Tokenizer, lexicon};

/// One paragraph on one line, with single spaces and straight quotes.
#[derive(Default)]
pub struct Paragraph {
    pub text: String,
    /// For each byte of `text`, the source character that it came from.
    origins: Vec<Range<u32>>,
    pub bulleted: bool,
}

impl Paragraph {
    /// The source bytes behind some bytes of `text`.
    pub fn origin(&self, range: Range<usize>) -> Range<usize> {
        self.origins[range.start].start as usize..self.origins[range.end - 1].end as usize
    }

    fn push(&mut self, text: &str, origin: Range<usize>) {
        if text != " " || !(self.text.is_empty() || self.text.ends_with(' ')) {
            self.text.push_str(text);
            self.origins.resize(self.text.len(), origin.start as u32..origin.end as u32);
        }
    }

    fn push_line(&mut self, source: &str, line: &str) {
        let start = line.as_ptr().addr() - source.as_ptr().addr();
        for (at, character) in line.char_indices() {
            let origin = start + at..start + at + character.len_utf8();
            self.push(plain(character).unwrap_or(&source[origin.clone()]), origin);
        }
    }

    /// Prepares for a line that continues this paragraph.
    fn join(&mut self, next: &str, tokenizer: &Tokenizer) {
        let last = self.text.rsplit(' ').next().unwrap_or_default();
        let Some(stub) = last.strip_suffix('-').filter(|stub| stub.ends_with(char::is_alphanumeric)) else {
            return self.push(" ", 0..0);
        };
        let left = stub.rsplit(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
        let right = next.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
        let tokens = |word: &str| tokenizer.rarity(word).0;
        // "exam-ple" is cheaper to spell as one word; "well-known" is not.
        let split = !left.is_empty() && right.starts_with(char::is_lowercase);
        if split
            && (tokens(&format!("{left}{right}")) < tokens(left) + tokens(right)
                || right.len() <= 3 && !is_particle(right))
        {
            self.text.pop();
            self.origins.pop();
        }
    }

    /// Gives each word of an all-capitals text its commonest spelling.
    fn recase(&mut self, tokenizer: &Tokenizer) {
        let mut opens = true;
        for at in super::words(&self.text) {
            let word = &self.text[at.clone()];
            let (head, tail) = word.split_at(word.find(['\'', '-']).unwrap_or(word.len()));
            let lower = head.to_ascii_lowercase();
            let mut capital = lower.clone();
            capital.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
            let rarity = |spelling: &&str| tokenizer.rarity(spelling.trim_end_matches('.'));
            let best = [&lower, &capital, head].into_iter().min_by_key(rarity).expect("there are three spellings");
            // A word that the vocabulary lacks is most often a name.
            let named =
                rarity(&best).0 > 1 && !lower.ends_with('s') && !lower.ends_with("ed") && !lower.ends_with("ing");
            let chosen = if named || opens && best == lower { &capital } else { best };
            let chosen = if head.contains(|c: char| c.is_ascii_digit()) || head.matches('.').count() > 1 {
                head
            } else {
                chosen
            };
            let ends = word.ends_with('.') || self.text[at.end..].starts_with(['.', '!', '?']);
            opens = ends && !(word.ends_with('.') && (chosen != lower || word.matches('.').count() > 1));
            self.text.replace_range(at, &format!("{chosen}{}", tail.to_ascii_lowercase()));
        }
    }
}

fn is_particle(word: &str) -> bool {
    matches!(
        word,
        "up" | "off" | "out" | "old" | "day" | "run" | "led" | "in" | "on" | "to" | "of" | "one" | "two" | "six"
    )
}

/// The plain form of a character that has one.
fn plain(character: char) -> Option<&'static str> {
    Some(match character {
        '“' | '”' | '„' | '«' | '»' => "\"",
        '‘' | '’' | 'ʼ' => "'",
        '‐' | '‑' => "-",
        'ﬀ' => "ff",
        'ﬁ' => "fi",
        'ﬂ' => "fl",
        'ﬃ' => "ffi",
        'ﬄ' => "ffl",
        '\u{ad}'
        | '\u{200b}'
        | '\u{200e}'
        | '\u{200f}'
        | '\u{202a}'..='\u{202e}'
        | '\u{2060}'..='\u{2069}'
        | '\u{feff}' => "",
        _ if character.is_whitespace() || character.is_control() => " ",
        _ => return None,
    })
}

/// What follows a line's list marker, if it has one. A number counts only where a new item can begin.
fn after_bullet(line: &str, numbered: bool) -> Option<&str> {
    let (marker, rest) = line.split_once(char::is_whitespace)?;
    let label = marker.trim_start_matches('(').strip_suffix(['.', ')']).unwrap_or_default();
    let counted = (1..=2).contains(&label.len()) && label.chars().all(|c| c.is_ascii_digit());
    let lettered = label.len() == 1 && marker.ends_with(')');
    let drawn = marker.chars().count() == 1 && marker.starts_with(|c| "•◦▪●■‣*".contains(c));
    (drawn || numbered && (counted || lettered || marker == "-" || marker == "–")).then(|| rest.trim_start())
}

/// Whether `next` goes on from `line`, in a text whose lines are about `width` characters long.
fn continues(line: &str, next: &str, width: usize) -> bool {
    let next_word = next.split_whitespace().next().unwrap_or_default();
    let last_word = line.rsplit(' ').next().unwrap_or_default();
    let full = width >= 30 && (line.chars().count() + 1 + next_word.chars().count()) * 100 >= width * 85;
    full || next.starts_with(char::is_lowercase) || line.ends_with([',', '-']) || lexicon::is_leading(last_word)
}

/// The paragraphs of a text. Headings and list items are paragraphs too.
pub fn paragraphs(source: &str, tokenizer: &Tokenizer) -> Vec<Paragraph> {
    let lines = source.lines().flat_map(|line| line.split(['\r', '\u{c}', '\u{2028}', '\u{2029}']));
    let lines: Vec<_> =
        lines.map(|line| line.trim_matches(|c| plain(c).is_some_and(|plain| plain.trim().is_empty()))).collect();
    let mut lengths: Vec<_> = lines.iter().map(|line| line.chars().count()).filter(|&length| length > 0).collect();
    lengths.sort_unstable();
    let width = lengths.get(lengths.len() * 9 / 10).copied().unwrap_or(0);

    let mut paragraphs: Vec<Paragraph> = Vec::new();
    let mut above = "";
    for line in lines {
        let in_list = paragraphs.last().is_some_and(|last| last.bulleted);
        let item = after_bullet(
            line,
            in_list || above.ends_with([':', '.']) || !continues(above, line, width) || above.is_empty(),
        );
        match paragraphs.last_mut() {
            _ if line.is_empty() => {}
            Some(last) if item.is_none() && !above.is_empty() && continues(above, line, width) => {
                last.join(line, tokenizer);
                last.push_line(source, line);
            }
            _ => paragraphs
                .push_mut(Paragraph { bulleted: item.is_some(), ..Paragraph::default() })
                .push_line(source, item.unwrap_or(line)),
        }
        above = line;
    }
    let count = |case: fn(&u8) -> bool| source.bytes().filter(case).count();
    if count(u8::is_ascii_uppercase) > 10 + 9 * count(u8::is_ascii_lowercase) {
        paragraphs.iter_mut().for_each(|paragraph| paragraph.recase(tokenizer));
    }
    paragraphs
}
