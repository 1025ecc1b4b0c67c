// x + y.

struct Shape { cells: u32 }

@group(0) @binding(0) var<uniform> shape: Shape;
@group(0) @binding(1) var<storage, read_write> out: array<f32>;
@group(0) @binding(2) var<storage> x: array<f32>;
@group(0) @binding(3) var<storage> y: array<f32>;

@compute @workgroup_size(THREADS)
fn main(place: Place, @builtin(local_invocation_index) thread: u32) {
    let cell = cell_index(place, thread);
    if cell < shape.cells {
        out[cell] = x[cell] + y[cell];
    }
}
