//! Makes disputes out of agreements. Real news pairs hold few, and without these the operator learns that news prose
//! never disagrees.

use overlap_engine::text::words;
use xxhash_rust::xxh3::xxh3_64;

use super::corpus::Link;

const DAYS: [&str; 7] = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];
const COUNTS: [&str; 8] = ["two", "three", "four", "five", "six", "seven", "eight", "nine"];

/// Another word of the same kind, for a number, or for one day in four: days are in most news sentences.
fn alter(word: &str, dice: usize) -> Option<String> {
    let other = |list: &[&str]| {
        list.iter().position(|&each| each == word).map(|at| list[(at + 1 + dice % 3) % list.len()].to_owned())
    };
    let figure = word.trim_start_matches(['$', '£']).starts_with(|c: char| c.is_ascii_digit());
    match word.rfind(|c| ('1'..='9').contains(&c)).filter(|_| figure) {
        Some(at) => Some(format!(
            "{}{}{}",
            &word[..at],
            (usize::from(word.as_bytes()[at] - b'0') + dice % 7) % 9 + 1,
            &word[at + 1..]
        )),
        None => other(&COUNTS).or(other(&DAYS).filter(|_| dice.is_multiple_of(4))),
    }
}

/// The link with a shared number or day changed in B, if it has one.
pub fn contradict(link: &Link) -> Option<Link> {
    let (from_a, from_b, dice) = (link.from_a.as_ref()?, link.from_b.as_ref()?, xxh3_64(link.b.as_bytes()) as u16);
    let count = |text: &str, word: &str| words(text).into_iter().filter(|at| text[at.clone()] == *word).count();
    let shared = |word: &str| [from_a, from_b, &link.b].iter().all(|text| count(text, word) == 1);
    let mut places = words(&link.b).into_iter().filter(|at| shared(&link.b[at.clone()]));
    let (at, altered) = places.find_map(|at| Some((at.clone(), alter(&link.b[at], dice.into())?)))?;
    let mut b = link.b.clone();
    b.replace_range(at, &altered);
    // The rest is still shared, but which words would say so is unknown: an empty overlap trains only the verdict.
    Some(Link { a: link.a.clone(), b, from_a: Some(String::new()), from_b: Some(String::new()), conflict: true })
}
