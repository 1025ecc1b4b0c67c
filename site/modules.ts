// From what cargo compiled to the modules that a browser imports.

import { cp, readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { run, step, WORK } from "./steps.ts";

const MODULES = [
  { name: "page", wasm: "overlap-page" },
  { name: "engine", wasm: "overlap-worker" },
  { name: "engine-relaxed", wasm: "overlap-worker-relaxed" },
  { name: "readers", wasm: "overlap_readers_web" },
];

const FEATURES = ["simd", "relaxed-simd", "bulk-memory", "nontrapping-float-to-int", "reference-types", "multivalue"];

/** Returns a folder that holds `NAME.js`, `NAME.d.ts` and `NAME_bg.wasm` for each module. */
export async function buildModules(optimise: boolean): Promise<string> {
  const all = join(WORK, "modules");
  await rm(all, { recursive: true, force: true });
  const recipe = [await readFile(import.meta.filename), String(optimise)];
  const build = async ({ name, wasm }: (typeof MODULES)[number]) => {
    const source = `target/wasm32-unknown-unknown/release/${wasm}.wasm`;
    return step(name, [await readFile(source), ...recipe], async (folder) => {
      const flags = ["--target=web", "--remove-name-section", "--remove-producers-section"];
      await run("wasm-bindgen", source, ...flags, `--out-dir=${folder}`, `--out-name=${name}`);
      const file = join(folder, `${name}_bg.wasm`);
      const features = FEATURES.map((feature) => `--enable-${feature}`);
      // Higher levels take several times as long, and make a module larger once it is gzipped.
      if (optimise) await run("node_modules/.bin/wasm-opt", file, "-O1", ...features, "-o", file);
    });
  };
  for (const folder of await Promise.all(MODULES.map(build))) await cp(folder, all, { recursive: true });
  return all;
}
