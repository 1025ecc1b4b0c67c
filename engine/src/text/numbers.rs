//! The values of numbers, so that "$2 million", "$2m" and "two million" agree.

const SMALL: [&str; 20] = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
];
const TENS: [&str; 8] = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];
const ORDINALS: [&str; 12] = [
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth", "eleventh",
    "twelfth",
];

fn multiplier(word: &str) -> Option<f64> {
    match word {
        "dozen" => Some(12.0),
        "hundred" => Some(1e2),
        "thousand" => Some(1e3),
        "million" => Some(1e6),
        "billion" => Some(1e9),
        "trillion" => Some(1e12),
        _ => None,
    }
}

fn spelled(word: &str) -> Option<f64> {
    let place = |list: &[&str]| list.iter().position(|&name| name == word).map(|place| place as f64);
    place(&SMALL).or(place(&TENS).map(|place| 20.0 + 10.0 * place)).or(place(&ORDINALS).map(|place| place + 1.0))
}

fn figure(word: &str) -> Option<f64> {
    let digits = word.trim_start_matches(|c: char| !c.is_alphanumeric());
    let sign = &word[..word.len() - digits.len()];
    let unit = digits.trim_start_matches(|c: char| c.is_ascii_digit() || ".,:".contains(c));
    let number = digits[..digits.len() - unit.len()].trim_end_matches('.');
    let value: f64 = number.replace(',', "").replace(':', ".").parse().ok()?;
    // Without a currency, "m" is metres.
    let scale = match unit {
        "k" => 1e3,
        "m" if sign.contains(['$', '£', '€', '¥']) => 1e6,
        "bn" => 1e9,
        _ => unit.split('-').nth(1).and_then(multiplier).unwrap_or(1.0),
    };
    Some(value * scale * if sign.starts_with(['-', '−']) { -1.0 } else { 1.0 }).filter(|value| value.is_finite())
}

fn value(word: &str) -> Option<f64> {
    let parts = || word.split('-').map_while(spelled);
    figure(word).or_else(|| parts().reduce(|tens, units| tens + units))
}

/// For each word in lower case, the value of the number that it is part of.
pub fn numbers(words: &[String]) -> Vec<Option<f64>> {
    let mut values = vec![None; words.len()];
    let mut start = 0;
    for (index, word) in words.iter().enumerate() {
        let before = index.checked_sub(1).and_then(|before| values[before]);
        let total = match (multiplier(word), before) {
            (Some(scale), Some(count)) => count * scale,
            (Some(scale), None) => {
                start = index;
                if index >= 2 && words[index - 2] == "half" { scale / 2.0 } else { scale }
            }
            (None, _) => {
                start = index;
                let Some(value) = value(word) else { continue };
                value
            }
        };
        // Rounding makes 4.1 million equal to 4,100,000.
        values[start..=index].fill(Some((total * 1e4).round() / 1e4).filter(|total| total.is_finite()));
    }
    values
}
