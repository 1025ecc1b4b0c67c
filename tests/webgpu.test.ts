// WebGPU in Chromium, on its software adapter. That is slow, so only one test runs a whole comparison on it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { type Browser, chromium } from "playwright-core";
import { APP, Host } from "./support/host.ts";
import { commandLine, PLAIN } from "./support/programs.ts";
import { LAUNCH, Visit } from "./support/visit.ts";

let browser: Browser;
before(async () => {
  browser = await chromium.launch({ ...LAUNCH, args: ["--enable-unsafe-webgpu"] });
});
after(() => browser?.close());

/** A visit whose workers each run `prelude` first. */
async function visitWith(query: string, prelude = ""): Promise<Visit> {
  const context = await browser.newContext({ serviceWorkers: "block" });
  context.setDefaultTimeout(300_000);
  const visit = new Visit(await Host.start(), await context.newPage());
  const script = `${prelude}\n${readFileSync(`dist/${APP}/worker.js`, "utf8")}`;
  visit.host.fault = (path, response) =>
    path.endsWith("/worker.js") && response.writeHead(200, { "content-type": "text/javascript" }).end(script);
  await visit.open(query);
  await visit.page.locator("[data-testid=model]:is([data-state=ready], [data-state=failed])").waitFor();
  return visit;
}

/** A prelude that passes a method's first argument through `change`, in which `this` is the method's owner. */
function intercept(method: string, change: string): string {
  return `{ const original = ${method};
    ${method} = function (first, ...rest) { return original.call(this, ${change}, ...rest); }; }`;
}

const AS_HARDWARE = `Object.defineProperty(GPUAdapterInfo.prototype, "isFallbackAdapter", { value: false });`;

const modelLine = (visit: Visit) => visit.page.getByTestId("model").innerText();

test("WebGPU gives the CPU's answer", async () => {
  const pair = ["Tom sold the farm.", "Tom sold the farm today."] as const;
  await using visit = await visitWith("?backend=webgpu");
  const summary = await visit.compare(...pair);
  assert.match(summary, /sold the farm/);
  assert.equal(summary, commandLine(...pair).summary);
  assert.equal(await visit.summary.getAttribute("data-backend"), "webgpu");
});

test("a hardware adapter is used unasked", async () => {
  await using visit = await visitWith("", AS_HARDWARE);
  assert.match(await modelLine(visit), /WebGPU/);
});

const REFUSED = {
  "a software adapter": "",
  "an adapter that computes wrongly":
    AS_HARDWARE +
    intercept("GPUDevice.prototype.createShaderModule", `{ code: first.code.replace("- 63.5", "- 60.0") }`),
  "a WebGPU that throws": `${AS_HARDWARE} GPUQueue.prototype.writeBuffer = () => { throw new RangeError("full"); };`,
};
for (const [name, prelude] of Object.entries(REFUSED)) {
  test(`${name} is passed over for the CPU`, async () => {
    await using visit = await visitWith("?workers=1", prelude);
    assert.match(await modelLine(visit), /CPU/);
  });
}

// Each strikes at the first buffer of over 100 kB that is made once the model has loaded.
const FAULTS = {
  "a lost device": "(this.destroy(), first)",
  "a failed allocation": "{ ...first, size: 2 ** 40 }",
};
for (const [name, fault] of Object.entries(FAULTS)) {
  test(`after ${name} the job is finished on the CPU`, async () => {
    const change = `self.armed && first.size > 1e5 ? ${fault} : first`;
    await using visit = await visitWith("?backend=webgpu", intercept("GPUDevice.prototype.createBuffer", change));
    assert.match(await modelLine(visit), /WebGPU/);
    for (const worker of visit.page.workers()) await worker.evaluate(() => Reflect.set(self, "armed", true));
    assert.equal(await visit.compare(...PLAIN), commandLine(...PLAIN).summary);
    assert.equal(await visit.summary.getAttribute("data-backend"), "cpu");
    await visit.page.getByTestId("model").getByText("CPU").waitFor();
  });
}
