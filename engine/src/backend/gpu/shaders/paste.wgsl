// Copies x into a wider matrix, from a given column on.

struct Shape { cells: u32, cols: u32, out_cols: u32, left: u32 }

@group(0) @binding(0) var<uniform> shape: Shape;
@group(0) @binding(1) var<storage, read_write> out: array<f32>;
@group(0) @binding(2) var<storage> x: array<f32>;

@compute @workgroup_size(THREADS)
fn main(place: Place, @builtin(local_invocation_index) thread: u32) {
    let cell = cell_index(place, thread);
    if cell < shape.cells {
        out[cell / shape.cols * shape.out_cols + shape.left + cell % shape.cols] = x[cell];
    }
}
