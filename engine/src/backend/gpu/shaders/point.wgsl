// How strongly each row points at each row of its sequence.

struct Shape { rows: u32, longest: u32, width: u32, reach: u32 }

@group(0) @binding(0) var<uniform> shape: Shape;
@group(0) @binding(1) var<storage, read_write> out: array<f32>;
@group(0) @binding(2) var<storage> x: array<f32>;
// For each row, where its sequence starts and ends.
@group(0) @binding(3) var<storage> sequences: array<vec2u>;

@compute @workgroup_size(THREADS)
fn main(place: Place, @builtin(local_invocation_index) thread: u32) {
    let cell = cell_index(place, thread);
    let row = cell / shape.longest;
    if row >= shape.rows {
        return;
    }
    let other = min(sequences[row].x + cell % shape.longest, sequences[row].y - 1u);
    let cols = 2u * (shape.width + shape.reach) + 1u;
    var product = 0.0;
    for (var at = 0u; at < shape.width; at++) {
        product += x[row * cols + at] * x[other * cols + shape.width + at];
    }
    let offset = min(max(other + shape.reach, row) - row, 2u * shape.reach);
    out[cell] = product * inverseSqrt(f32(shape.width)) + x[row * cols + 2u * shape.width + offset];
}
