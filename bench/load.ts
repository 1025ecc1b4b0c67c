// What a first visit downloads before it can give a first answer.

import { existsSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import type { Browser } from "playwright-core";
import { host } from "./browser.ts";
import { texts } from "./texts.ts";

export async function weighFirstLoad(browser: Browser) {
  console.error("Weighing a first visit");
  const files = new Set<string>();
  using site = await host((path) => void files.add(path === "/" ? "dist/index.html" : `dist${path}`));
  // The service worker stores the rest of the site, such as the file readers, but no answer waits for that.
  await using context = await browser.newContext({ serviceWorkers: "block" });
  const page = await context.newPage();
  await page.goto(site.url);
  const [a, b] = texts(20);
  await page.getByLabel("Text A").fill(a);
  await page.getByLabel("Text B").fill(b);
  await page.getByRole("button", { name: "Find overlap" }).click();
  await page.locator("[data-testid=summary][data-state=done]").waitFor({ timeout: 300_000 });

  const megabytes = (wanted: RegExp) => {
    const contents = [...files]
      .filter((file) => wanted.test(file) && existsSync(file))
      .map((file) => readFileSync(file));
    // Weights and fonts are compressed already.
    return contents.reduce((sum, bytes) => sum + Math.min(bytes.length, gzipSync(bytes).length), 0) / 1e6;
  };
  return { first_load_mb: megabytes(/./), first_load_code_mb: megabytes(/\.(html|css|js|wasm)$/) };
}
