//! The WebGPU back end, on whatever adapter there is. A software one will do.

use std::sync::LazyLock;

use overlap_engine::backend::Backend;
use overlap_engine::backend::gpu::{Adapters, Gpu};
use overlap_engine::{Error, Matrix};

use crate::properties::{fetch, send};

fn open() -> Gpu {
    let advice = "these tests need a Vulkan, Metal or DirectX driver, such as Debian's mesa-vulkan-drivers";
    pollster::block_on(Gpu::open(Adapters::Any)).expect(advice)
}

/// Tests run side by side, so this also holds threads that share a device apart.
static SHARED: LazyLock<Gpu> = LazyLock::new(open);

crate::holds_on!(*crate::gpu::SHARED);

#[test]
fn an_upload_spares_the_input_of_a_kernel_that_has_yet_to_run() {
    let gpu = &*SHARED;
    let doubled = |value: f32| {
        let x = send(gpu, &Matrix::new(1, vec![value]));
        gpu.add(&x, &x).unwrap()
    };
    for round in 0..300 {
        let parts = [1.0, 2.0, round as f32].map(doubled);
        assert_eq!(fetch(gpu, gpu.concat(&parts)).data, [2.0, 4.0, 2.0 * round as f32]);
    }
}

#[test]
fn a_tensor_may_need_more_workgroups_than_one_dimension_holds() {
    let (gpu, rows) = (&*SHARED, 8_500);
    let x = Matrix::new(1_000, (0..2_000).map(|cell| cell as f32).collect());
    let picked: Vec<_> = (0..rows).map(|row| row % 2).collect();
    let found = fetch(gpu, gpu.gather(&send(gpu, &x), &picked));
    assert!(found.data.chunks(2_000).all(|pair| pair == x.data));
}

#[test]
fn a_refused_allocation_fails_every_later_read() {
    let gpu = open();
    let x = send(&gpu, &Matrix::zeros(1, 100_000));
    // 400 MB is past the default limits.
    let huge = gpu.gather(&x, &[0; 1_000]).unwrap();
    let first = gpu.gather(&huge, &[0]).unwrap();
    for tensor in [first, x] {
        assert!(matches!(pollster::block_on(gpu.download(&tensor)), Err(Error::Backend(_))));
    }
}
