// Our backbone as an ONNX model, with exactly our weights.
//
// It is written in the fused operators that ONNX Runtime's own transformer optimiser and dynamic quantiser leave, and
// has no attention mask, which is the peer at its best.

import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { WORK } from "../../site/steps.ts";

export type Precision = "q8" | "f32";

export const PEER = `${process.env.OVERLAP_PEER}/node_modules/onnxruntime-web`;

const [LAYERS, HEADS, WIDTH] = [6, 12, 768];
/** The benchmark's tokens are all below this. */
const TOKENS = 2048;
const [FLOAT, INT8, INT32] = [1, 3, 6];

async function readBackbone() {
  const file = await readFile(`${WORK}/export/backbone.safetensors`);
  const start = 8 + Number(file.readBigUInt64LE());
  const header: Record<string, { data_offsets: number[] }> = JSON.parse(file.toString("utf8", 8, start));
  const bytes = (name: string) => new Uint8Array(file.subarray(...header[name].data_offsets.map((at) => start + at)));
  return { bytes, floats: (name: string) => new Float32Array(bytes(name).buffer) };
}

export async function buildGraph(precision: Precision): Promise<Uint8Array> {
  const { bytes, floats } = await readBackbone();
  const [node, initializer]: object[][] = [[], []];
  const constant = (values: Float32Array | Int8Array | Int32Array, dims = [values.length]) => {
    const dataType = values instanceof Float32Array ? FLOAT : values instanceof Int8Array ? INT8 : INT32;
    const name = `constant${initializer.length}`;
    initializer.push({ name, dims, dataType, rawData: new Uint8Array(values.buffer) });
    return name;
  };
  const add = (
    domain: string,
    opType: string,
    input: string[],
    attribute: object[] = [],
    output = [`node${node.length}`],
  ) => {
    node.push({ domain, opType, input, attribute, output });
    return output[0];
  };
  const fused = (opType: string, input: string[], attribute: object[] = []) =>
    add("com.microsoft", opType, input, attribute);
  const bias = (layer: string) => constant(floats(`${layer}.bias`));

  /** [inputs, outputs]; for q8, with the scale of each output. A code `c` stands for `(2c - 127) · scale / 2`. */
  const weights = (layer: string) => {
    const [codes, halves] = [
      bytes(`${layer}.weight.codes`),
      floats(`${layer}.weight.scales`).map((scale) => scale / 2),
    ];
    const [inputs, outputs] = [codes.length / halves.length, halves.length];
    const whole = new Int8Array(codes.length).map(
      (_, at) => 2 * codes[(at % outputs) * inputs + Math.floor(at / outputs)] - 127,
    );
    if (precision === "q8") return [constant(whole, [inputs, outputs]), constant(halves)];
    return [
      constant(
        new Float32Array(whole).map((code, at) => code * halves[at % outputs]),
        [inputs, outputs],
      ),
    ];
  };
  const product = (x: string, layer: string) =>
    precision === "q8"
      ? fused("DynamicQuantizeMatMul", [x, ...weights(layer)])
      : add("", "MatMul", [x, ...weights(layer)]);
  const attention = (x: string, layer: string) => {
    const [[weight, scales], heads] = [weights(layer), [{ name: "num_heads", type: "INT", i: HEADS }]];
    if (precision === "f32") return fused("Attention", [x, weight, bias(layer)], heads);
    const [codes, step, zero] = ["codes", "step", "zero"].map((part) => `${layer}.${part}`);
    add("", "DynamicQuantizeLinear", [x], [], [codes, step, zero]);
    return fused("QAttention", [codes, weight, bias(layer), step, scales, "", zero], heads);
  };
  const norm = (x: string, y: string, layer: string, ...biasOfX: string[]) => {
    const inputs = [x, y, constant(floats(`${layer}.weight`)), bias(layer), ...biasOfX];
    return fused("SkipLayerNormalization", inputs, [{ name: "epsilon", type: "FLOAT", f: 1e-5 }]);
  };
  const lookup = (table: string, rows: number, ids: string, code: (at: number) => number) => {
    const scales = floats(`${table}.weight.scales`);
    const values = new Float32Array(rows * WIDTH).map((_, at) => code(at) * scales[Math.floor(at / WIDTH)]);
    return add("", "Gather", [constant(values, [rows, WIDTH]), ids]);
  };

  const [nibbles, positions] = [bytes("tokens.weight.nibbles"), bytes("positions.weight.codes")];
  const words = lookup("tokens", TOKENS, "ids", (at) => ((nibbles[at >> 1] >> (4 * (at & 1))) & 15) - 7.5);
  let x = norm(
    words,
    lookup("positions", positions.length / WIDTH, "places", (at) => positions[at] - 63.5),
    "norm",
  );
  for (let index = 0; index < LAYERS; index++) {
    const [qkv, merge, up, down] = ["qkv", "merge", "up", "down"].map((part) => `layer.${index}.${part}`);
    x = norm(product(attention(x, qkv), merge), x, `layer.${index}.attention_norm`, bias(merge));
    x = norm(product(fused("BiasGelu", [product(x, up), bias(up)]), down), x, `layer.${index}.output_norm`, bias(down));
  }
  add("", "Gather", [x, constant(Int32Array.of(0), [])], [{ name: "axis", type: "INT", i: 1 }], ["out"]);

  const shape = { dim: [{ dimParam: "batch" }, { dimParam: "tokens" }] };
  const input = ["ids", "places"].map((name) => ({ name, type: { tensorType: { elemType: INT32, shape } } }));
  const output = [{ name: "out", type: { tensorType: { elemType: FLOAT } } }];
  const opsetImport = [{ version: 17 }, { domain: "com.microsoft", version: 1 }];
  const model = { irVersion: 8, opsetImport, graph: { name: "backbone", node, initializer, input, output } };
  const { ModelProto } = createRequire(import.meta.url)(`${PEER}/lib/onnxjs/ort-schema/protobuf/onnx.js`).onnx;
  return ModelProto.encode(ModelProto.fromObject(model)).finish();
}
