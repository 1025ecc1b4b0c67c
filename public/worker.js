// Starts the fastest build of the engine that this browser can run.

/** A module whose one function uses `i16x8.relaxed_dot_i8x16_i7x16_s`. */
const RELAXED_SIMD = "0061736d0100000001070160027b7b017b030201000a0b01090020002001fd92020b";

const probe = Uint8Array.from(RELAXED_SIMD.match(/../g) ?? [], (byte) => Number.parseInt(byte, 16));
const engine = await (WebAssembly.validate(probe) ? import("./engine-relaxed.js") : import("./engine.js"));
await engine.default();
