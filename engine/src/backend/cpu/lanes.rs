//! Float arithmetic shaped so that the compiler vectorises it, with one result at every vector width.

use std::array::from_fn;

pub const LANES: usize = 16;

/// Adding this rounds a small float to an integer, which then sits in the low bits.
pub const ROUND: f32 = 12_582_912.0;

#[inline(always)]
fn fold(values: &[f32], start: f32, map: impl Fn(f32) -> f32, join: impl Fn(f32, f32) -> f32) -> f32 {
    let (chunks, rest) = values.as_chunks::<LANES>();
    let mut lanes = [start; LANES];
    for chunk in chunks {
        for (lane, &value) in lanes.iter_mut().zip(chunk) {
            *lane = join(*lane, map(value));
        }
    }
    let quarter: [f32; 4] =
        from_fn(|lane| join(join(lanes[lane], lanes[lane + 4]), join(lanes[lane + 8], lanes[lane + 12])));
    rest.iter().fold(quarter.into_iter().fold(start, &join), |total, &value| join(total, map(value)))
}

#[inline(always)]
pub fn apply(values: &mut [f32], map: impl Fn(f32) -> f32) {
    for value in values {
        *value = map(*value);
    }
}

#[inline(always)]
pub fn sum(values: &[f32], map: impl Fn(f32) -> f32) -> f32 {
    fold(values, 0.0, map, |x, y| x + y)
}

// A comparison is one instruction; `f32::max` must also handle NaN.
#[inline(always)]
fn larger(x: f32, y: f32) -> f32 {
    if x < y { y } else { x }
}

#[inline(always)]
fn smaller(x: f32, y: f32) -> f32 {
    if y < x { y } else { x }
}

#[inline(always)]
pub fn max(values: &[f32]) -> f32 {
    fold(values, f32::MIN, |value| value, larger)
}

#[inline(always)]
pub fn min(values: &[f32]) -> f32 {
    fold(values, f32::MAX, |value| value, smaller)
}

/// `eˣ` to about one part in 100,000, saturating well inside the range of `f32`.
#[inline(always)]
pub fn exp(x: f32) -> f32 {
    let power = smaller(larger(x * std::f32::consts::LOG2_E, -60.0), 60.0);
    let rounded = power + ROUND;
    let rest = power - (rounded - ROUND);
    let fraction = 1.0 + rest * (0.693_121 + rest * (0.240_223_5 + rest * (0.055_922 + rest * 0.009_666_4)));
    f32::from_bits(fraction.to_bits().wrapping_add(rounded.to_bits() << 23))
}

#[inline(always)]
pub fn gelu(x: f32) -> f32 {
    x / (1.0 + exp(x * (-1.597_6 - 0.070_566 * x * x)))
}

#[inline(always)]
pub fn tanh(x: f32) -> f32 {
    1.0 - 2.0 / (1.0 + exp(2.0 * x))
}

/// The softmax of the first `len` values. Those after them, which pad the last lanes, end as nearly zero.
#[inline(always)]
pub fn softmax(lanes: &mut [[f32; LANES]], len: usize) {
    let values = lanes.as_flattened_mut();
    values[len..].fill(f32::MIN);
    let most = max(values);
    apply(values, |value| exp(value - most));
    let scale = 1.0 / sum(values, |value| value);
    apply(values, |value| value * scale);
}
