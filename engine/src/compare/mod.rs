//! The whole job: two texts in, their comparison out.

mod assemble;
mod crew;
mod evidence;
mod select;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use futures::{StreamExt, TryStreamExt, stream};
use overlap_comparison::{Comparison, Strictness};
use serde::{Deserialize, Serialize};

use self::assemble::Aligned;
use self::crew::ask;
pub use self::crew::{Crew, Done, Job};
pub(crate) use self::select::Bars;
use crate::Result;
use crate::align::links::Shortlist;
use crate::align::{Pairing, Passage, Setting, joins, pairings, pronouns};
use crate::encoder::Reading;
use crate::text::{Sentence, admit};
use crate::verifier::Finding;

/// The share of a typical run that goes on reading sentences.
const READING_SHARE: f32 = 0.2;

/// The most sentences, pronouns and pairings in one job.
const SENTENCES_A_JOB: usize = 16;
const PRONOUNS_A_JOB: usize = 256;
const PAIRINGS_A_JOB: usize = 8;

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Progress {
    /// From 0 to 1.
    pub fraction: f32,
    /// What has been found so far. It lists nothing as unmatched.
    pub partial: Option<Comparison>,
}

type PairingKey = ([String; 2], [Setting; 2], Option<i8>);

fn key(pairing: &Pairing) -> PairingKey {
    (pairing.readings.each_ref().map(|reading| reading.text.clone()), pairing.settings.clone(), pairing.link)
}

/// Compares texts with one model. It remembers the sentences and pairs of its last comparison, so that after an edit
/// only what changed is computed again.
#[derive(Default)]
pub struct Comparer {
    readings: HashMap<String, Arc<Reading>>,
    findings: HashMap<PairingKey, Arc<Finding>>,
}

/// Jobs small enough to keep the whole crew busy to the end.
fn share_out<'a, T>(items: &'a [T], crew: &impl Crew, most: usize) -> std::slice::Chunks<'a, T> {
    items.chunks(items.len().div_ceil(4 * crew.size()).clamp(most / 4, most))
}

impl Comparer {
    /// Finds what `a` and `b` share and dispute. Dropping the future cancels the work.
    pub async fn compare(
        &mut self,
        crew: &impl Crew,
        a: &str,
        b: &str,
        strictness: Strictness,
        mut report: impl FnMut(Progress),
    ) -> Result<Comparison> {
        admit(a, 'A')?;
        admit(b, 'B')?;
        // The work is always done in one order, so swapping the texts cannot change what is found.
        let order = |text| str::chars(text).filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase);
        let swapped = order(a).cmp(order(b)).then(a.cmp(b)).is_gt();
        let sources = if swapped { [b, a] } else { [a, b] };

        let split = async |text: &str| Ok(ask!(crew, Job::Split(text.into()), Done::Sentences));
        let sentences = futures::try_join!(split(sources[0]), split(sources[1]))?.into();
        let written = self
            .read(crew, sentences, |done| report(Progress { fraction: READING_SHARE * done, partial: None }))
            .await?;
        let resolved = futures::try_join!(resolve(crew, &written[0]), resolve(crew, &written[1]))?.into();
        let mut texts = self.read(crew, resolved, |_| ()).await?;

        let shortlist = Shortlist::new([&texts[0], &texts[1]]);
        let mut links = shortlist.choose(&ask!(crew, Job::ScoreLinks(shortlist.clues.clone()), Done::Logits));
        let joined = self.read(crew, joins([&texts[0], &texts[1]], &mut links), |_| ()).await?;
        texts.iter_mut().zip(joined).for_each(|(text, joined)| text.extend(joined));
        let aligned = Aligned {
            sources,
            texts: [&texts[0], &texts[1]],
            shortlist: &shortlist,
            links: &links,
            strictness,
            swapped,
        };
        let pairings = pairings(aligned.texts, &links);
        let mut shown = 0.0;
        let findings = self.examine(crew, &pairings, |done, findings| {
            // Assembling takes time in proportion to the texts, so it is done only a few dozen times.
            let partial = (done > 1.1 * shown).then(|| aligned.partial(findings));
            shown = if partial.is_some() { done } else { shown };
            report(Progress { fraction: READING_SHARE + (1.0 - READING_SHARE) * done, partial });
        });
        let findings = findings.await?;

        let used = written.iter().chain(&texts).flatten();
        self.readings = used.map(|passage| (passage.sentence.text.clone(), passage.reading.clone())).collect();
        Ok(aligned.complete(&findings))
    }

    async fn read(
        &mut self,
        crew: &impl Crew,
        sides: [Vec<Sentence>; 2],
        mut report: impl FnMut(f32),
    ) -> Result<[Vec<Passage>; 2]> {
        let mut seen = HashSet::new();
        let texts = sides.iter().flatten().map(|sentence| &sentence.text);
        let new: Vec<_> =
            texts.filter(|text| !self.readings.contains_key(*text) && seen.insert(*text)).cloned().collect();
        let jobs = share_out(&new, crew, SENTENCES_A_JOB)
            .map(async |texts| Ok(ask!(crew, Job::Read(texts.into()), Done::Readings)));
        let (mut jobs, mut done) = (stream::iter(jobs).buffer_unordered(crew.size()), 0);
        while let Some(readings) = jobs.try_next().await? {
            done += readings.len();
            self.readings.extend(readings.into_iter().map(|reading| (reading.text.clone(), reading)));
            report(done as f32 / new.len() as f32);
        }
        let passage = |sentence: Sentence| Passage { reading: self.readings[&sentence.text].clone(), sentence };
        Ok(sides.map(|side| side.into_iter().map(passage).collect()))
    }

    /// A finding for each pairing. `report` gets the share that is done, and the findings so far.
    async fn examine(
        &mut self,
        crew: &impl Crew,
        pairings: &[Pairing],
        mut report: impl FnMut(f32, &[Option<Arc<Finding>>]),
    ) -> Result<Vec<Option<Arc<Finding>>>> {
        let mut findings: Vec<_> = pairings.iter().map(|pairing| self.findings.get(&key(pairing)).cloned()).collect();
        let new: Vec<_> = (0..pairings.len()).filter(|&index| findings[index].is_none()).collect();
        let jobs = share_out(&new, crew, PAIRINGS_A_JOB).map(async |indices| {
            let job = Job::Examine(indices.iter().map(|&index| pairings[index].clone()).collect());
            Ok((indices, ask!(crew, job, Done::Findings)))
        });
        let (mut jobs, mut done) = (stream::iter(jobs).buffer_unordered(crew.size()), 0);
        while let Some((indices, found)) = jobs.try_next().await? {
            for (&index, finding) in indices.iter().zip(found.into_iter().map(Arc::new)) {
                self.findings.insert(key(&pairings[index]), finding.clone());
                findings[index] = Some(finding);
            }
            done += indices.len();
            report(done as f32 / new.len() as f32, &findings);
        }
        self.findings = pairings.iter().map(key).zip(findings.iter().flatten().cloned()).collect();
        Ok(findings)
    }
}

/// A text's sentences with their pronouns replaced.
async fn resolve(crew: &impl Crew, text: &[Passage]) -> Result<Vec<Sentence>> {
    let (questions, mut logits) = (pronouns::questions(text), Vec::new());
    for some in questions.chunks(PRONOUNS_A_JOB) {
        logits.extend(ask!(crew, Job::ScorePronouns(pronouns::clues(some)), Done::Logits));
    }
    Ok(pronouns::resolve(text, &questions, &logits))
}
