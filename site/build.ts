// Makes `dist/` from what cargo has built. `scripts/build` runs it.

import { readFile } from "node:fs/promises";
import { parseArgs } from "node:util";
import { buildExamples, buildTrace } from "./examples.ts";
import { buildModules } from "./modules.ts";
import { type Files, readFolder, writeRelease } from "./release.ts";
import { buildWeights } from "./weights.ts";

const FONTS = { serif: "source-serif-4", sans: "inter" };

const { values } = parseArgs({ options: { quick: { type: "boolean" } } });

const weights = await buildWeights();
const [modules, examples] = await Promise.all([buildModules(!values.quick), buildExamples()]);
const app: Files = new Map<string, string | Buffer>([
  ...(await readFolder(modules, /\.(js|wasm)$/)),
  ...(await readFolder("public", /^(?!service-worker).*\.js$/)),
  ["style.css", [...(await readFolder("public/styles")).values()].join("\n")],
  ["examples.json", examples],
  ["explain.json", await buildTrace()],
  ["model.json", JSON.stringify(weights.manifest)],
]);
for (const [role, font] of Object.entries(FONTS)) {
  const home = `node_modules/@fontsource-variable/${font}`;
  app.set(`${role}.woff2`, await readFile(`${home}/files/${font}-latin-wght-normal.woff2`));
  app.set(`${role}-licence.txt`, await readFile(`${home}/LICENSE`));
}

await writeRelease("dist", app, weights.files);
console.log("The site is in dist/");
