//! The backbone's tokens, and what its vocabulary knows about spelling.

use std::ops::Range;

use tokenizers::{DecodeOptions, EncodeOptions, Override};

use crate::{Error, Result};

/// A sentence's token ids, without control tokens.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tokens {
    pub ids: Vec<u32>,
    /// Which of `ids` spell each word.
    pub words: Vec<Range<usize>>,
}

pub struct Tokenizer(tokenizers::Tokenizer);

impl Tokenizer {
    /// Reads a `tokenizer.json`.
    pub fn new(json: &[u8]) -> Result<Self> {
        tokenizers::from_bytes(json).map(Self).map_err(Error::weights)
    }

    /// A `<s>` in the text stays text.
    pub fn ids(&self, text: &str) -> Vec<u32> {
        let mut options = EncodeOptions::default();
        (options.add_special_tokens, options.encode_special_tokens) = (false, true);
        (options.padding, options.truncation) = (Override::Off, Override::Off);
        let encodings = self.0.encode(text, &options).wait().expect("a byte-level vocabulary spells any text");
        encodings[0].ids().to_vec()
    }

    /// Encodes each word and each gap apart, so that no token straddles the edge of a word.
    pub fn tokens(&self, sentence: &str) -> Tokens {
        let (mut tokens, mut done) = (Tokens::default(), 0);
        for word in super::words(sentence) {
            let start = word.start - usize::from(sentence[..word.start].ends_with(' '));
            if done < start {
                tokens.ids.extend(self.ids(&sentence[done..start]));
            }
            let first = tokens.ids.len();
            tokens.ids.extend(self.ids(&sentence[start..word.end]));
            tokens.words.push(first..tokens.ids.len());
            done = word.end;
        }
        if done < sentence.len() {
            tokens.ids.extend(self.ids(&sentence[done..]));
        }
        tokens
    }

    /// The text of one token. A part of a character is shown as U+FFFD.
    pub fn spelling(&self, id: u32) -> String {
        self.0.decode(&[id], &DecodeOptions::keep_specials()).expect("a byte-level vocabulary spells any id")
    }

    /// Orders spellings from common to rare: by their number of tokens, then by id, as ids are in order of frequency.
    pub fn rarity(&self, word: &str) -> (usize, u32) {
        let ids = self.ids(&format!(" {word}"));
        (ids.len(), ids[0])
    }
}
