// The backbone's six layers: ours through the page's Speed view, and the peer's in a tab beside it.

import { availableParallelism } from "node:os";
import { setTimeout } from "node:timers/promises";
import type { Browser, Page } from "playwright-core";
import { host, settle } from "./browser.ts";
import { cosine, geometricMean, median } from "./figures.ts";
import { buildGraph } from "./peer/graph.ts";
import { CASES, openPeer, peerRoutes, type Timing } from "./peer/tab.ts";

/** Two engines that run the same layers on the same tokens agree at least this well, despite their rounding. */
const LEAST_COSINE = 0.9;

async function timeOurs(page: Page): Promise<Timing[]> {
  await page.getByRole("button", { name: "Time this device" }).click();
  await page.locator("[data-testid=speed][data-state=done]").waitFor({ timeout: 600_000 });
  const read = (rows: HTMLElement[]) =>
    rows.map(({ dataset }) => ({ ms: Number(dataset.ms), sample: JSON.parse(dataset.sample ?? "") }));
  return page.locator("[data-testid=speed] tbody tr").evaluateAll(read);
}

export async function timeEncoder(browser: Browser, rounds: number) {
  console.error("Building the peer's model");
  using site = await host(peerRoutes({ q8: await buildGraph("q8"), f32: await buildGraph("f32") }));
  await using context = await browser.newContext();
  await using peers = await browser.newContext();
  const openOurs = async (query: string) => {
    const page = await context.newPage();
    await page.goto(`${site.url}?backend=cpu${query}#speed`);
    await settle(page);
    return () => timeOurs(page);
  };

  // The peer gets the faster of its two precisions.
  const [q8, f32] = [await openPeer(peers, site.url, "q8", 1), await openPeer(peers, site.url, "f32", 1)];
  const [[trialQ8], [trialF32]] = [await q8(CASES.slice(0, 1)), await f32(CASES.slice(0, 1))];
  const precision = trialQ8.ms < trialF32.ms ? "q8" : "f32";
  const engines = {
    ours_one_thread: await openOurs("&workers=1"),
    peer_one_thread: precision === "q8" ? q8 : f32,
    ours_all_cores: await openOurs(""),
    peer_with_headers: await openPeer(peers, site.url, precision, Math.min(4, availableParallelism())),
  };
  type Name = keyof typeof engines;

  // They take turns, so that a change in the machine's load falls on all alike.
  const runs: { name: string; timings: Timing[] }[] = [];
  for (let round = 1; round <= rounds; round++) {
    console.error(`Timing the encoder, round ${round} of ${rounds}`);
    for (const [name, time] of Object.entries(engines)) {
      // The peer's threads spin for a while after their work.
      await setTimeout(1000);
      runs.push({ name, timings: await time() });
    }
  }
  const agreements = runs.flatMap(({ timings }) =>
    timings.map(({ sample }, index) => cosine(runs[0].timings[index].sample, sample)),
  );
  const encoder_least_cosine = Math.min(...agreements);
  if (!(encoder_least_cosine > LEAST_COSINE)) throw new Error(`The engines disagree: cosine ${encoder_least_cosine}.`);

  const ms = (name: string, index: number) =>
    median(runs.filter((run) => run.name === name).map((run) => run.timings[index].ms));
  const speedup = (ours: Name, peer: Name, leastBatch: number) =>
    geometricMean(CASES.flatMap(({ batch }, index) => (batch < leastBatch ? [] : ms(peer, index) / ms(ours, index))));
  return {
    encoder_speedup_one_thread: speedup("ours_one_thread", "peer_one_thread", 1),
    // On a plain static host the peer has one thread.
    encoder_speedup_all_cores: speedup("ours_all_cores", "peer_one_thread", 16),
    encoder_speedup_all_cores_with_headers: speedup("ours_all_cores", "peer_with_headers", 16),
    encoder_least_cosine,
    peer_precision: precision,
    peer_trial_q8_ms: trialQ8.ms,
    peer_trial_f32_ms: trialF32.ms,
    encoder_ms: CASES.map((shape, index) => ({
      ...shape,
      ...Object.fromEntries(Object.keys(engines).map((name) => [name, ms(name, index)])),
    })),
  };
}
