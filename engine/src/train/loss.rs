//! Losses over chosen cells and rows of a batch. Each is a sum, so that callers choose the weights.

use candle_core::{D, Tensor};

use crate::Result;
use crate::backend::candle::{IMPOSSIBLE, indices};

/// A cell of a matrix of logits that should say yes or no.
#[derive(Clone, Copy)]
pub struct Answer {
    pub row: usize,
    pub column: usize,
    pub yes: bool,
    pub weight: f32,
}

/// Weighted binary cross-entropy.
pub fn answers(logits: &Tensor, answers: &[Answer]) -> Result<Tensor> {
    let cols = logits.dim(1)?;
    let (mut signs, mut weights) = (vec![0.0_f32; logits.elem_count()], vec![0.0_f32; logits.elem_count()]);
    for answer in answers {
        signs[answer.row * cols + answer.column] = if answer.yes { -1.0 } else { 1.0 };
        weights[answer.row * cols + answer.column] = answer.weight;
    }
    let tensor = |values| Tensor::from_vec(values, logits.shape(), logits.device());
    let wrongness = (logits * tensor(signs)?)?;
    let softplus = (wrongness.relu()? + (wrongness.abs()?.neg()?.exp()? + 1.0)?.log()?)?;
    Ok((softplus * tensor(weights)?)?.sum_all()?)
}

/// What a column is to a choice among columns.
#[derive(Clone, Copy, Eq, PartialEq)]
pub enum Pick {
    Right,
    Wrong,
    /// Not on offer.
    Barred,
}

impl Pick {
    pub fn right_if(right: bool) -> Self {
        if right { Self::Right } else { Self::Wrong }
    }
}

/// Cross-entropy of choosing a right column in each of `rows`. `pick` takes a place in `rows` and a column.
pub fn choices(logits: &Tensor, rows: &[usize], pick: impl Fn(usize, usize) -> Pick) -> Result<Tensor> {
    if rows.is_empty() {
        // Multiplying by a plain 0.0 would cut the variables out of the graph.
        return Ok((logits * logits.zeros_like()?)?.sum_all()?);
    }
    let chosen = logits.contiguous()?.index_select(&indices(rows.iter().copied())?, 0)?;
    let cols = chosen.dim(1)?;
    let picks: Vec<_> = (0..rows.len() * cols).map(|cell| pick(cell / cols, cell % cols)).collect();
    let log_total = |counts: fn(Pick) -> bool| {
        let mask = picks.iter().map(|&pick| if counts(pick) { 0.0 } else { IMPOSSIBLE }).collect();
        let masked = (&chosen + Tensor::from_vec(mask, chosen.shape(), chosen.device())?)?;
        let most = masked.detach().max_keepdim(D::Minus1)?;
        masked.broadcast_sub(&most)?.exp()?.sum_keepdim(D::Minus1)?.log()? + most
    };
    Ok((log_total(|pick| pick != Pick::Barred)? - log_total(|pick| pick == Pick::Right)?)?.sum_all()?)
}
