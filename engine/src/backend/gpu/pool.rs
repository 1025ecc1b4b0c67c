//! Buffers that are used again and again, so that steady work allocates nothing.

use std::sync::{Arc, Mutex};

use wgpu::{Buffer, BufferUsages};

/// A spare buffer is freed once this many submissions have not needed it.
const PATIENCE: u64 = 256;

/// Who fills a buffer.
#[derive(Clone, Copy, PartialEq)]
pub enum Writer {
    /// Kernels run in order, so one may write where an earlier one reads.
    Kernel,
    /// The host's writes land before all kernels that are not yet submitted, and must not be where any of them reads.
    Host,
}

#[derive(Clone, Default)]
pub struct Pool(Arc<Mutex<Shelf>>);

#[derive(Default)]
struct Shelf {
    submissions: u64,
    /// Each with the number of submissions at its return.
    spare: Vec<(Buffer, u64)>,
}

/// A buffer that goes back to its pool when dropped.
pub struct Lease {
    pub buffer: Buffer,
    pool: Pool,
}

impl Pool {
    fn shelf(&self) -> std::sync::MutexGuard<'_, Shelf> {
        self.0.lock().expect("no holder of the lock panics")
    }

    /// A buffer of at least `bytes`, with any contents.
    pub fn take(&self, device: &wgpu::Device, bytes: usize, writer: Writer) -> Lease {
        let size = (bytes as u64).next_power_of_two().max(256);
        let mut shelf = self.shelf();
        let fits = |(buffer, returned): &(Buffer, u64)| {
            buffer.size() == size && (writer == Writer::Kernel || *returned < shelf.submissions)
        };
        let buffer = match shelf.spare.iter().rposition(fits) {
            Some(index) => shelf.spare.remove(index).0,
            None => {
                let usage = BufferUsages::STORAGE | BufferUsages::UNIFORM | BufferUsages::COPY_SRC;
                buffer(device, size, usage)
            }
        };
        Lease { buffer, pool: self.clone() }
    }

    /// To be called once every kernel that was recorded so far has been submitted.
    pub fn note_submission(&self) {
        let mut shelf = self.shelf();
        shelf.submissions += 1;
        let oldest = shelf.submissions.saturating_sub(PATIENCE);
        shelf.spare.extract_if(.., |(_, returned)| *returned < oldest).for_each(|(buffer, _)| buffer.destroy());
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        let mut shelf = self.pool.shelf();
        let entry = (self.buffer.clone(), shelf.submissions);
        shelf.spare.push(entry);
    }
}

/// A new buffer that can be copied to.
pub fn buffer(device: &wgpu::Device, size: u64, usage: BufferUsages) -> Buffer {
    let usage = usage | BufferUsages::COPY_DST;
    device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
}
