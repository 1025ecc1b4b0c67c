// The pool of workers, and the two builds of the engine.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import type { Worker } from "playwright-core";
import { APP } from "./support/host.ts";
import { commandLine, example, PLAIN } from "./support/programs.ts";
import { Visit } from "./support/visit.ts";

async function runners(visit: Visit): Promise<Worker[]> {
  const workers = visit.page.workers();
  const names = await Promise.all(workers.map((worker) => worker.evaluate(() => self.name)));
  return workers.filter((_, index) => names[index] === "runner");
}

/** Makes a runner count its jobs in `self.jobs`, or crash on the next one. */
function onJobs(runner: Worker, action: "count" | "crash"): Promise<void> {
  return runner.evaluate((action) => {
    if (action === "crash") self.onmessage = () => reportError(new RangeError("Out of memory"));
    else addEventListener("message", () => Reflect.set(self, "jobs", (Reflect.get(self, "jobs") ?? 0) + 1));
  }, action);
}

test("several runners share the work with no special headers, and outlive one another", async () => {
  await using visit = await Visit.start();
  await visit.open("?workers=2");
  await visit.untilOffline();
  await visit.compare(...example("reviews"));
  assert.equal(await visit.page.evaluate(() => crossOriginIsolated), false);
  const both = await runners(visit);
  assert.equal(both.length, 2);

  for (const runner of both) await onJobs(runner, "count");
  await visit.compare(...example("news"));
  for (const runner of both) assert.ok(await runner.evaluate(() => Reflect.get(self, "jobs") > 0));

  await onJobs(both[0], "crash");
  assert.equal(await visit.compare(...example("policies")), commandLine(...example("policies")).summary);

  await onJobs(both[1], "crash");
  await visit.submit(...PLAIN);
  await visit.until("failed");
  assert.match(await visit.alerts(), /The model stopped/);
  assert.equal(await visit.compare(...PLAIN), commandLine(...PLAIN).summary);
  visit.errors.length = 0;
});

test("a browser without relaxed SIMD loads the other build, and gets the same answer", async () => {
  await using visit = await Visit.start({ serviceWorkers: "block" });
  const older = `WebAssembly.validate = () => false;\n${readFileSync(`dist/${APP}/worker.js`, "utf8")}`;
  visit.host.fault = (path, response) =>
    path.endsWith("/worker.js") && response.writeHead(200, { "content-type": "text/javascript" }).end(older);
  await visit.open("?workers=1");
  assert.equal(await visit.compare(...example("witnesses")), commandLine(...example("witnesses")).summary);
  assert.ok(visit.host.requests.includes(`${APP}/engine_bg.wasm`));
  assert.ok(!visit.host.requests.includes(`${APP}/engine-relaxed_bg.wasm`));
});

test("memory stays flat over 100 runs", async () => {
  await using visit = await Visit.start();
  await visit.open("?workers=1");
  // Starting a module that is already running returns its exports.
  const size = async (url: string) => (await (await import(url)).default()).memory.buffer.byteLength as number;
  const megabytes = async () => {
    const workers = visit.page
      .workers()
      .map((worker) => worker.evaluate(size, `${visit.host.url}${APP}/engine-relaxed.js`));
    const sizes = await Promise.all([visit.page.evaluate(size, `${visit.host.url}${APP}/page.js`), ...workers]);
    assert.equal(sizes.length, 3);
    return sizes.reduce((sum, bytes) => sum + bytes) / 1e6;
  };
  const run = (n: number) => visit.compare(`The farm sold ${n} sheep in May.`, `The farm sold ${n} sheep.`);
  for (let n = 2; n < 12; n++) await run(n);
  const before = await megabytes();
  for (let n = 12; n < 112; n++) await run(n);
  const growth = (await megabytes()) - before;
  assert.ok(growth < 8, `grew by ${growth} MB from ${before}`);
});
