// The benchmark. `scripts/bench` prepares for it and runs it.

import { availableParallelism, cpus } from "node:os";
import { parseArgs } from "node:util";
import { launch } from "./browser.ts";
import { timeEncoder } from "./encoder.ts";
import { timeJobs } from "./jobs.ts";
import { weighFirstLoad } from "./load.ts";

const PARTS = ["encoder", "load", "jobs"];

const { values } = parseArgs({
  options: {
    json: { type: "boolean" },
    parts: { type: "string", default: PARTS.join() },
    words: { type: "string", default: "20,500,5000" },
    rounds: { type: "string", default: "3" },
    "no-build": { type: "boolean" },
  },
});
const [parts, words, rounds] = [values.parts.split(","), values.words.split(",").map(Number), Number(values.rounds)];
if (!parts.every((part) => PARTS.includes(part)) || ![...words, rounds].every((n) => Number.isInteger(n) && n > 0)) {
  console.error(`--parts takes some of ${PARTS.join()}; --words and --rounds take positive whole numbers.`);
  process.exit(2);
}

async function inOneBrowser() {
  await using browser = await launch();
  return {
    machine: `${cpus()[0]?.model}, ${availableParallelism()} cores, Chromium ${browser.version()}`,
    ...(parts.includes("load") && (await weighFirstLoad(browser))),
    ...(parts.includes("encoder") && (await timeEncoder(browser, rounds))),
  };
}

const results = { ...(await inOneBrowser()), ...(parts.includes("jobs") && (await timeJobs(words, rounds))) };
const round = (_: string, value: unknown) => (typeof value === "number" ? Number(value.toPrecision(4)) : value);
const json = JSON.stringify(results, round, 2);
if (values.json) console.log(json);
else {
  for (const [name, value] of Object.entries(JSON.parse(json))) {
    if (Array.isArray(value)) console.table(value);
    else console.log(`${name}: ${value}`);
  }
}
