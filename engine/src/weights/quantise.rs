//! Matrices of small integers with one scale a row.

use crate::Matrix;

/// How finely a matrix is stored.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Precision {
    /// One code a byte. Seven bits is the most that WebAssembly's fastest dot product takes.
    SevenBit,
    /// Two codes a byte, low half first. For the token table, which is looked up and never multiplied.
    FourBit,
}

impl Precision {
    /// The largest code. A weight is `(code - top / 2) * scale`.
    pub const fn top(self) -> u8 {
        match self {
            Self::SevenBit => 127,
            Self::FourBit => 15,
        }
    }

    /// With few codes it pays to clip a row's outliers: these shares of its range are tried.
    const fn clips(self) -> &'static [f32] {
        match self {
            Self::SevenBit => &[1.0],
            Self::FourBit => &[1.0, 0.8, 0.65, 0.5, 0.4],
        }
    }
}

/// A quantised matrix, borrowed from a weight file.
#[derive(Clone, Debug)]
pub struct Quantised<'a> {
    pub precision: Precision,
    pub cols: usize,
    /// One a row.
    pub scales: Vec<f32>,
    pub codes: std::borrow::Cow<'a, [u8]>,
}

impl Quantised<'_> {
    pub fn new(matrix: &Matrix, precision: Precision) -> Self {
        let top = f32::from(precision.top());
        let code = |weight: f32, scale: f32| (weight / scale + (top + 1.0) / 2.0).clamp(0.0, top) as u8;
        let (mut scales, mut codes) = (Vec::new(), Vec::with_capacity(matrix.data.len()));
        for row in matrix.rows() {
            let reach = row.iter().fold(f32::EPSILON, |most, weight| most.max(weight.abs()));
            let error = |scale: f32| -> f32 {
                let miss = |&weight: &f32| (f32::from(code(weight, scale)) - top / 2.0) * scale - weight;
                row.iter().map(miss).map(|miss| miss * miss).sum()
            };
            let tried =
                precision.clips().iter().map(|clip| 2.0 * reach * clip / top).map(|scale| (error(scale), scale));
            let (_, scale) = tried.min_by(|x, y| x.0.total_cmp(&y.0)).expect("there is a clip");
            scales.push(scale);
            codes.extend(row.iter().map(|&weight| code(weight, scale)));
        }
        if precision == Precision::FourBit {
            assert!(matrix.cols.is_multiple_of(2), "four-bit rows must fill whole bytes");
            codes = codes.as_chunks().0.iter().map(|[low, high]| low | high << 4).collect();
        }
        Self { precision, cols: matrix.cols, scales, codes: codes.into() }
    }

    pub fn into_owned(self) -> Quantised<'static> {
        Quantised {
            precision: self.precision,
            cols: self.cols,
            scales: self.scales,
            codes: self.codes.into_owned().into(),
        }
    }

    /// The stored bytes of one row.
    pub fn row_codes(&self, row: usize) -> &[u8] {
        let width = self.codes.len() / self.scales.len();
        &self.codes[row * width..][..width]
    }

    /// The weights that some rows stand for.
    pub fn restore(&self, rows: impl IntoIterator<Item = usize>) -> Matrix {
        let mut data = Vec::new();
        for row in rows {
            let weight = |code: u8| (f32::from(code) - f32::from(self.precision.top()) / 2.0) * self.scales[row];
            let codes = self.row_codes(row).iter();
            match self.precision {
                Precision::SevenBit => data.extend(codes.map(|&code| weight(code))),
                Precision::FourBit => data.extend(codes.flat_map(|code| [weight(code & 15), weight(code >> 4)])),
            }
        }
        Matrix::new(self.cols, data)
    }
}
