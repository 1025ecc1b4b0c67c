//! Wording that several stages share.

use overlap_comparison::wording;
use overlap_engine::trace::{Outcome, Trace};

pub const LETTERS: [&str; 2] = ["A", "B"];

/// Rounding never makes a chance look like a certainty.
pub fn percent(chance: f32) -> String {
    match wording::percent(chance) {
        0 => "<1%".to_owned(),
        100 => ">99%".to_owned(),
        percent => format!("{percent}%"),
    }
}

/// For the decoder, most of whose chances are under one in a hundred.
pub fn fine_percent(chance: f32) -> String {
    if chance < 0.000_05 { "<0.01%".to_owned() } else { format!("{:.2}%", 100.0 * chance) }
}

pub fn spellings(trace: &Trace, side: usize) -> Vec<String> {
    let reading = &trace.sides[side].reading;
    (0..reading.words.len()).map(|word| reading.spelling(word).to_owned()).collect()
}

pub fn answer(outcome: &Outcome) -> String {
    let agreement = match &outcome.statement {
        Some(statement) => format!("Both say: {statement}"),
        None if outcome.disputed => return "The sentences disagree.".to_owned(),
        None if outcome.matched => "They agree in part, but no clean sentence could be written.".to_owned(),
        None => "Nothing shared was found.".to_owned(),
    };
    if outcome.disputed { format!("{agreement} They also disagree on something.") } else { agreement }
}
