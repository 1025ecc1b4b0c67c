//! The trainer, on a few cases.

use std::path::Path;

use overlap_engine::backend::candle::Candle;
use overlap_engine::backend::{Activation, Backend, Source};
use overlap_engine::train::{AdamW, Variables};
use overlap_engine::{Matrix, Strictness};
use overlap_trainer::{model, summarize::pairs::compare};

use crate::{backbone_dir, overlap, text};

const TREES: &str = "# text = The mill burned down.
1\tThe\t_\tDET\t_\t_\t2\tdet\t_\t_
2\tmill\t_\tNOUN\t_\t_\t3\tnsubj\t_\t_
3\tburned\t_\tVERB\t_\tVerbForm=Fin\t0\troot\t_\t_
4\tdown\t_\tADP\t_\t_\t3\tcompound:prt\t_\t_
5\t.\t_\tPUNCT\t_\t_\t3\tpunct\t_\t_
";

/// Runs `overlap train`, and returns its log.
fn train(folder: &Path, arguments: &str) -> String {
    let arguments = format!("train --work work {arguments}");
    let output = overlap(folder, &arguments.split(' ').collect::<Vec<_>>());
    assert!(output.status.success(), "{}", text(&output.stderr));
    text(&output.stderr).into()
}

fn losses(log: &str, stage: &str) -> Vec<f32> {
    let lines = log.lines().filter(|line| line.starts_with(&format!("{stage}: epoch")));
    lines.map(|line| line.split("loss ").nth(1).unwrap().split([',', ' ']).next().unwrap().parse().unwrap()).collect()
}

fn weights(folder: &Path, name: &str) -> Vec<u8> {
    std::fs::read(folder.join(name).join(model::FILE)).unwrap()
}

/// The trainer stops if any variable's gradient is missing or always zero, so a run that ends has none such.
#[test]
fn every_variable_of_every_stage_gets_a_gradient_and_a_tiny_run_learns_saves_and_reloads() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    std::fs::create_dir_all(folder.join("data/trees")).unwrap();
    std::fs::write(folder.join("data/trees/train.conllu"), TREES).unwrap();
    // The parser goes last and apart: one sentence would spoil it for the other stages.
    let log = train(folder, "--limit 50 --epochs 5 --out tiny")
        + &train(folder, "--data data --stages parser --epochs 5 --out other");
    for stage in ["parser", "meaning", "pronouns", "links", "operator", "screen", "judge"] {
        let losses = losses(&log, stage);
        assert!(losses.len() == 5 && losses[4] < losses[0], "{stage}: {losses:?}");
    }
    assert_ne!(weights(folder, "tiny"), *model::heads(Path::new(model::DEFAULT)).unwrap());
    let tiny = model::load(&folder.join("tiny"), backbone_dir().as_deref()).unwrap();
    let result = compare(
        &tiny,
        "A fire destroyed the old mill on Tuesday.",
        "A fire destroyed the old mill.",
        Strictness::Generous,
    )
    .unwrap();
    assert!(result.coverage.b > 0.5, "{result:?}");
}

#[test]
fn one_seed_gives_one_model_and_a_second_run_resumes() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let run = |rest: &str| train(folder, &format!("--limit 20 --epochs 2 --stages meaning {rest}"));
    run("--out first");
    let log = run("--out resumed");
    assert!(log.contains("resuming after epoch 2") && losses(&log, "meaning").is_empty(), "{log}");
    std::fs::remove_dir_all(folder.join("work/checkpoints")).unwrap();
    run("--out again");
    run("--out reseeded --seed 2");
    assert!(
        weights(folder, "first") == weights(folder, "resumed") && weights(folder, "first") == weights(folder, "again")
    );
    assert!(weights(folder, "first") != weights(folder, "reseeded"));
}

/// Takes steps towards making a layer's output zero.
fn descend(layer: &<Candle as Backend>::Linear, optimiser: &mut AdamW, steps: usize) -> overlap_engine::Result<()> {
    let b = Candle::default();
    let x = b.upload(Matrix::new(2, vec![1.0, -2.0, 0.5, 3.0]))?;
    (0..steps).try_for_each(|_| optimiser.step(&b.linear(&x, layer, Activation::None)?.sqr()?.sum_all()?, 0.01))
}

#[test]
fn a_variable_without_a_gradient_stops_training() {
    let variables = Variables::new(1);
    let layer = variables.linear("used", 2, 2).unwrap();
    variables.linear("forgotten", 2, 2).unwrap();
    let error = descend(&layer, &mut AdamW::new(&variables, 0.1), 1).unwrap_err();
    assert!(error.to_string().contains("forgotten"), "{error}");
}

#[test]
fn the_optimiser_carries_on_exactly_from_a_checkpoint() {
    let start = |seed| {
        let variables = Variables::new(seed);
        (variables.linear("layer", 2, 2).unwrap(), AdamW::new(&variables, 0.1))
    };
    let ((layer, mut optimiser), (twin, mut resumed)) = (start(1), start(2));
    assert_eq!(optimiser.untouched(), ["layer.bias", "layer.weight"]);
    descend(&layer, &mut optimiser, 3).unwrap();
    resumed.resume(&optimiser.checkpoint().unwrap()).unwrap();
    descend(&layer, &mut optimiser, 3).unwrap();
    descend(&twin, &mut resumed, 3).unwrap();
    assert_eq!(layer.weight.to_vec2::<f32>().unwrap(), twin.weight.to_vec2::<f32>().unwrap());
    assert!(optimiser.untouched().is_empty());
}
