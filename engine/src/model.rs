//! The default model: every stage's weights on one back end.

use crate::align::{links, pronouns};
use crate::backend::{Backend, Device, Stored};
use crate::decoder::{Choices, Decoder, Scores};
use crate::encoder::backbone::Backbone;
use crate::encoder::{Reader, Reading};
use crate::layers::Scorer;
use crate::operator::{self, Operator, Verdict, column};
use crate::text::Tokenizer;
use crate::weights::Weights;
use crate::{Result, verifier};

pub struct Model<B: Backend> {
    pub backend: B,
    pub tokenizer: Tokenizer,
    pub backbone: Backbone<B>,
    reader: Reader<B>,
    pub(crate) pronouns: Scorer<B>,
    pub(crate) links: Scorer<B>,
    operator: Operator<B>,
    decoder: Decoder<B>,
    pub(crate) screen: Scorer<B>,
    pub(crate) judge: Scorer<B>,
}

/// What the operator and the decoder make of one sentence, held against another.
#[derive(Clone, Debug)]
pub struct View {
    pub verdict: Verdict,
    pub choices: Choices,
}

impl<D: Device> Model<D> {
    /// Loads two weight files: the pretrained backbone with its tokenizer, and the stages that we trained.
    pub fn load(backend: D, backbone: &[u8], heads: &[u8]) -> Result<Self> {
        let (frozen, trained) = (Weights::parse(backbone)?, Weights::parse(heads)?);
        let heads = &Stored { device: &backend, weights: &trained };
        Ok(Self {
            tokenizer: Tokenizer::new(frozen.bytes("tokenizer")?)?,
            backbone: Backbone::new(&Stored { device: &backend, weights: &frozen })?,
            reader: Reader::new(heads)?,
            pronouns: pronouns::scorer(heads)?,
            links: links::scorer(heads)?,
            operator: Operator::new(heads)?,
            decoder: Decoder::new(heads)?,
            screen: verifier::screen(heads)?,
            judge: verifier::judge(heads)?,
            backend,
        })
    }
}

impl<B: Backend> Model<B> {
    /// Encodes and parses clean sentences, each of which has a word.
    pub async fn read(&self, sentences: &[impl AsRef<str>]) -> Result<Vec<Reading>> {
        if sentences.is_empty() {
            return Ok(Vec::new());
        }
        let tokens: Vec<_> = sentences.iter().map(|text| self.tokenizer.tokens(text.as_ref())).collect();
        self.reader.read(&self.backend, sentences, &self.backbone.alone(&self.backend, &tokens)?).await
    }

    /// Holds the first sentence of each pair against the second.
    pub async fn hold(&self, pairs: &[[&Reading; 2]]) -> Result<Vec<View>> {
        if pairs.is_empty() {
            return Ok(Vec::new());
        }
        let b = &self.backend;
        let tokens: Vec<_> =
            pairs.iter().map(|pair| pair.map(|reading| self.tokenizer.tokens(&reading.text))).collect();
        let (features, entailment) =
            self.backbone.beside(b, &tokens.iter().map(|[own, other]| (other, own)).collect::<Vec<_>>())?;
        let entailment = b.download(&entailment).await?;
        let layout =
            operator::layout(pairs.iter().zip(entailment.rows()).map(|(&[own, other], logits)| (own, other, logits)));
        let marks = self.operator.forward(b, &features, &layout)?;
        let Scores { next, leaving, arriving } = self.decoder.forward(b, &marks.vectors, &layout.packing)?;
        let (logits, next, leaving, arriving) = futures::try_join!(
            b.download(&marks.logits),
            b.download(&next),
            b.download(&leaving),
            b.download(&arriving)
        )?;
        let scores = Scores { next, leaving, arriving };
        let views =
            layout.packing.sequences.into_iter().zip(entailment.data.as_chunks().0).map(|(rows, &entailment)| {
                let [shared, writable, disputed] =
                    [column::SHARED, column::WRITABLE, column::DISPUTED].map(|at| logits.row(rows.start)[at]);
                let keep = rows.clone().skip(1).map(|row| logits.row(row)[column::KEEP]).collect();
                View {
                    verdict: Verdict { shared, writable, disputed, entailment },
                    choices: Choices::new(keep, &scores, rows),
                }
            });
        Ok(views.collect())
    }
}
