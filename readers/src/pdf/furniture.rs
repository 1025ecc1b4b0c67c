//! Removes running heads, footers and page numbers, which would otherwise land in the middle of sentences.

use std::collections::{HashMap, HashSet};

use super::lines::{Line, Page};

/// Furniture lies in this share of the page's height, at the top or the bottom.
const MARGIN: f64 = 0.15;
/// No body text is this close to the edge, but a browser prints the date and the address there.
const RIM: f64 = 0.04;

pub fn remove(pages: &mut [Page]) {
    let outliers: Vec<_> = pages.iter().map(|page| &set_apart(page, -1.0) | &set_apart(page, 1.0)).collect();
    let mut repeats = HashMap::new();
    for (page, outliers) in pages.iter().zip(&outliers) {
        let patterns: HashSet<_> = outliers.iter().map(|&index| pattern(&page.lines[index])).collect();
        patterns.into_iter().for_each(|pattern| *repeats.entry(pattern).or_insert(0) += 1);
    }
    for (page, outliers) in pages.iter_mut().zip(&outliers) {
        let rim = (0.5 - RIM) * page.height;
        let is_furniture = |line: &Line| {
            repeats[&pattern(line)] > 1 || is_page_number(&line.text) || (line.baseline.abs() > rim && line.size < 9.0)
        };
        let mut index = 0..;
        page.lines.retain(|line| !(index.next().is_some_and(|at| outliers.contains(&at)) && is_furniture(line)));
    }
}

/// The lines in one margin (`side` is -1 for the top, 1 for the bottom) that white space parts from the body.
fn set_apart(page: &Page, side: f64) -> HashSet<usize> {
    let outward = |index: usize| page.lines[index].baseline * side;
    let mut order: Vec<_> = (0..page.lines.len()).collect();
    order.sort_by(|&a, &b| outward(b).total_cmp(&outward(a)));
    let in_margin = order.iter().take_while(|&&index| outward(index) > (0.5 - MARGIN) * page.height).count();
    let is_gap = |at: &usize| {
        let size = page.lines[order[*at]].size;
        order.get(at + 1).is_none_or(|&next| outward(order[*at]) - outward(next) > 1.8 * size)
    };
    let count = (0..in_margin).find(is_gap).map_or(0, |at| at + 1);
    order[..count].iter().copied().collect()
}

/// What a running line keeps from page to page: its size, and its text but for the numbers.
fn pattern(line: &Line) -> (String, i32) {
    (line.text.chars().filter(|c| !c.is_numeric() && !c.is_whitespace()).collect(), line.size.round() as i32)
}

/// "7", "- 7 -", "vii", "7/9" or "Page 7 of 9". Four digits are a year.
fn is_page_number(text: &str) -> bool {
    let text = text.to_ascii_lowercase();
    let is_number = |word: &str| {
        word.len() < 4 && (word.bytes().all(|c| c.is_ascii_digit()) || word.bytes().all(|c| b"ivx".contains(&c)))
    };
    text.split([' ', '\t', '-', '–', '/']).all(|word| matches!(word, "page" | "of") || is_number(word))
}
