// One visitor in Chromium, with a host and a browser profile of their own.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, before } from "node:test";
import axe from "axe-core";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { Host } from "./host.ts";
import { which } from "./programs.ts";

export const LAUNCH = {
  executablePath: process.env.CHROMIUM ?? which("chromium", "chromium-browser", "google-chrome"),
};

let browser: Browser;
before(async () => {
  assert.ok(LAUNCH.executablePath, "These tests need Chromium: put it on the PATH, or name it in $CHROMIUM.");
  browser = await chromium.launch(LAUNCH);
});
after(() => browser?.close());

export class Visit {
  readonly host: Host;
  readonly page: Page;
  /** Uncaught errors, panics among them. Leaving with any fails the test. */
  readonly errors: string[] = [];

  constructor(host: Host, page: Page) {
    this.host = host;
    this.page = page;
    page.on("pageerror", (error) => this.errors.push(error.message));
  }

  /** A blank tab, so that a test can prepare before it calls `open`. */
  static async start(options: BrowserContextOptions = {}): Promise<Visit> {
    const context = await browser.newContext({ reducedMotion: "reduce", ...options });
    context.setDefaultTimeout(120_000);
    return new Visit(await Host.start(), await context.newPage());
  }

  /** The open page, for tests that need no model. */
  static async withoutModel(options: BrowserContextOptions = {}): Promise<Visit> {
    const visit = await Visit.start(options);
    visit.host.withholdModel();
    await visit.open();
    return visit;
  }

  /** Another tab of the same visitor. It is closed with the first. */
  async newTab(): Promise<Visit> {
    return new Visit(this.host, await this.page.context().newPage());
  }

  async open(query = ""): Promise<void> {
    await this.page.goto(this.host.url + query);
    await this.summary.waitFor();
  }

  async reload(): Promise<void> {
    await this.page.reload();
    await this.summary.waitFor();
  }

  get summary() {
    return this.page.getByTestId("summary");
  }

  box(side: "A" | "B") {
    return this.page.getByLabel(`Text ${side}`);
  }

  press(name: string): Promise<void> {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  until(state: string): Promise<void> {
    return this.page.locator(`[data-testid=summary][data-state=${state}]`).waitFor();
  }

  untilModel(state: string): Promise<void> {
    return this.page.locator(`[data-testid=model][data-state=${state}]`).waitFor();
  }

  untilOffline(): Promise<void> {
    return this.page.locator("[data-testid=model][data-offline=true]").waitFor();
  }

  async submit(a: string, b: string): Promise<void> {
    await this.box("A").fill(a);
    await this.box("B").fill(b);
    await this.press("Find overlap");
  }

  /** The summary for two texts. */
  async compare(a: string, b: string): Promise<string> {
    await this.submit(a, b);
    await this.page.locator("[data-testid=summary]:is([data-state=done], [data-state=failed])").waitFor();
    assert.equal(await this.alerts(), "");
    return (await this.summary.textContent()) ?? "";
  }

  async alerts(): Promise<string> {
    return (await this.page.getByRole("alert").allTextContents()).join("");
  }

  /** Gives a box a file, and waits until it has been read or refused. */
  async pick(side: "A" | "B", file: string | { name: string; buffer: Buffer }): Promise<void> {
    const picked = typeof file === "string" ? file : { ...file, mimeType: "application/octet-stream" };
    await this.page.getByTestId(`file-${side}`).setInputFiles(picked);
    await this.page.getByRole("button", { name: "Stop reading" }).waitFor({ state: "detached" });
  }

  async exported(format: "HTML" | "Markdown" | "JSON"): Promise<string> {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(`Export ${format}`)]);
    return readFile(await download.path(), "utf8");
  }

  /** Fails on whatever axe-core finds, and if the page scrolls sideways. */
  async audit(): Promise<void> {
    await this.page.evaluate(axe.source);
    const { violations } = await this.page.evaluate<axe.AxeResults>("axe.run({ preload: false })");
    assert.deepEqual(
      violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
      [],
    );
    assert.ok(await this.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), "scrolls sideways");
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.page.context().close();
    this.host.stop();
    assert.deepEqual(this.errors, []);
  }
}
