// activation(x · weightᵀ + bias). A workgroup computes 32 rows by 64 outputs, and a thread 4 by 4 of those.
// Weights stay one byte each in memory, and become floats once for each workgroup.

struct Shape { rows: u32, inputs: u32, outputs: u32, activation: u32 }

@group(0) @binding(0) var<uniform> shape: Shape;
@group(0) @binding(1) var<storage, read_write> out: array<f32>;
@group(0) @binding(2) var<storage> x: array<f32>;
// [outputs, inputs rounded up to four], four to a word.
@group(0) @binding(3) var<storage> codes: array<u32>;
// Scale and bias.
@group(0) @binding(4) var<storage> columns: array<vec2f>;

const ROWS = 32u;
const OUTPUTS = 64u;
// Quads of inputs that are held at once.
const DEPTH = 8u;
// One more than needed, so that threads which write together use different banks.
const STRIDE = OUTPUTS + 1u;

var<workgroup> xs: array<vec4f, ROWS * DEPTH>;
var<workgroup> weights: array<vec4f, DEPTH * STRIDE>;

// Zero outside the matrix.
fn load_x(row: u32, quad: u32) -> vec4f {
    let wanted = vec4u(4u * quad) + vec4u(0u, 1u, 2u, 3u);
    let at = min(row, shape.rows - 1u) * shape.inputs + min(wanted, vec4u(shape.inputs - 1u));
    return select(vec4f(), vec4f(x[at.x], x[at.y], x[at.z], x[at.w]), wanted < vec4u(shape.inputs));
}

fn load_weights(output: u32, quad: u32, quads: u32) -> vec4f {
    let word = codes[min(output, shape.outputs - 1u) * quads + min(quad, quads - 1u)];
    return vec4f((vec4u(word) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u)) - 63.5;
}

// Arguments are bounded because some devices overflow inside `exp` and `tanh`.
fn activate(value: f32) -> f32 {
    switch shape.activation {
        case 1u: { return max(value, 0.0); }
        case 2u: { return value / (1.0 + exp(min(value * (-1.5976 - 0.070566 * value * value), 40.0))); }
        case 3u: { return tanh(clamp(value, -10.0, 10.0)); }
        default: { return value; }
    }
}

fn finish(row: u32, first: u32, sums: vec4f) {
    for (var part = 0u; part < 4u; part++) {
        let output = first + 16u * part;
        if row < shape.rows && output < shape.outputs {
            out[row * shape.outputs + output] = activate(sums[part] * columns[output].x + columns[output].y);
        }
    }
}

@compute @workgroup_size(THREADS)
fn main(place: Place, @builtin(local_invocation_index) thread: u32) {
    let across = (shape.outputs + OUTPUTS - 1u) / OUTPUTS;
    let top = group_index(place) / across * ROWS;
    let left = group_index(place) % across * OUTPUTS;
    let row = thread / 16u * 4u;
    let column = thread % 16u;
    let quads = (shape.inputs + 3u) / 4u;

    var sums = mat4x4f();
    for (var start = 0u; start < quads; start += DEPTH) {
        for (var at = thread; at < ROWS * DEPTH; at += THREADS) {
            xs[at] = load_x(top + at / DEPTH, start + at % DEPTH);
        }
        for (var at = thread; at < OUTPUTS * DEPTH; at += THREADS) {
            weights[at % DEPTH * STRIDE + at / DEPTH] = load_weights(left + at / DEPTH, start + at % DEPTH, quads);
        }
        workgroupBarrier();
        for (var quad = 0u; quad < DEPTH; quad++) {
            let w = quad * STRIDE + column;
            let block = mat4x4f(weights[w], weights[w + 16u], weights[w + 32u], weights[w + 48u]);
            let at = row * DEPTH + quad;
            sums[0] += xs[at] * block;
            sums[1] += xs[at + DEPTH] * block;
            sums[2] += xs[at + 2u * DEPTH] * block;
            sums[3] += xs[at + 3u * DEPTH] * block;
        }
        workgroupBarrier();
    }
    finish(top + row, left + column, sums[0]);
    finish(top + row + 1u, left + column, sums[1]);
    finish(top + row + 2u, left + column, sums[2]);
    finish(top + row + 3u, left + column, sums[3]);
}
