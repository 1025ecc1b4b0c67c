// Some rows of a quantised table, as floats.

// A code takes `bits` bits, and is at most `top`.
struct Shape { cells: u32, cols: u32, bits: u32, top: u32 }

@group(0) @binding(0) var<uniform> shape: Shape;
@group(0) @binding(1) var<storage, read_write> out: array<f32>;
@group(0) @binding(2) var<storage> codes: array<u32>;
@group(0) @binding(3) var<storage> scales: array<f32>;
@group(0) @binding(4) var<storage> ids: array<u32>;

@compute @workgroup_size(THREADS)
fn main(place: Place, @builtin(local_invocation_index) thread: u32) {
    let cell = cell_index(place, thread);
    if cell < shape.cells {
        let id = ids[cell / shape.cols];
        let at = id * shape.cols + cell % shape.cols;
        let per_word = 32u / shape.bits;
        let code = (codes[at / per_word] >> (at % per_word * shape.bits)) & shape.top;
        out[cell] = (f32(code) - 0.5 * f32(shape.top)) * scales[id];
    }
}
