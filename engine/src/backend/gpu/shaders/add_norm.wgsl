// The layer norm of x + y. A workgroup takes one row.

struct Shape { rows: u32, cols: u32, epsilon: f32 }

@group(0) @binding(0) var<uniform> shape: Shape;
@group(0) @binding(1) var<storage, read_write> out: array<f32>;
@group(0) @binding(2) var<storage> x: array<f32>;
@group(0) @binding(3) var<storage> y: array<f32>;
// Gain and bias.
@group(0) @binding(4) var<storage> columns: array<vec2f>;

var<workgroup> shares: array<f32, THREADS>;

// Every thread gives its share of a sum over the row, and gets the mean.
fn mean_of(share: f32, thread: u32) -> f32 {
    shares[thread] = share;
    for (var reach = THREADS / 2u; reach > 0u; reach /= 2u) {
        workgroupBarrier();
        if thread < reach {
            shares[thread] += shares[thread + reach];
        }
    }
    return workgroupUniformLoad(&shares[0]) / f32(shape.cols);
}

@compute @workgroup_size(THREADS)
fn main(place: Place, @builtin(local_invocation_index) thread: u32) {
    if group_index(place) >= shape.rows {
        return;
    }
    let start = group_index(place) * shape.cols;
    let end = start + shape.cols;
    var sum = 0.0;
    for (var at = start + thread; at < end; at += THREADS) {
        sum += x[at] + y[at];
    }
    let mean = mean_of(sum, thread);
    var squares = 0.0;
    for (var at = start + thread; at < end; at += THREADS) {
        let centred = x[at] + y[at] - mean;
        squares += centred * centred;
    }
    let scale = inverseSqrt(mean_of(squares, thread) + shape.epsilon);
    for (var at = start + thread; at < end; at += THREADS) {
        out[at] = (x[at] + y[at] - mean) * scale * columns[at - start].x + columns[at - start].y;
    }
}
