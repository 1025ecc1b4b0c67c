//! The device: kernels are recorded as the model asks for them, and submitted together when a result is read.
//!
//! WebGPU carries on after an error, with stale or zeroed buffers. So no result is handed out until the work behind it
//! is known to be sound, and the first error is the answer to every later read.

use std::sync::{Arc, Mutex, OnceLock};

use futures::FutureExt;
use futures::channel::oneshot;
use wgpu::{Buffer, BufferUsages, ErrorFilter};

use super::kernel::Kernel;
use super::pool::{self, Lease, Pool, Writer};
use crate::{Error, Result};

/// The most workgroups along one dimension of a dispatch.
const GRID: u32 = 65_535;

/// A kernel's uniform, in words. They lie this far apart in a buffer, as the default limits ask.
type Shape = [u32; 64];

#[cfg(not(target_arch = "wasm32"))]
type Verdict = futures::future::BoxFuture<'static, Option<wgpu::Error>>;
#[cfg(target_arch = "wasm32")]
type Verdict = futures::future::LocalBoxFuture<'static, Option<wgpu::Error>>;

struct Dispatch {
    kernel: Kernel,
    shape: Shape,
    buffers: Vec<Buffer>,
    groups: u32,
}

pub struct Queue {
    device: wgpu::Device,
    queue: wgpu::Queue,
    pipelines: [(wgpu::ComputePipeline, wgpu::BindGroupLayout); Kernel::ALL.len()],
    pool: Pool,
    recorded: Mutex<Vec<Dispatch>>,
    /// The errors of the last submission, until they are known. A later read depends on them even if the read that
    /// made that submission was given up.
    unchecked: futures::lock::Mutex<Option<Verdict>>,
    failure: Arc<OnceLock<String>>,
}

impl Queue {
    pub fn new(device: wgpu::Device, queue: wgpu::Queue) -> Self {
        let failure = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (failure.clone(), failure.clone());
        device.on_uncaptured_error(Arc::new(move |error| _ = on_error.set(error.to_string())));
        device.set_device_lost_callback(move |_, cause| _ = on_loss.set(format!("the device was lost ({cause})")));
        let pipelines = Kernel::ALL.map(|kernel| {
            let pipeline = kernel.compile(&device);
            let layout = pipeline.get_bind_group_layout(0);
            (pipeline, layout)
        });
        let (pool, recorded, unchecked) = Default::default();
        Self { device, queue, pipelines, pool, recorded, unchecked, failure }
    }

    /// A buffer that holds weights for as long as it lives.
    pub fn keep(&self, bytes: &[u8]) -> Buffer {
        let buffer = pool::buffer(&self.device, bytes.len().next_multiple_of(4) as u64, BufferUsages::STORAGE);
        let (words, rest) = bytes.split_at(bytes.len() / 4 * 4);
        self.queue.write_buffer(&buffer, 0, words);
        if !rest.is_empty() {
            self.queue.write_buffer(&buffer, words.len() as u64, &[rest, &[0; 3]].concat()[..4]);
        }
        buffer
    }

    /// A pooled buffer that holds these values, each of four bytes or a multiple.
    pub fn send(&self, values: &[impl bytemuck::Pod]) -> Lease {
        let lease = self.pool.take(&self.device, size_of_val(values), Writer::Host);
        self.queue.write_buffer(&lease.buffer, 0, bytemuck::cast_slice(values));
        lease
    }

    /// A pooled buffer for a kernel to fill with this many floats.
    pub fn scratch(&self, cells: usize) -> Lease {
        self.pool.take(&self.device, cells * size_of::<f32>(), Writer::Kernel)
    }

    /// `buffers`: the output, then the inputs. The kernel must tolerate some workgroups more than `groups`.
    pub fn record(&self, kernel: Kernel, shape: &[usize], buffers: &[&Buffer], groups: usize) {
        let shape = std::array::from_fn(|word| shape.get(word).map_or(0, |&value| value as u32));
        let buffers = buffers.iter().copied().cloned().collect();
        if groups > 0 {
            self.recorded().push(Dispatch { kernel, shape, buffers, groups: groups as u32 });
        }
    }

