//! Holding any sentence against the two sources, as the verifier holds a draft.

use serde::{Deserialize, Serialize};

use super::Refusable;
use crate::backend::Backend;
use crate::encoder::backbone::{CONTRADICTION, ENTAILMENT};
use crate::matrix::log_softmax;
use crate::text::{admit, sentences};
use crate::{Model, Result};

/// The backbone's chances that a source entails a sentence, and that it contradicts it. The rest is for neither.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
pub struct Support {
    pub entails: f32,
    pub contradicts: f32,
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Probe {
    pub sentence: String,
    pub support: [Support; 2],
}

impl<B: Backend> Model<B> {
    /// How each source supports a clean sentence.
    pub(super) async fn support(&self, sources: [&str; 2], sentence: &str) -> Result<[Support; 2]> {
        let (sources, sentence) = (sources.map(|text| self.tokenizer.tokens(text)), self.tokenizer.tokens(sentence));
        let (_, logits) = self.backbone.beside(&self.backend, &sources.each_ref().map(|source| (source, &sentence)))?;
        let logits = self.backend.download(&logits).await?;
        Ok([0, 1].map(|side| {
            let odds = log_softmax(logits.row(side));
            Support { entails: libm::expf(odds[ENTAILMENT]), contradicts: libm::expf(odds[CONTRADICTION]) }
        }))
    }

    /// Holds the first sentence of `text` against the two clean sentences of a [`Trace`](super::Trace).
    pub async fn probe(&self, sources: [&str; 2], text: &str) -> Result<Refusable<Probe>> {
        let first = admit(text, 'C').ok().and_then(|()| sentences(text, &self.tokenizer).into_iter().next());
        let Some(first) = first else { return Ok(Err("Write one sentence in English.".to_owned())) };
        Ok(Ok(Probe { support: self.support(sources, &first.text).await?, sentence: first.text }))
    }
}
