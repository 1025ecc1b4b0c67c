//! Flattens the word vectors of two sentences onto their first two principal axes.

use crate::encoder::{MEANING, Reading};
use crate::matrix::argmax;

const ROUNDS: usize = 100;

pub struct Map {
    pub points: [Vec<[f32; 2]>; 2],
    /// The share of the variance along each axis.
    pub spread: [f32; 2],
}

fn dot(x: &[f32], y: &[f32]) -> f32 {
    x.iter().zip(y).map(|(x, y)| x * y).sum()
}

fn add(to: &mut [f32], times: f32, vector: &[f32]) {
    to.iter_mut().zip(vector).for_each(|(to, value)| *to += times * value);
}

/// Finds the axis of most variance by power iteration, takes it out of the vectors, and gives their places along it.
fn take_axis(vectors: &mut [Vec<f32>]) -> Vec<f32> {
    let mut axis = vectors[argmax(&vectors.iter().map(|vector| dot(vector, vector)).collect::<Vec<_>>())].clone();
    for _ in 0..ROUNDS {
        let mut next = vec![0.0; MEANING];
        vectors.iter().for_each(|vector| add(&mut next, dot(vector, &axis), vector));
        let length = dot(&next, &next).sqrt().max(f32::EPSILON);
        axis = next.into_iter().map(|value| value / length).collect();
    }
    let places: Vec<_> = vectors.iter().map(|vector| dot(vector, &axis)).collect();
    vectors.iter_mut().zip(&places).for_each(|(vector, place)| add(vector, -place, &axis));
    places
}

impl Map {
    pub fn new(readings: [&Reading; 2]) -> Self {
        let words = readings.iter().flat_map(|reading| &reading.words);
        let mut vectors: Vec<Vec<f32>> =
            words.map(|word| word.meaning.iter().map(|&value| f32::from(value) / 127.0).collect()).collect();
        let mut mean = vec![0.0; MEANING];
        vectors.iter().for_each(|vector| add(&mut mean, 1.0 / vectors.len() as f32, vector));
        vectors.iter_mut().for_each(|vector| add(vector, -1.0, &mean));
        let total = vectors.iter().map(|vector| dot(vector, vector)).sum::<f32>().max(f32::EPSILON);

        let (across, up) = (take_axis(&mut vectors), take_axis(&mut vectors));
        let mut first: Vec<_> = across.iter().zip(&up).map(|(&x, &y)| [x, y]).collect();
        let second = first.split_off(readings[0].words.len());
        Self { points: [first, second], spread: [across, up].map(|places| dot(&places, &places) / total) }
    }
}
