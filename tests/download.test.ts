// Getting the model from a host and a browser that misbehave.

import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { test } from "node:test";
import { gunzipSync, gzipSync } from "node:zlib";
import { APP, PIECES } from "./support/host.ts";
import { commandLine, PLAIN } from "./support/programs.ts";
import { Visit } from "./support/visit.ts";

const EXPECTED = commandLine(...PLAIN).summary;
const LAST = PIECES[PIECES.length - 1];
const WEIGHTS = "overlap-weights-1";

function storedPieces(visit: Visit): Promise<number> {
  return visit.page.evaluate(async (name) => (await (await caches.open(name)).keys()).length, WEIGHTS);
}

test("a first answer needs at most 2 MB of code and 60 MB in all, in pieces of at most 20 MB", async () => {
  await using visit = await Visit.start({ serviceWorkers: "block" });
  await visit.open();
  assert.equal(await visit.compare(...PLAIN), EXPECTED);
  assert.ok(visit.host.requests.includes(`${APP}/engine-relaxed_bg.wasm`));
  assert.ok(!visit.host.requests.some((path) => path.includes("reader")));

  const code = [...new Set(visit.host.requests)].filter((path) => !PIECES.includes(path));
  const sum = (sizes: number[]) => sizes.reduce((total, size) => total + size) / 1e6;
  const codeMb = sum(code.map((path) => gzipSync(readFileSync(`dist/${path || "index.html"}`)).length));
  const pieces = PIECES.map((path) => statSync(`dist/${path}`).size);
  assert.ok(codeMb <= 2, `${codeMb} MB of code`);
  assert.ok(codeMb + sum(pieces) <= 60, `${sum(pieces)} MB of weights`);
  assert.ok(Math.max(...pieces) <= 20e6);
});

test("a wrong or broken piece is not stored, and a retry fetches only what is missing", async () => {
  await using visit = await Visit.start();
  const piece = readFileSync(`dist/${LAST}`);
  const altered = gunzipSync(piece);
  altered.fill(0, 1000, 9000);
  const forgery = Buffer.alloc(piece.length);
  gzipSync(altered).copy(forgery);
  const faults: [RegExp, NonNullable<typeof visit.host.fault>][] = [
    [/something else in its place/, (_, to) => to.writeHead(200, { "cache-control": "max-age=999" }).end("<html>Hi")],
    [/damaged/, (_, to) => to.end(forgery)],
    [/error 503/, (_, to) => to.writeHead(503).end()],
    [
      /connection/,
      (_, to) => to.writeHead(200, { "content-length": piece.length }).write("x", () => to.destroy()) || 1,
    ],
  ];
  for (const [index, [message, fault]] of faults.entries()) {
    visit.host.fault = (path, response) => path === LAST && fault(path, response);
    await (index === 0 ? visit.open() : visit.press("Try again"));
    await visit.untilModel("failed");
    assert.match(await visit.page.getByTestId("model").innerText(), message);
    assert.equal(await storedPieces(visit), PIECES.length - 1);
  }
  visit.host.fault = undefined;
  visit.host.takePieces();
  assert.equal(await visit.compare(...PLAIN), EXPECTED);
  assert.deepEqual(visit.host.takePieces(), [LAST]);
});

test("a download shows its progress, can be paused, and resumes", async () => {
  await using visit = await Visit.start();
  const asked = Promise.withResolvers<void>();
  const dropped = Promise.withResolvers<void>();
  visit.host.fault = (path, response) => {
    if (path === LAST) asked.resolve(void response.on("close", dropped.resolve));
    return path === LAST;
  };
  await visit.open();
  await visit.submit(...PLAIN);
  await asked.promise;
  assert.match(await visit.page.getByTestId("model").innerText(), /\d\d of \d\d MB/);
  await visit.press("Pause");
  await dropped.promise;
  await visit.until("cancelled");

  visit.host.fault = undefined;
  visit.host.takePieces();
  await visit.press("Resume");
  await visit.untilModel("ready");
  assert.deepEqual(visit.host.takePieces(), [LAST]);
  assert.equal(await visit.compare(...PLAIN), EXPECTED);
});

test("two tabs can load at once; a later start fetches only stored pieces that are cut short or altered", async () => {
  await using visit = await Visit.start();
  const other = await visit.newTab();
  await Promise.all([visit.open("?workers=1"), other.open("?workers=1")]);
  assert.deepEqual(await Promise.all([visit.compare(...PLAIN), other.compare(...PLAIN)]), [EXPECTED, EXPECTED]);
  await other.page.close();

  await visit.page.evaluate(
    async ([name, short, altered]) => {
      const cache = await caches.open(name);
      const bytes = async (path: string) => (await (await cache.match(path))?.bytes()) ?? new Uint8Array();
      await cache.put(short, new Response((await bytes(short)).slice(0, 1000)));
      await cache.put(altered, new Response((await bytes(altered)).fill(0, 5000, 6000)));
    },
    [WEIGHTS, PIECES[0], PIECES[3]],
  );
  visit.host.takePieces();
  await visit.reload();
  assert.equal(await visit.compare(...PLAIN), EXPECTED);
  assert.deepEqual(visit.host.takePieces(), [PIECES[0], PIECES[3]]);
});

test("with storage full, the model runs from memory, is fetched once, and is not said to work offline", async () => {
  await using visit = await Visit.start();
  const devtools = await visit.page.context().newCDPSession(visit.page);
  await visit.page.goto(`${visit.host.url}icons/icon.svg`);
  await devtools.send("Storage.overrideQuotaForOrigin", { origin: new URL(visit.host.url).origin, quotaSize: 1e6 });
  await visit.open("?workers=2");
  assert.equal(await visit.compare(...PLAIN), EXPECTED);
  assert.deepEqual(visit.host.takePieces().sort(), PIECES.toSorted());
  assert.equal(await visit.page.getByTestId("model").innerText(), "Ready on the CPU");
});

test("with no storage at all, the page works and warns that a reload would lose the work", async () => {
  await using visit = await Visit.start();
  await visit.page.addInitScript(() => {
    const refuse = () => {
      throw new DOMException("Denied", "SecurityError");
    };
    for (const name of ["caches", "sessionStorage"]) Object.defineProperty(window, name, { get: refuse });
    Reflect.deleteProperty(Navigator.prototype, "serviceWorker");
  });
  const bare = `Object.defineProperty(self, "caches", {});\n${readFileSync(`dist/${APP}/worker.js`, "utf8")}`;
  visit.host.fault = (path, response) =>
    path.endsWith("/worker.js") && response.writeHead(200, { "content-type": "text/javascript" }).end(bare);
  await visit.open();
  await visit.submit(...PLAIN);
  await visit.until("done");
  assert.equal(await visit.summary.textContent(), EXPECTED);
  await visit.page.getByText("a reload would lose it").waitFor();
});
