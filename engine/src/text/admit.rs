//! Refuses, quickly, a text that cannot be compared.

use whatlang::{Lang, Script};

use super::lexicon;
use crate::{Error, Result};

/// The most words that a text may have.
pub const MAX_WORDS: usize = 100_000;

/// The most bytes that a text may have, not counting white space. It stops text that has no spaces.
pub const MAX_BYTES: usize = 2_000_000;

/// Words read to tell the language.
const SAMPLE: usize = 2_000;

/// Checks the size of text `side`.
pub fn admit_size(text: &str, side: char) -> Result<()> {
    let too_long = |limit: &str| Err(Error::TooLong { side, limit: limit.into() });
    if text.split_whitespace().nth(MAX_WORDS).is_some() {
        return too_long("100,000 words");
    }
    if text.split_whitespace().map(str::len).sum::<usize>() > MAX_BYTES {
        return too_long("2 MB of text");
    }
    Ok(())
}

/// Checks the size and language of text `side`.
pub fn admit(text: &str, side: char) -> Result<()> {
    admit_size(text, side)?;
    let sample: Vec<_> = text.split_whitespace().take(SAMPLE).map(str::to_lowercase).collect();
    let Some(guess) = whatlang::detect(&sample.join(" ")) else { return Ok(()) };
    // Foreign names mislead the detector on short English, so English's own commonest words overrule it.
    let english = sample.iter().filter(|word| lexicon::is_plainly_english(word)).count();
    let evident = guess.script() != Script::Latin || (sample.len() >= 6 && guess.confidence() > 0.5);
    if guess.lang() != Lang::Eng && evident && english * 15 < sample.len() {
        return Err(Error::NotEnglish { side, language: guess.lang().eng_name().into() });
    }
    Ok(())
}
