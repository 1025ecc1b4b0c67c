//! Trains the parser on a treebank.

use anyhow::Result;
use overlap_engine::backend::Backend;
use overlap_engine::backend::candle::Candle;
use overlap_engine::encoder::parser::{Parser, layout};
use overlap_engine::train::Variables;
use overlap_engine::train::loss::{Pick, choices};
use overlap_engine::weights::Writer;

use crate::train::features::Features;
use crate::train::fit::{Example, Recipe};
use crate::train::session::Session;
use crate::train::treebank::Tree;

const RECIPE: Recipe = Recipe { epochs: 10, batch: 48, rate: 2e-3, decay: 0.05 };

struct Lesson<'a> {
    tree: &'a Tree,
    features: Features,
    held_out: bool,
}

impl Example for Lesson<'_> {
    fn length(&self) -> usize {
        self.tree.nodes.len()
    }

    fn is_held_out(&self) -> bool {
        self.held_out
    }
}

pub fn train(session: &Session) -> Result<Option<Writer>> {
    let trees = &session.corpus.trees;
    if trees.is_empty() {
        return Ok(None);
    }
    let features = session.features.alone(&trees.iter().map(|tree| tree.text.as_str()).collect::<Vec<_>>())?;
    let lessons = trees.iter().zip(features).enumerate().map(|(index, (tree, features))| Lesson {
        tree,
        features,
        held_out: index % 40 == 39,
    });
    let lessons: Vec<_> = lessons.collect();
    let variables = Variables::new(session.seed);
    let parser = Parser::new(&variables)?;
    let inputs = |b: &Candle, batch: &[&Lesson]| -> Result<_> {
        let texts: Vec<_> = batch.iter().map(|lesson| &lesson.tree.text).collect();
        Ok((b.upload(Features::stack(batch.iter().map(|lesson| &lesson.features)))?, layout(&texts)))
    };
    let heads = session.fit("parser", RECIPE, &variables, &lessons, |b, batch| {
        let (features, layout) = inputs(b, batch)?;
        let scores = parser.forward(b, &features, &layout)?;
        let (mut rows, mut head_rows, mut gold) = (Vec::new(), vec![0; layout.packing.rows()], Vec::new());
        for (lesson, sentence) in batch.iter().zip(&layout.packing.sequences) {
            for (row, node) in sentence.clone().skip(1).zip(&lesson.tree.nodes) {
                let head = node.head.map_or(0, |head| head + 1);
                rows.push(row);
                head_rows[row] = (sentence.start + head) as u32;
                gold.push((node, head, sentence.len()));
            }
        }
        let relations = b.add(&scores.as_dependent, &b.gather(&scores.as_head, &head_rows)?)?;
        let heads = choices(&scores.heads, &rows, |at, column| {
            if column < gold[at].2 { Pick::right_if(column == gold[at].1) } else { Pick::Barred }
        })?;
        let tags = choices(&scores.tags, &rows, |at, column| Pick::right_if(column == gold[at].0.tag as usize))?;
        let relations =
            choices(&relations, &rows, |at, column| Pick::right_if(column == gold[at].0.relation as usize))?;
        Ok(((heads + tags)? + relations)?)
    })?;

    let (mut attached, mut words) = (0, 0);
    for batch in lessons.iter().filter(|lesson| lesson.held_out).collect::<Vec<_>>().chunks(RECIPE.batch) {
        let (features, layout) = inputs(&Candle::default(), batch)?;
        let found = pollster::block_on(parser.parse(&Candle::default(), &features, &layout))?.concat();
        attached += batch
            .iter()
            .flat_map(|lesson| &lesson.tree.nodes)
            .zip(&found)
            .filter(|(gold, found)| gold.head == found.head)
            .count();
        words += found.len();
    }
    eprintln!("parser: {attached} of {words} held-out words have the right head");
    Ok(Some(heads))
}
