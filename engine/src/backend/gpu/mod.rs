//! The WebGPU back end, in a browser and natively. It needs only the default limits, and no optional feature.
//!
//! It runs the same quantised weights as the CPU, but keeps activations in f32, so the two differ by the CPU's
//! rounding of them. Any failure of the device is an [`Error::Backend`] from [`Backend::download`].

mod check;
mod kernel;
mod pool;
mod queue;

use std::rc::Rc;

use wgpu::Buffer;

use self::kernel::{Kernel, THREADS};
use self::pool::Lease;
use self::queue::Queue;
use super::{Activation, Backend, DISTANCES, Device, NORM_EPSILON, Packing, REACH};
use crate::weights::{Precision, Quantised};
use crate::{Error, Matrix, Result};

/// Which adapters will do.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Adapters {
    Hardware,
    /// Also one that is emulated in software, which is far slower than the CPU back end.
    Any,
}

pub struct Gpu {
    queue: Queue,
}

impl Gpu {
    /// Opens the most powerful adapter, if it passes a self-check.
    pub async fn open(adapters: Adapters) -> Result<Self> {
        let unusable = |cause: &dyn std::fmt::Display| Error::Backend(format!("there is no usable GPU ({cause})"));
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let power_preference = wgpu::PowerPreference::HighPerformance;
        let options = wgpu::RequestAdapterOptions { power_preference, ..Default::default() };
        let adapter = instance.request_adapter(&options).await.map_err(|_| unusable(&"no adapter was found"))?;
        if adapters == Adapters::Hardware && adapter.get_info().device_type == wgpu::DeviceType::Cpu {
            return Err(unusable(&"the only adapter is software"));
        }
        let (device, queue) = adapter.request_device(&Default::default()).await.map_err(|cause| unusable(&cause))?;
        let gpu = Self { queue: Queue::new(device, queue) };
        check::known_answers(&gpu).await?;
        Ok(gpu)
    }

    fn tensor(&self, rows: usize, cols: usize) -> Tensor {
        Tensor { rows, cols, lease: self.queue.scratch(rows * cols).into() }
    }

    /// Records a kernel that has one thread for each of `cells`.
    fn map(&self, kernel: Kernel, shape: &[usize], buffers: &[&Buffer], cells: usize) {
        self.queue.record(kernel, shape, buffers, cells.div_ceil(THREADS));
    }

    fn keep_pairs(&self, firsts: &[f32], seconds: &[f32]) -> Buffer {
        let pairs: Vec<_> = firsts.iter().zip(seconds).map(|(&first, &second)| [first, second]).collect();
        self.queue.keep(bytemuck::cast_slice(&pairs))
    }
}

#[derive(Clone)]
pub struct Tensor {
    rows: usize,
    cols: usize,
    lease: Rc<Lease>,
}

impl Tensor {
    fn buffer(&self) -> &Buffer {
        &self.lease.buffer
    }

    fn cells(&self) -> usize {
        self.rows * self.cols
    }
}

pub struct Linear {
    inputs: usize,
    outputs: usize,
    codes: Buffer,
    scales_and_bias: Buffer,
}

pub struct Table {
    cols: usize,
    precision: Precision,
    codes: Buffer,
    scales: Buffer,
}

impl Backend for Gpu {
    type Tensor = Tensor;
    type Linear = Linear;
    /// Gain and bias, in pairs.
    type Norm = Buffer;
    type Table = Table;

    fn upload(&self, matrix: Matrix) -> Result<Tensor> {
        Ok(Tensor { rows: matrix.len(), cols: matrix.cols, lease: self.queue.send(&matrix.data).into() })
    }

    async fn download(&self, x: &Tensor) -> Result<Matrix> {
        Ok(Matrix::new(x.cols, self.queue.read(x.buffer(), x.cells()).await?))
    }

    fn lookup(&self, table: &Table, ids: &[u32]) -> Result<Tensor> {
        let (out, ids) = (self.tensor(ids.len(), table.cols), self.queue.send(ids));
        let bits = if table.precision == Precision::FourBit { 4 } else { 8 };
        let shape = [out.cells(), out.cols, bits, table.precision.top().into()];
        self.map(Kernel::Lookup, &shape, &[out.buffer(), &table.codes, &table.scales, &ids.buffer], out.cells());
        Ok(out)
    }

