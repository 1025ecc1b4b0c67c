//! The command line, as a user meets it.

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{overlap, text};

const A: &str = "A fire destroyed the old grain mill on Tuesday night. The owner has closed the shop for 14 days.";
const B: &str =
    "Despite forty firefighters, a fire destroyed the old grain mill. The owner has closed the shop for 23 days.";

fn folder(files: &[(&str, &[u8])]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, bytes)| std::fs::write(folder.path().join(name), bytes).unwrap());
    folder
}

#[test]
fn json_has_the_summary_and_the_conflicts() {
    let folder = folder(&[("a.txt", A.as_bytes()), ("b.md", B.as_bytes())]);
    let result: Value =
        serde_json::from_slice(&overlap(folder.path(), &["summarize", "a.txt", "b.md", "--json"]).stdout).unwrap();
    assert!(result["summary"].as_str().unwrap().starts_with("A fire destroyed the old grain mill."), "{result}");
    let disputed = &result["conflicts"][0]["a"];
    assert_eq!(disputed["text"], "The owner has closed the shop for 14 days.");
    assert_eq!((&disputed["start"], &disputed["end"]), (&json!(54), &json!(A.len())));
    for format in ["text", "markdown", "html", "saved"] {
        let output = overlap(folder.path(), &["summarize", "a.txt", "b.md", "--format", format]);
        assert!(text(&output.stdout).contains("A fire destroyed the old grain mill"), "{format}");
    }
}

#[test]
fn a_bad_line_is_named_and_loses_no_other_result() {
    let good = |id| json!({ "id": id, "a": A, "b": B }).to_string();
    let lines = [
        b"\xef\xbb\xbf",
        good("first").as_bytes(),
        b"\r\n{oops\n\n{\"id\": 7, \"a\": \"x\"}\n\xff\n",
        good("last").as_bytes(),
    ]
    .concat();
    let output = overlap(folder(&[("pairs.jsonl", &lines)]).path(), &["summarize", "--pairs", "pairs.jsonl"]);
    let rows: Vec<Value> = text(&output.stdout).lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(rows.iter().map(|row| row["id"].clone()).collect::<Value>(), json!(["first", null, 7, null, "last"]));
    assert!(rows[0]["summary"].as_str().unwrap().contains("mill") && rows[0]["summary"] == rows[4]["summary"]);
    assert!(["line 2:", "line 4:", "line 5:"].iter().all(|line| text(&output.stderr).contains(line)));
    assert_eq!(output.status.code(), Some(1));
}

#[test]
fn mistakes_get_a_message_that_names_the_cause() {
    let french =
        "Un incendie a détruit le vieux moulin mardi soir, selon les pompiers de la ville qui sont restés sur place.";
    let folder =
        folder(&[("a.txt", A.as_bytes()), ("fr.txt", french.as_bytes()), ("default.safetensors", b"<!doctype html>")]);
    let cases = [
        ("summarize a.txt missing.txt", 1, "cannot read missing.txt"),
        ("summarize a.txt fr.txt", 1, "Text B seems to be in French"),
        ("summarize a.txt a.txt --model nonesuch", 1, "the model `nonesuch`"),
        ("summarize a.txt a.txt --model .", 1, "damaged or is not a weight file"),
        ("summarize - -", 1, "only one"),
        ("summarize a.txt", 2, "2 values required"),
        ("summarize a.txt a.txt --pairs a.txt", 2, "cannot be used with"),
        ("train --data nowhere", 1, "nowhere has no pairs/"),
        ("eval a.txt", 1, "a.txt, line 1"),
    ];
    for (arguments, code, message) in cases {
        let output = overlap(folder.path(), &arguments.split(' ').collect::<Vec<_>>());
        assert!(text(&output.stderr).contains(message), "{arguments}: {}", text(&output.stderr));
        assert_eq!((output.status.code(), text(&output.stdout)), (Some(code), ""), "{arguments}");
    }
}

#[test]
fn a_backbone_folder_with_the_wrong_file_is_refused() {
    let folder = folder(&[("model.safetensors", b"not the model")]);
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_overlap"));
    let output = command
        .current_dir(folder.path())
        .env("OVERLAP_CACHE", "cache")
        .args(["export", "out", "--backbone", "."])
        .output()
        .unwrap();
    assert!(!output.status.success() && text(&output.stderr).contains("SHA-256"), "{}", text(&output.stderr));
}

/// The expected figures are those of Google's `rouge-score` package.
#[test]
fn eval_gives_the_reference_figures() {
    let cases = [
        json!({"id": 1, "kind": "x", "a": "", "b": "", "references": ["The ponies were running home.", "Horses ran."], "must": [["pony"], ["run"]], "must_not": ["home"], "conflict": true}),
        json!({"id": 2, "kind": "y", "a": "", "b": "", "references": [], "must": [], "must_not": [], "conflict": false}),
    ];
    let conflict = json!([{"a": {"text": ""}, "b": {"text": ""}}]);
    let outputs = [
        json!({"id": 2, "summary": "", "conflicts": conflict}),
        json!({"id": 1, "summary": "The pony runs homeward.", "conflicts": conflict}),
    ];
    let [cases, outputs] = [cases, outputs].map(|[first, second]| format!("{first}\n{second}\n"));
    let folder = folder(&[("cases", cases.as_bytes()), ("outputs", outputs.as_bytes())]);
    let figures: Value =
        serde_json::from_slice(&overlap(folder.path(), &["eval", "cases", "--outputs", "outputs"]).stdout).unwrap();
    let expected = json!({
        "cases": 2, "rouge1": 66.7, "rouge2": 28.6, "rougeL": 66.7, "missed": 0.0, "abstained": 100.0, "right": 50.0, "leak": 0.0,
        "recall": 50.0, "right_by_kind": {"x": 0.0, "y": 100.0}, "conflict_precision": 50.0, "conflict_recall": 100.0,
    });
    assert_eq!(figures, expected);
}

#[test]
fn the_gpu_finds_what_the_cpu_finds() {
    let folder = folder(&[("a.txt", b"The mill burned down on Tuesday."), ("b.txt", b"Sadly, the mill burned down.")]);
    let summary = |backend| {
        let output = overlap(folder.path(), &["summarize", "a.txt", "b.txt", "--json", "--backend", backend]);
        assert!(output.status.success(), "{}", text(&output.stderr));
        serde_json::from_slice::<Value>(&output.stdout).unwrap()["summary"].as_str().unwrap().to_owned()
    };
    let on_gpu = summary("gpu");
    assert!(on_gpu.contains("mill burned"), "{on_gpu}");
    assert_eq!(on_gpu, summary("cpu"));
}