    fn recorded(&self) -> std::sync::MutexGuard<'_, Vec<Dispatch>> {
        self.recorded.lock().expect("no holder of the lock panics")
    }

    /// Runs what has been recorded, and returns the first floats of a buffer.
    pub async fn read(&self, source: &Buffer, cells: usize) -> Result<Vec<f32>> {
        let mut unchecked = self.unchecked.lock().await;
        self.check(&mut unchecked).await?;
        let filters = [ErrorFilter::Validation, ErrorFilter::OutOfMemory, ErrorFilter::Internal];
        let [outer, middle, inner] = filters.map(|filter| self.device.push_error_scope(filter));
        let staging = pool::buffer(&self.device, (cells.max(1) * size_of::<f32>()) as u64, BufferUsages::MAP_READ);
        self.submit(source, &staging);
        let (sender, mapped) = oneshot::channel();
        staging.map_async(wgpu::MapMode::Read, .., move |outcome| _ = sender.send(outcome));
        let errors = futures::future::join3(inner.pop(), middle.pop(), outer.pop());
        *unchecked = Some(Box::pin(errors.map(|(internal, memory, validation)| memory.or(internal).or(validation))));
        self.check(&mut unchecked).await?;
        drop(unchecked);

        // A browser polls by itself.
        #[cfg(not(target_arch = "wasm32"))]
        self.device.poll(wgpu::PollType::wait_indefinitely()).map_err(|error| self.fail(error))?;
        mapped.await.map_err(|error| self.fail(error))?.map_err(|error| self.fail(error))?;
        self.soundness()?;
        let bytes = staging.get_mapped_range(..).map_err(|error| self.fail(error))?;
        let values = bytemuck::pod_collect_to_vec(&bytes[..cells * size_of::<f32>()]);
        drop(bytes);
        staging.destroy();
        Ok(values)
    }

    fn submit(&self, source: &Buffer, staging: &Buffer) {
        // The lock is held to the end, so that the pool is told of no submission that misses a recorded kernel.
        let mut recorded = self.recorded();
        let shapes = self.send(&recorded.iter().map(|dispatch| dispatch.shape).collect::<Vec<_>>());
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_compute_pass(&Default::default());
        for (index, Dispatch { kernel, buffers, groups, .. }) in recorded.drain(..).enumerate() {
            let (pipeline, layout) = &self.pipelines[kernel as usize];
            let (offset, size) =
                ((index * size_of::<Shape>()) as u64, wgpu::BufferSize::new(size_of::<Shape>() as u64));
            let shape = wgpu::BindingResource::Buffer(wgpu::BufferBinding { buffer: &shapes.buffer, offset, size });
            let resources = std::iter::once(shape).chain(buffers.iter().map(Buffer::as_entire_binding));
            let entries: Vec<_> =
                (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
            let group = wgpu::BindGroupDescriptor { label: None, layout, entries: &entries };
            let height = groups.div_ceil(GRID);
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, &self.device.create_bind_group(&group), &[]);
            pass.dispatch_workgroups(groups.div_ceil(height), height, 1);
        }
        drop(pass);
        encoder.copy_buffer_to_buffer(source, 0, staging, 0, staging.size());
        self.queue.submit([encoder.finish()]);
        drop(shapes);
        self.pool.note_submission();
    }

    async fn check(&self, unchecked: &mut Option<Verdict>) -> Result<()> {
        if let Some(verdict) = unchecked
            && let Some(error) = verdict.await
        {
            self.fail(error);
        }
        *unchecked = None;
        self.soundness()
    }

    fn fail(&self, cause: impl ToString) -> Error {
        failed(self.failure.get_or_init(|| cause.to_string()))
    }

    fn soundness(&self) -> Result<()> {
        self.failure.get().map_or(Ok(()), |cause| Err(failed(cause)))
    }
}

fn failed(cause: &str) -> Error {
    Error::Backend(format!("the GPU stopped: {}", cause.trim().trim_end_matches('.')))
}

impl Drop for Queue {
    /// A browser would otherwise keep the memory until it next collects garbage.
    fn drop(&mut self) {
        self.device.destroy();
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Adapters, Gpu};
    use crate::backend::Backend;
    use crate::{Error, Matrix};

    #[test]
    fn a_lost_device_gives_an_error_and_no_values() {
        let gpu = pollster::block_on(Gpu::open(Adapters::Any)).unwrap();
        let x = gpu.upload(Matrix::zeros(2, 2)).unwrap();
        gpu.queue.device.destroy();
        let sum = gpu.add(&x, &gpu.upload(Matrix::zeros(2, 2)).unwrap()).unwrap();
        assert!(matches!(pollster::block_on(gpu.download(&sum)), Err(Error::Backend(_))));
    }
}
