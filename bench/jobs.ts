// Whole comparisons, through the page and through the command line. Each starts with empty caches.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempDisposableSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { OVERLAP } from "../site/steps.ts";
import { host, relaunch, settle } from "./browser.ts";
import { median } from "./figures.ts";
import { texts } from "./texts.ts";

/** Longer jobs are run once. */
const MOST_WORDS_REPEATED = 1000;

/** The most resident memory that a running process has had. Only Linux tells. */
function peakMegabytes(pid: number | undefined): number {
  try {
    return (Number(readFileSync(`/proc/${pid}/status`, "utf8").match(/VmHWM:\s*(\d+)/)?.[1]) * 1024) / 1e6;
  } catch {
    return Number.NaN;
  }
}

async function commandLine(folder: string, pair: string[]) {
  const files = pair.map((_, side) => join(folder, `${side}.txt`));
  for (const [side, file] of files.entries()) writeFileSync(file, pair[side]);
  let command_mb = Number.NaN;
  const start = performance.now();
  const child = spawn(OVERLAP, ["summarize", ...files, "--json"], { stdio: "ignore" });
  using _ = setInterval(() => (command_mb = peakMegabytes(child.pid) || command_mb), 10);
  const [status] = await once(child, "exit");
  if (status !== 0) throw new Error(`${OVERLAP} ended with status ${status}.`);
  return { command_s: (performance.now() - start) / 1000, command_mb };
}

/** Runs in the page from its start, and marks when the model is ready. */
function markReady() {
  new MutationObserver((_, observer) => {
    if (!document.querySelector("[data-testid=model][data-state=ready]")) return;
    performance.mark("ready");
    observer.disconnect();
  }).observe(document, { subtree: true, childList: true, attributes: true });
}

/** Runs in the page: presses the button, and times what follows. */
function pressAndTime(button: HTMLElement) {
  const summary = () => document.querySelector<HTMLElement>("[data-testid=summary]");
  const [earlier, start] = [summary()?.textContent, performance.now()];
  let first_statement_s = Number.NaN;
  return new Promise<{ first_statement_s: number; page_s: number; warm_start_s: number }>((resolve, reject) => {
    new MutationObserver(() => {
      const [text, state, page_s] = [
        summary()?.textContent,
        summary()?.dataset.state,
        (performance.now() - start) / 1000,
      ];
      if (text && text !== earlier) first_statement_s ||= page_s;
      if (state === "failed") reject(new Error(document.querySelector("[role=alert]")?.textContent));
      const warm_start_s = performance.getEntriesByName("ready")[0].startTime / 1000;
      if (state === "done") resolve({ warm_start_s, first_statement_s, page_s });
    }).observe(summary() ?? document, { subtree: true, childList: true, attributes: true, characterData: true });
    button.click();
  });
}

async function inPage(profile: string, url: string, [a, b]: string[]) {
  await using context = await relaunch(profile);
  const [page] = context.pages();
  await page.addInitScript(markReady);
  // The page keeps the last texts and their answer. Only the code and the model are to be stored.
  await page.goto(`${url}manifest.webmanifest`);
  await page.evaluate(() => caches.delete("overlap-work"));
  await page.goto(url);
  await settle(page);
  await page.getByLabel("Text A").fill(a);
  await page.getByLabel("Text B").fill(b);
  const times = await page.getByRole("button", { name: "Find overlap" }).evaluate(pressAndTime);

  // The page and all its workers live in one process, the largest of the renderers.
  const session = await context.browser()?.newBrowserCDPSession();
  const processes = (await session?.send("SystemInfo.getProcessInfo"))?.processInfo ?? [];
  const renderers = processes.filter(({ type }) => type === "renderer");
  return { ...times, page_mb: Math.max(...renderers.map(({ id }) => peakMegabytes(id))) };
}

export async function timeJobs(sizes: number[], rounds: number) {
  using site = await host();
  using folder = mkdtempDisposableSync(join(tmpdir(), "overlap-bench-"));
  const profile = join(folder.path, "profile");
  await inPage(profile, site.url, texts(20));

  const [jobs, starts]: [Record<string, number>[], number[]] = [[], []];
  for (const words of sizes) {
    console.error(`Comparing ${words} words a side`);
    const [pair, runs]: [string[], Record<string, number>[]] = [texts(words), []];
    while (runs.length < (words <= MOST_WORDS_REPEATED ? rounds : 1)) {
      const { warm_start_s, ...page } = await inPage(profile, site.url, pair);
      starts.push(warm_start_s);
      runs.push({ words, ...page, ...(await commandLine(folder.path, pair)) });
    }
    jobs.push(Object.fromEntries(Object.keys(runs[0]).map((name) => [name, median(runs.map((run) => run[name]))])));
  }
  return { warm_start_s: median(starts), jobs };
}
