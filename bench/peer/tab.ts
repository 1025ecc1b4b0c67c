// onnxruntime-web in a tab, timed as `src/speed/trial.rs` times Overlap.

import { readFileSync } from "node:fs";
import type { ServerResponse } from "node:http";
import { basename } from "node:path";
import type { BrowserContext } from "playwright-core";
import { PEER, type Precision } from "./graph.ts";

export const CASES = [1, 16].flatMap((batch) => [32, 128].map((tokens) => ({ batch, tokens })));

export interface Timing {
  ms: number;
  /** The first values of the output. */
  sample: number[];
}

/** The little of the peer's interface that is used. */
interface Peer {
  ort: { Tensor: new (type: "int32", data: Int32Array, dims: number[]) => unknown };
  session: { run(feeds: object): Promise<{ out: { data: Float32Array } }> };
}

/** Serves the peer under `/plain/`, and under `/isolated/` with the headers that let it use threads. */
export function peerRoutes(graphs: Record<Precision, Uint8Array>) {
  return (path: string, response: ServerResponse) => {
    if (path.startsWith("/isolated/")) {
      response.setHeader("cross-origin-opener-policy", "same-origin");
      response.setHeader("cross-origin-embedder-policy", "require-corp");
    } else if (!path.startsWith("/plain/")) return false;
    const name = basename(path);
    if (name === "q8" || name === "f32") return response.end(graphs[name]);
    if (!name.startsWith("ort")) return response.setHeader("content-type", "text/html").end("<!doctype html>");
    response.setHeader("content-type", name.endsWith(".wasm") ? "application/wasm" : "text/javascript");
    return response.end(readFileSync(`${PEER}/dist/${name}`));
  };
}

/** Runs in the tab. */
async function load({ precision, threads }: { precision: Precision; threads: number }): Promise<Peer> {
  const ort = await import(new URL("ort.wasm.min.mjs", location.href).href);
  ort.env.wasm.numThreads = threads;
  const session = await ort.InferenceSession.create(precision, { graphOptimizationLevel: "all" });
  if (ort.env.wasm.numThreads !== threads) throw new Error(`The peer did not get ${threads} threads.`);
  return { ort, session };
}

/** Runs in the tab. */
async function time({ ort, session }: Peer, { batch, tokens }: (typeof CASES)[number]) {
  const cells = (value: (cell: number) => number) =>
    new ort.Tensor(
      "int32",
      Int32Array.from({ length: batch * tokens }, (_, cell) => value(cell)),
      [batch, tokens],
    );
  const feeds = { ids: cells((cell) => 4 + ((cell * 17) % 2000)), places: cells((cell) => cell % tokens) };
  let sample: number[] = [];
  const repeat = async (leastRuns: number, leastMs: number) => {
    const times: number[] = [];
    for (const start = performance.now(); times.length < leastRuns || performance.now() - start < leastMs; ) {
      const before = performance.now();
      sample = [...(await session.run(feeds)).out.data.subarray(0, 128)];
      times.push(performance.now() - before);
    }
    return times.sort((x, y) => x - y)[times.length >> 1];
  };
  await repeat(1, 300);
  return { ms: await repeat(3, 1000), sample };
}

/** Loads the peer, and returns a function that times it. */
export async function openPeer(context: BrowserContext, url: string, precision: Precision, threads: number) {
  const page = await context.newPage();
  await page.goto(`${url}${threads > 1 ? "isolated" : "plain"}/`);
  const peer = await page.evaluateHandle(load, { precision, threads });
  return async (cases = CASES) => {
    const timings: Timing[] = [];
    for (const shape of cases) timings.push(await peer.evaluate(time, shape));
    return timings;
  };
}