    fn linear(&self, x: &Tensor, layer: &Linear, activation: Activation) -> Result<Tensor> {
        assert_eq!(x.cols, layer.inputs, "linear: the input's width is not the layer's");
        let out = self.tensor(x.rows, layer.outputs);
        let activation = match activation {
            Activation::None => 0,
            Activation::Relu => 1,
            Activation::Gelu => 2,
            Activation::Tanh => 3,
        };
        let buffers = [out.buffer(), x.buffer(), &layer.codes, &layer.scales_and_bias];
        let groups = out.rows.div_ceil(32) * out.cols.div_ceil(64);
        self.queue.record(Kernel::Linear, &[x.rows, x.cols, out.cols, activation], &buffers, groups);
        Ok(out)
    }

    fn attention(&self, qkv: &Tensor, packing: &Packing, heads: usize) -> Result<Tensor> {
        let out = self.tensor(qkv.rows, qkv.cols / 3);
        let size = out.cols / heads;
        let tiles = packing
            .sequences
            .iter()
            .flat_map(|rows| rows.clone().step_by(8).map(|first| [first, rows.start, rows.end].map(|row| row as u32)));
        let tiles: Vec<_> = tiles.collect();
        let (sent, groups) = (self.queue.send(&tiles), tiles.len() * heads * size.div_ceil(64));
        let buffers = [out.buffer(), qkv.buffer(), &sent.buffer];
        self.queue.record(Kernel::Attention, &[tiles.len(), heads, size / 4], &buffers, groups);
        Ok(out)
    }

    fn point(&self, x: &Tensor, packing: &Packing) -> Result<Tensor> {
        let out = self.tensor(x.rows, packing.longest());
        let each_row = packing.sequences.iter().flat_map(|rows| rows.clone().map(|_| [rows.start, rows.end]));
        let sequences = self.queue.send(&each_row.flatten().map(|row| row as u32).collect::<Vec<_>>());
        let shape = [out.rows, out.cols, (x.cols - DISTANCES) / 2, REACH];
        self.map(Kernel::Point, &shape, &[out.buffer(), x.buffer(), &sequences.buffer], out.cells());
        Ok(out)
    }

    fn add(&self, x: &Tensor, y: &Tensor) -> Result<Tensor> {
        assert_eq!((x.rows, x.cols), (y.rows, y.cols), "add: the shapes differ");
        let out = self.tensor(x.rows, x.cols);
        self.map(Kernel::Add, &[out.cells()], &[out.buffer(), x.buffer(), y.buffer()], out.cells());
        Ok(out)
    }

    fn add_norm(&self, x: &Tensor, y: &Tensor, norm: &Buffer) -> Result<Tensor> {
        assert_eq!((x.rows, x.cols), (y.rows, y.cols), "add: the shapes differ");
        let out = self.tensor(x.rows, x.cols);
        let shape = [x.rows, x.cols, NORM_EPSILON.to_bits() as usize];
        self.queue.record(Kernel::AddNorm, &shape, &[out.buffer(), x.buffer(), y.buffer(), norm], x.rows);
        Ok(out)
    }

    fn gather(&self, x: &Tensor, rows: &[u32]) -> Result<Tensor> {
        let (out, rows) = (self.tensor(rows.len(), x.cols), self.queue.send(rows));
        self.map(Kernel::Gather, &[out.cells(), out.cols], &[out.buffer(), x.buffer(), &rows.buffer], out.cells());
        Ok(out)
    }

    fn concat(&self, parts: &[Tensor]) -> Result<Tensor> {
        let (out, mut left) = (self.tensor(parts[0].rows, parts.iter().map(|part| part.cols).sum()), 0);
        for x in parts {
            self.map(Kernel::Paste, &[x.cells(), x.cols, out.cols, left], &[out.buffer(), x.buffer()], x.cells());
            left += x.cols;
        }
        Ok(out)
    }
}

impl Device for Gpu {
    fn load_linear(&self, weight: Quantised, bias: Vec<f32>) -> Result<Linear> {
        let (inputs, outputs) = (weight.cols, weight.scales.len());
        // The kernel reads rows that fill whole words.
        let codes = match &[0; 3][..inputs.next_multiple_of(4) - inputs] {
            [] => weight.codes,
            padding => weight.codes.chunks(inputs).flat_map(|row| [row, padding].concat()).collect(),
        };
        let scales_and_bias = self.keep_pairs(&weight.scales, &bias);
        Ok(Linear { inputs, outputs, codes: self.queue.keep(&codes), scales_and_bias })
    }

    fn load_norm(&self, gain: Vec<f32>, bias: Vec<f32>) -> Result<Buffer> {
        Ok(self.keep_pairs(&gain, &bias))
    }

    fn load_table(&self, table: Quantised) -> Result<Table> {
        let (codes, scales) = (self.queue.keep(&table.codes), self.queue.keep(bytemuck::cast_slice(&table.scales)));
        Ok(Table { cols: table.cols, precision: table.precision, codes, scales })
    }
}
