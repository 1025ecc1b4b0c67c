//! The weight format.

use overlap_engine::Matrix;
use overlap_engine::weights::{Precision, Weights, Writer};
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};

fn sample() -> Vec<u8> {
    let mut writer = Writer::default();
    writer.vector("bias", &[1.5, -2.0]);
    writer.bytes("note", b"hello");
    writer.matrix("weight", &Matrix::new(2, vec![1.0, -1.0, 0.5, 4.0]), Precision::SevenBit);
    writer.finish()
}

#[test]
fn a_matrix_comes_back_to_within_its_precision() {
    let mut random = SmallRng::seed_from_u64(1);
    for (precision, error) in [(Precision::SevenBit, 0.005), (Precision::FourBit, 0.05)].repeat(20) {
        let (rows, cols) = (random.random_range(1..9), 2 * random.random_range(8..40));
        let matrix = Matrix::new(cols, (0..rows * cols).map(|_| random.random_range(-1.0..1.0)).collect());
        let mut writer = Writer::default();
        writer.matrix("m", &matrix, precision);
        let bytes = writer.finish();
        let restored = Weights::parse(&bytes).unwrap().matrix("m", rows, cols).unwrap().restore(0..rows);
        let mean =
            matrix.data.iter().zip(&restored.data).map(|(x, y)| (x - y).abs()).sum::<f32>() / (rows * cols) as f32;
        assert!(mean < error, "{precision:?}: {mean}");
    }
}

#[test]
fn a_stored_file_of_version_one_opens_whole() {
    let weights = Weights::parse(include_bytes!("weights-1.safetensors")).unwrap();
    assert_eq!((weights.vector("bias", 2).unwrap(), weights.bytes("note").unwrap()), (vec![1.5, -2.0], &b"hello"[..]));
    assert_eq!(weights.matrix("weight", 2, 2).unwrap().restore([0]).data, [1.0, -1.0]);
}

#[test]
fn damage_anywhere_is_noticed() {
    let bytes = sample();
    for at in 0..bytes.len() {
        let mut damaged = bytes.clone();
        damaged[at] ^= 0x10;
        assert!(Weights::parse(&damaged).is_err() && Weights::parse(&bytes[..at]).is_err(), "byte {at}");
    }
}

#[test]
fn a_later_version_or_a_wrong_shape_is_named() {
    let mut bytes = sample();
    let error = Weights::parse(&bytes).unwrap().vector("bias", 3).unwrap_err();
    assert!(error.to_string().contains("`bias` has shape [2], not [3]"), "{error}");
    let at = bytes.windows(10).position(|window| window == b"version\\\":").unwrap();
    bytes[at + 10] = b'9';
    assert!(Weights::parse(&bytes).err().unwrap().to_string().contains("has format 9"));
}
