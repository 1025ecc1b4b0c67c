// Attention with a running softmax, so that no matrix of scores is ever stored. A workgroup takes eight queries of
// one head, and 64 columns of its output. Each query has 16 threads: each scores one key, then mixes four columns.

// Widths are in quads.
struct Shape { tiles: u32, heads: u32, size: u32 }
// The first of the eight queries, and the rows of their sequence.
struct Tile { first: u32, start: u32, end: u32 }

@group(0) @binding(0) var<uniform> shape: Shape;
@group(0) @binding(1) var<storage, read_write> out: array<vec4f>;
@group(0) @binding(2) var<storage> qkv: array<vec4f>;
@group(0) @binding(3) var<storage> tiles: array<Tile>;

const KEYS = 16u;

var<workgroup> scores: array<f32, THREADS>;

@compute @workgroup_size(THREADS)
fn main(place: Place, @builtin(local_invocation_index) thread: u32) {
    let index = group_index(place);
    let tile = tiles[index % shape.tiles];
    let head = index / shape.tiles % shape.heads * shape.size;
    let lane = thread % KEYS;
    let column = index / shape.tiles / shape.heads * KEYS + lane;
    let row = tile.first + thread / KEYS;
    let width = shape.heads * shape.size;
    let query = min(row, tile.end - 1u) * 3u * width + head;
    let own = thread - lane;

    var most = -1e30;
    var total = 0.0;
    var mixed = vec4f();
    for (var start = tile.start; start < tile.end; start += KEYS) {
        let key = (min(start + lane, tile.end - 1u) * 3u + 1u) * width + head;
        var products = vec4f();
        for (var quad = 0u; quad < shape.size; quad++) {
            products += qkv[query + quad] * qkv[key + quad];
        }
        scores[thread] = dot(products, vec4f(inverseSqrt(f32(4u * shape.size))));
        workgroupBarrier();

        let count = min(KEYS, tile.end - start);
        let before = most;
        for (var other = 0u; other < count; other++) {
            most = max(most, scores[own + other]);
        }
        let shrink = exp(max(before - most, -80.0));
        total *= shrink;
        mixed *= shrink;
        for (var other = 0u; other < count; other++) {
            let weight = exp(max(scores[own + other] - most, -80.0));
            total += weight;
            mixed += weight * qkv[((start + other) * 3u + 2u) * width + head + min(column, shape.size - 1u)];
        }
        workgroupBarrier();
    }
    if row < tile.end && column < shape.size {
        out[row * width + head + column] = mixed / total;
    }
}
