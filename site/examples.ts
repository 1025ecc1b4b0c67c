// The examples, with the answers that the command line gives for them.

import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { OVERLAP, run, step } from "./steps.ts";

interface Entry {
  folder: string;
  title: string;
  /** The names of the sources. */
  a: string;
  b: string;
}

interface Source {
  name: string;
  text: string;
}

export interface Example {
  title: string;
  a: Source;
  b: Source;
  comparison: { summary: string };
}

/** Returns the content of `examples.json`. */
export async function buildExamples(): Promise<Buffer> {
  const entries: Entry[] = JSON.parse(await readFile("public/examples/index.json", "utf8"));
  const path = (entry: Entry, side: "a" | "b") => join("public/examples", entry.folder, `${side}.txt`);
  const paths = entries.flatMap((entry) => [path(entry, "a"), path(entry, "b")]);
  const inputs = await Promise.all([OVERLAP, "public/examples/index.json", ...paths].map((file) => readFile(file)));
  const folder = await step("examples", inputs, async (into) => {
    const examples: Example[] = [];
    for (const entry of entries) {
      const source = async (side: "a" | "b") => ({
        name: entry[side],
        text: await readFile(path(entry, side), "utf8"),
      });
      const comparison = JSON.parse(await run(OVERLAP, "summarize", path(entry, "a"), path(entry, "b"), "--json"));
      examples.push({ title: entry.title, a: await source("a"), b: await source("b"), comparison });
    }
    await writeFile(join(into, "examples.json"), JSON.stringify(examples));
  });
  return readFile(join(folder, "examples.json"));
}

/** Returns the content of `explain.json`: the trace that Explain draws before the model has arrived. */
export async function buildTrace(): Promise<Buffer> {
  const sentences = await Promise.all(
    ["a", "b"].map((side) => readFile(`public/examples/explain/${side}.txt`, "utf8")),
  );
  const folder = await step("trace", [await readFile(OVERLAP), ...sentences], async (into) =>
    writeFile(join(into, "explain.json"), await run(OVERLAP, "trace", ...sentences)),
  );
  return readFile(join(folder, "explain.json"));
}
