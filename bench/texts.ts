// Two accounts of a given length, from the model-written documents of the training data.

import { hash } from "node:crypto";
import { globSync, readFileSync } from "node:fs";

type Pair = [string, string];

const SENTENCES: Pair = [
  "The city council voted on Monday to close the old harbour bridge for repairs after engineers found two cracked beams.",
  "After a heated debate, the council voted to close the harbour bridge for repairs, forcing commuters onto the ring road.",
];

const count = (text: string) => text.match(/\S+/g)?.length ?? 0;

function documents(): Pair[] {
  const lines = globSync("data/train/linked/*.jsonl").flatMap((file) => readFileSync(file, "utf8").trim().split("\n"));
  const cases: { id: string; a: string; b: string }[] = lines.map((line) => JSON.parse(line));
  // The hash mixes the genres, in the same way on every run.
  const mixed = cases.toSorted((x, y) => hash("sha1", x.id).localeCompare(hash("sha1", y.id)));
  return mixed.map(({ a, b }) => [a, b]);
}

/**
 * Texts of exactly `words` words each. They are one pair of documents if any is long enough, else many pairs end to
 * end. No document comes twice, since a repeated sentence is served from the cache.
 */
export function texts(words: number): Pair {
  const pairs = [SENTENCES, ...documents()];
  const length = (pair: Pair) => count(pair.join(" "));
  const fitting = pairs.filter((pair) => pair.every((text) => count(text) >= words));
  const chosen = fitting.length > 0 ? fitting.toSorted((x, y) => length(x) - length(y)).slice(0, 1) : pairs;
  const side = (side: number) => {
    const whole = chosen.map((pair) => pair[side]).join("\n\n");
    const all = whole.match(/\S+\s*/g) ?? [];
    if (all.length < words) throw new Error(`The documents hold only ${all.length} words a side.`);
    return all.slice(0, words).join("").trimEnd();
  };
  return [side(0), side(1)];
}
