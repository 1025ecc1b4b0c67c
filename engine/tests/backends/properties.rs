//! What every device must do.

use overlap_engine::backend::{Activation, DISTANCES, Device, Packing};
use overlap_engine::weights::Precision;
use overlap_engine::{Matrix, Result};

use crate::plain;
use crate::random::cases;

const ACTIVATIONS: [Activation; 4] = [Activation::None, Activation::Relu, Activation::Gelu, Activation::Tanh];

pub fn fetch<D: Device>(d: &D, tensor: Result<D::Tensor>) -> Matrix {
    pollster::block_on(d.download(&tensor.unwrap())).unwrap()
}

pub fn send<D: Device>(d: &D, matrix: &Matrix) -> D::Tensor {
    d.upload(matrix.clone()).unwrap()
}

#[track_caller]
fn assert_close(found: &[f32], expected: &[f32], tolerance: f32) {
    assert_eq!(found.len(), expected.len());
    for (at, (found, expected)) in found.iter().zip(expected).enumerate() {
        assert!((found - expected).abs() <= tolerance, "value {at} is {found}, not {expected}");
    }
}

pub fn linear_layers_match_plain_arithmetic(d: &impl Device) {
    cases(40, |random| {
        let (rows, inputs, outputs) = (random.size(1..=300), random.size(1..=400), random.size(1..=450));
        let (weight, bias) = (random.weights(outputs, inputs, Precision::SevenBit), random.values(outputs, 1.0));
        let (x, restored) = (random.matrix_on_a_grid(rows, inputs), weight.restore(0..outputs));
        let layer = d.load_linear(weight, bias.clone()).unwrap();
        for activation in ACTIVATIONS {
            let found = fetch(d, d.linear(&send(d, &x), &layer, activation));
            assert_eq!(found.cols, outputs);
            assert_close(&found.data, &plain::linear(&x, &restored, &bias, activation).data, 5e-4);
        }
    });
}

pub fn linear_layers_lose_no_more_than_eight_bit_rounding(d: &impl Device) {
    cases(4, |random| {
        let (weight, x) = (random.weights(20, 3072, Precision::SevenBit), random.matrix(7, 3072, 1.0));
        let expected = plain::linear(&x, &weight.restore(0..20), &[0.0; 20], Activation::None);
        let layer = d.load_linear(weight, vec![0.0; 20]).unwrap();
        // Rounding to steps of 1/127 leaves an error whose standard deviation is 0.0026 here.
        assert_close(&fetch(d, d.linear(&send(d, &x), &layer, Activation::None)).data, &expected.data, 0.012);
    });
}

pub fn attention_matches_plain_arithmetic(d: &impl Device) {
    cases(30, |random| {
        let (packing, heads, size) = (random.packing(), random.size(1..=4), 16 * random.size(1..=6));
        // The widest reach gives scores whose exponentials overflow unless the largest is taken off.
        let reach = [0.5, 3.0, 12.0][random.size(0..=2)];
        let qkv = random.matrix(packing.rows(), 3 * heads * size, reach);
        let found = fetch(d, d.attention(&send(d, &qkv), &packing, heads));
        assert_close(&found.data, &plain::attention(&qkv, &packing, heads).data, 1e-4 * reach);
    });
}

pub fn pointing_matches_plain_arithmetic(d: &impl Device) {
    cases(30, |random| {
        let (packing, width) = (random.packing(), random.size(1..=100));
        let x = random.matrix(packing.rows(), 2 * width + DISTANCES, 2.0);
        let found = fetch(d, d.point(&send(d, &x), &packing));
        assert_eq!((found.len(), found.cols), (packing.rows(), packing.longest()));
        for (found, expected) in found.rows().zip(plain::point(&x, &packing)) {
            assert_close(&found[..expected.len()], &expected, 1e-4);
        }
    });
}

pub fn sums_and_norms_match_plain_arithmetic(d: &impl Device) {
    cases(30, |random| {
        let (rows, cols) = (random.size(1..=50), random.size(1..=800));
        let (x, y) = (random.matrix(rows, cols, 3.0), random.matrix(rows, cols, 1.0));
        let (gain, bias, sum) = (random.values(cols, 2.0), random.values(cols, 1.0), plain::add(&x, &y));
        let (x, y, norm) = (send(d, &x), send(d, &y), d.load_norm(gain.clone(), bias.clone()).unwrap());
        assert_eq!(fetch(d, d.add(&x, &y)), sum);
        assert_close(&fetch(d, d.add_norm(&x, &y, &norm)).data, &plain::norm(&sum, &gain, &bias).data, 1e-4);
    });
}

pub fn lookups_restore_the_stored_weights(d: &impl Device) {
    cases(20, |random| {
        for precision in [Precision::FourBit, Precision::SevenBit] {
            let (rows, cols, count) = (random.size(1..=60), 2 * random.size(1..=70), random.size(1..=90));
            let (table, ids) = (random.weights(rows, cols, precision), random.indices(count, rows));
            let expected = table.restore(ids.iter().map(|&id| id as usize));
            assert_eq!(fetch(d, d.lookup(&d.load_table(table).unwrap(), &ids)), expected);
        }
    });
}

pub fn gathering_and_joining_move_values_unchanged(d: &impl Device) {
    cases(20, |random| {
        let (rows, count) = (random.size(1..=40), random.size(0..=60));
        let widths: Vec<_> = (0..random.size(1..=5)).map(|_| random.size(1..=90)).collect();
        let parts: Vec<_> = widths.iter().map(|&cols| random.matrix(rows, cols, 1.0)).collect();
        let picked = random.indices(count, rows);
        let joined = d.concat(&parts.iter().map(|part| send(d, part)).collect::<Vec<_>>()).unwrap();
        let pieces = picked.iter().flat_map(|&row| parts.iter().map(move |part| part.row(row as usize)));
        assert_eq!(fetch(d, d.gather(&joined, &picked)), Matrix::from_rows(widths.iter().sum(), pieces));
    });
}

pub fn a_sequence_gives_the_same_bits_in_any_batch(d: &impl Device) {
    cases(10, |random| {
        let layer = d.load_linear(random.weights(96, 32, Precision::SevenBit), random.values(96, 1.0)).unwrap();
        let norm = d.load_norm(random.values(32, 1.0), random.values(32, 1.0)).unwrap();
        let run = |x: &Matrix, packing: &Packing| {
            let x = send(d, x);
            let attended = d.attention(&d.linear(&x, &layer, Activation::Gelu).unwrap(), packing, 2).unwrap();
            fetch(d, d.add_norm(&x, &attended, &norm))
        };
        let packing = random.packing();
        let x = random.matrix(packing.rows(), 32, 2.0);
        let together = run(&x, &packing);
        for rows in packing.sequences {
            assert_eq!(run(&x.slice(rows.clone()), &Packing::new([rows.len()])), together.slice(rows));
        }
    });
}
