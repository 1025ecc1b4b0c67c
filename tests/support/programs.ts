// The programs that the tests run.

import { execFileSync } from "node:child_process";
import { existsSync, mkdtempDisposableSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";

/** The first of `names` that is on the PATH. */
export function which(...names: string[]): string | undefined {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

export interface Span {
  start: number;
  end: number;
  text: string;
}

export interface Comparison {
  summary: string;
  statements: { text: string; a: Span; b: Span }[];
  passages: { a: Span; b: Span }[];
  conflicts: { a: Span; b: Span }[];
}

/** What `overlap summarize A B --json` prints for two texts. */
export function commandLine(a: string, b: string): Comparison {
  using folder = mkdtempDisposableSync(join(tmpdir(), "overlap-"));
  const [fileA, fileB] = [join(folder.path, "a.txt"), join(folder.path, "b.txt")];
  writeFileSync(fileA, a);
  writeFileSync(fileB, b);
  return JSON.parse(
    execFileSync("target/release/overlap", ["summarize", fileA, fileB, "--json"], { encoding: "utf8" }),
  );
}

export function example(folder: string): [string, string] {
  const read = (side: string) => readFileSync(`public/examples/${folder}/${side}.txt`, "utf8");
  return [read("a"), read("b")];
}

/** A pair that any working model finds to agree. */
export const PLAIN: [string, string] = [
  "The council approved the new library on Monday. Parking is free.",
  "Councillors met for three hours. The council approved the new library on Monday.",
];
