//! The figures of an evaluation, as percentages. Which ones apply depends on the fields of the first case.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Value, json};

use super::rouge::rouge;

#[derive(Deserialize)]
pub struct Case {
    pub id: Value,
    pub a: String,
    pub b: String,
    #[serde(default)]
    kind: String,
    /// Empty when nothing is shared.
    references: Option<Vec<String>>,
    /// The summary must hold a phrase of each group, and none of `must_not`.
    must: Option<Vec<Vec<String>>>,
    #[serde(default)]
    must_not: Vec<String>,
    conflict: Option<bool>,
    /// The disputed phrase of each side.
    disputes: Option<Vec<[String; 2]>>,
}

#[derive(Deserialize)]
pub struct Output {
    summary: String,
    #[serde(default)]
    conflicts: Vec<Listed>,
}

#[derive(Deserialize)]
struct Listed {
    a: Quoted,
    b: Quoted,
}

#[derive(Deserialize)]
struct Quoted {
    text: String,
}

type Rows<'a> = [(&'a Case, &'a Output)];

fn percent(values: impl IntoIterator<Item = impl Into<f64>>) -> f64 {
    let (total, count) =
        values.into_iter().fold((0.0, 0.0), |(total, count), value| (total + value.into(), count + 1.0_f64));
    (1_000.0 * total / count.max(1.0)).round_ties_even() / 10.0
}

/// Whether `phrase` occurs in `text` as whole words, in any case.
fn holds(text: &str, phrase: &str) -> bool {
    let (text, phrase, in_word) =
        (text.to_lowercase(), phrase.to_lowercase(), |c: char| c.is_alphanumeric() || c == '_');
    let whole = |at: usize| {
        text[at..]
            .strip_prefix(&phrase)
            .is_some_and(|rest| !rest.starts_with(in_word) && !text[..at].ends_with(in_word))
    };
    text.char_indices().any(|(at, _)| whole(at))
}

impl Case {
    fn references(&self) -> &[String] {
        self.references.as_deref().unwrap_or_default()
    }
}

fn overlap(rows: &Rows) -> Value {
    let (unshared, shared): (Vec<_>, Vec<_>) = rows.iter().copied().partition(|(case, _)| case.references().is_empty());
    let scores: Vec<_> = shared.iter().map(|(case, output)| rouge(case.references(), &output.summary)).collect();
    let [rouge1, rouge2, rouge_l] = [0, 1, 2].map(|measure| percent(scores.iter().map(|scores| scores[measure])));
    let silent = |rows: &Rows| percent(rows.iter().map(|(_, output)| output.summary.is_empty()));
    let mut figures = json!({ "rouge1": rouge1, "rouge2": rouge2, "rougeL": rouge_l, "missed": silent(&shared) });
    if !unshared.is_empty() {
        figures["abstained"] = silent(&unshared).into();
    }
    figures
}

fn faithfulness(rows: &Rows) -> Value {
    let (mut found, mut leaks, mut right) = (Vec::new(), Vec::new(), BTreeMap::<_, Vec<_>>::new());
    for (case, Output { summary, .. }) in rows {
        let any = |phrases: &Vec<String>| phrases.iter().any(|phrase| holds(summary, phrase));
        let groups: Vec<_> = case.must.iter().flatten().map(any).collect();
        let leak = !summary.is_empty() && (case.references().is_empty() || any(&case.must_not));
        right.entry(&case.kind).or_default().push(!groups.contains(&false) && !leak);
        found.extend(groups);
        leaks.push(leak);
    }
    let by_kind: BTreeMap<_, _> = right.iter().map(|(kind, right)| (kind, percent(right.iter().copied()))).collect();
    json!({ "right": percent(right.values().flatten().copied()), "leak": percent(leaks), "recall": percent(found), "right_by_kind": by_kind })
}

fn flagged_conflicts(rows: &Rows) -> Value {
    let marks = || rows.iter().map(|(case, output)| (case.conflict == Some(true), !output.conflicts.is_empty()));
    json!({
        "conflict_precision": percent(marks().filter_map(|(real, flagged)| flagged.then_some(real))),
        "conflict_recall": percent(marks().filter_map(|(real, flagged)| real.then_some(flagged))),
    })
}

fn located_conflicts(rows: &Rows) -> Value {
    let fits = |listed: &Listed, phrases: &[String; 2]| {
        [&listed.a, &listed.b]
            .iter()
            .zip(phrases)
            .all(|(side, phrase)| side.text.to_lowercase().contains(&phrase.to_lowercase()))
    };
    let (mut real, mut found) = (Vec::new(), Vec::new());
    for (case, Output { conflicts, .. }) in rows {
        let disputes = || case.disputes.iter().flatten();
        real.extend(conflicts.iter().map(|listed| disputes().any(|dispute| fits(listed, dispute))));
        found.extend(disputes().map(|dispute| conflicts.iter().any(|listed| fits(listed, dispute))));
    }
    json!({ "conflict_precision": percent(real), "conflict_recall": percent(found) })
}

/// `outputs` has one for each of the cases, of which there is at least one.
pub fn score(cases: &[Case], outputs: &[Output]) -> Value {
    let (rows, first): (Vec<_>, _) = (cases.iter().zip(outputs).collect(), &cases[0]);
    let parts = [
        Some(json!({ "cases": cases.len() })),
        first.references.as_ref().map(|_| overlap(&rows)),
        first.must.as_ref().map(|_| faithfulness(&rows)),
        first.conflict.map(|_| flagged_conflicts(&rows)),
        first.disputes.as_ref().map(|_| located_conflicts(&rows)),
    ];
    parts.iter().flatten().filter_map(Value::as_object).flatten().map(|(name, figure)| (name, figure.clone())).collect()
}
