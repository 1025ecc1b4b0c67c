// The installed site: without its host, after an update, and kept to its own origin.

import assert from "node:assert/strict";
import { mkdtempDisposable } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { test } from "node:test";
import { chromium } from "playwright-core";
import { type Files, readFolder, writeRelease } from "../site/release.ts";
import { APP, Host, PIECES } from "./support/host.ts";
import { commandLine, PLAIN } from "./support/programs.ts";
import { LAUNCH, Visit } from "./support/visit.ts";

const EXPECTED = commandLine(...PLAIN).summary;

test("after one visit, every view, the model and the file readers work with the host gone", async () => {
  await using visit = await Visit.start();
  await visit.open();
  await visit.untilOffline();
  visit.host.stop();

  for (const link of await visit.page.getByRole("navigation").getByRole("link").all()) {
    await link.click();
    await visit.page.reload();
    await link.and(visit.page.locator("[aria-current=page]")).waitFor();
  }
  await visit.open("?backend=cpu");
  assert.equal(await visit.compare(...PLAIN), EXPECTED);
  await visit.untilOffline();
  await visit.pick("A", "readers/tests/fixtures/bridge.pdf");
  assert.match(await visit.box("A").inputValue(), /bridge/i);
});

test("an update brings new code whole, fetches no unchanged weights, and drops the old release", async () => {
  await using folder = await mkdtempDisposable(join(tmpdir(), "overlap-"));
  const app: Files = await readFolder(`dist/${APP}`);
  app.set("style.css", `${app.get("style.css")}:root { --release: next }`);
  await writeRelease(join(folder.path, "site"), app, new Map(PIECES.map((path) => [basename(path), `dist/${path}`])));
  const release = (tab: Visit) =>
    tab.page.evaluate(() => getComputedStyle(document.body).getPropertyValue("--release"));

  await using visit = await Visit.start();
  await visit.open("?workers=1");
  await visit.untilOffline();
  await visit.page.evaluate(async () =>
    (await caches.open("overlap-weights-1")).put("weights/old.bin", new Response()),
  );
  visit.host.folder = join(folder.path, "site");
  visit.host.takePieces();

  const next = await visit.newTab();
  await next.open("?workers=1");
  assert.equal(await release(next), "next");
  assert.equal(await next.compare(...PLAIN), EXPECTED);
  assert.ok(!visit.host.requests.some((path) => path.startsWith(APP)));
  assert.deepEqual(visit.host.takePieces(), []);
  await next.page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    while (!registration.waiting) await new Promise((resolve) => setTimeout(resolve, 100));
  });

  // The old tab still finds its own code, which the host no longer has.
  await visit.pick("A", "readers/tests/fixtures/bridge.docx");
  assert.match(await visit.box("A").inputValue(), /bridge/i);

  const [worker] = visit.page.context().serviceWorkers().slice(-1);
  await Promise.all([visit.page.goto("about:blank"), next.page.close()]);
  await worker.evaluate(async () => {
    const registration: ServiceWorkerRegistration = Reflect.get(self, "registration");
    const isActive = () => !registration.waiting && registration.active?.state === "activated";
    while (!isActive()) await new Promise((resolve) => setTimeout(resolve, 100));
  });
  visit.host.stop();
  await visit.open("?workers=1");
  assert.equal(await release(visit), "next");
  assert.equal(await visit.compare(...PLAIN), EXPECTED);
  const left = await visit.page.evaluate(async () => ({
    releases: (await caches.keys()).filter((name) => name.startsWith("overlap-site")).length,
    pieces: (await (await caches.open("overlap-weights-1")).keys()).length,
  }));
  assert.deepEqual(left, { releases: 1, pieces: PIECES.length });
});

test("no request leaves the site, and neither the page nor a worker could make one", async () => {
  const elsewhere = await Host.start();
  try {
    await using visit = await Visit.start();
    const requests: string[] = [];
    visit.page.context().on("request", (request) => requests.push(`${request.method()} ${request.url()}`));
    await visit.open("?workers=1");
    await visit.compare(...PLAIN);
    const html = `<link rel=stylesheet href=${elsewhere.url}><p>${PLAIN[0]}<img src=${elsewhere.url}>`;
    await visit.pick("A", { name: "page.html", buffer: Buffer.from(html) });
    const isOwn = (line: string) => line.startsWith(`GET ${visit.host.url}`) || /^GET (blob|data):/.test(line);
    assert.deepEqual(
      requests.filter((line) => !isOwn(line) || line.includes("council")),
      [],
    );

    const reach = (url: string) =>
      fetch(url, { mode: "no-cors" }).then(
        () => "reached",
        () => "blocked",
      );
    await visit.reload();
    await visit.untilModel("ready");
    const inWorkers = visit.page.workers().map((worker) => worker.evaluate(reach, elsewhere.url));
    const outcomes = await Promise.all([visit.page.evaluate(reach, elsewhere.url), ...inWorkers]);
    assert.deepEqual(outcomes, ["blocked", "blocked", "blocked"]);
    assert.deepEqual(elsewhere.requests, []);
  } finally {
    elsewhere.stop();
  }
});

test("Chromium finds the site installable", async () => {
  // A profile on disk, since nothing is installable in a private window.
  const context = await chromium.launchPersistentContext("", LAUNCH);
  await using visit = new Visit(await Host.start(), await context.newPage());
  visit.host.withholdModel();
  await visit.open();
  const devtools = await context.newCDPSession(visit.page);
  assert.deepEqual(await devtools.send("Page.getInstallabilityErrors"), { installabilityErrors: [] });
});
