//! ROUGE-1, ROUGE-2 and ROUGE-L as F1, over ASCII words stemmed as the `rouge-score` package stems them.

use std::collections::HashMap;

use nltk_porter::{Mode, PorterStemmer};

fn tokens(text: &str) -> Vec<String> {
    let (stemmer, text) = (PorterStemmer::new(Mode::Nltk), text.to_lowercase());
    let words = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.map(|word| if word.len() > 3 { stemmer.stem(word) } else { word.into() }).collect()
}

fn f1(common: usize, x: usize, y: usize) -> f64 {
    2.0 * common as f64 / (x + y).max(1) as f64
}

fn grams(x: &[String], y: &[String], n: usize) -> f64 {
    let mut left: HashMap<_, usize> = HashMap::new();
    x.windows(n).for_each(|gram| *left.entry(gram).or_default() += 1);
    let common =
        y.windows(n).filter(|gram| left.get_mut(gram).filter(|count| **count > 0).map(|count| *count -= 1).is_some());
    f1(common.count(), x.windows(n).len(), y.windows(n).len())
}

fn subsequence(x: &[String], y: &[String]) -> f64 {
    let mut longest = vec![0; y.len() + 1];
    for word in x {
        let above = longest.clone();
        for (index, other) in y.iter().enumerate() {
            longest[index + 1] = if word == other { above[index] + 1 } else { longest[index].max(above[index + 1]) };
        }
    }
    f1(longest[y.len()], x.len(), y.len())
}

/// Each measure against the reference that is best for it.
pub fn rouge(references: &[String], summary: &str) -> [f64; 3] {
    let summary = tokens(summary);
    let scores = references.iter().map(|reference| tokens(reference));
    let scores = scores.map(|reference| {
        [grams(&reference, &summary, 1), grams(&reference, &summary, 2), subsequence(&reference, &summary)]
    });
    scores.fold([0.0; 3], |best, scores| std::array::from_fn(|index| best[index].max(scores[index])))
}
