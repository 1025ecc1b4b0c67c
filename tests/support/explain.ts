// The Explain view, and the trace that it must agree with.

import { execFileSync } from "node:child_process";
import type { Visit } from "./visit.ts";

export const STAGES = ["tokens", "encoder", "operator", "decoder", "verifier"];

interface Pass {
  tokens: { id: number }[];
  layers: number[][];
}

interface Side {
  reading: { words: { meaning: number[] }[] };
  alone: Pass;
  beside: Pass;
  keep: number[];
  choices: { next: number[][] };
}

export interface Trace {
  sides: [Side, Side];
  drafts: { text: string; support: { entails: number }[]; screen: number | null; judge: number | null }[];
}

/** What `overlap trace A B` prints. */
export function trace(a: string, b: string): Trace {
  return JSON.parse(execFileSync("target/release/overlap", ["trace", a, b], { encoding: "utf8", maxBuffer: 1 << 26 }));
}

export async function drawn({ page }: Visit): Promise<void> {
  for (const stage of STAGES) await page.locator(`[data-testid=stage-${stage}][data-state=done] svg`).first().waitFor();
}

export async function explain(visit: Visit, settings?: Record<string, string>): Promise<void> {
  const query = settings ? `?${new URLSearchParams({ v: "1", ...settings })}` : "";
  await visit.page.goto(`${visit.host.url}#explain${query}`);
  await drawn(visit);
}

export function choice({ page }: Visit, group: string) {
  return page.getByRole("radiogroup", { name: group, exact: true });
}

export function choose(visit: Visit, group: string, option: string): Promise<void> {
  return choice(visit, group).getByRole("radio", { name: option, exact: true }).check();
}

export function figure({ page }: Visit, name: string) {
  return page.locator(`#figure-${name} svg`);
}
