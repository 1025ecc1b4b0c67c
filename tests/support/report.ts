// A saved report with every kind of finding, for tests that must not depend on what the model finds.

import type { Visit } from "./visit.ts";

export const MARKUP = '<img src=x onerror="document.title=1"> & <b>more</b>';

const filler = "Café life went on as usual that day. ".repeat(150);

export const A = `The bridge opened in May, on time. It cost £4m. ${MARKUP} Rain fell. ${filler}The mayor spoke first.`;
export const B = `In May the bridge opened. It cost £6m. Wet it was. Nobody swam. ${filler}The mayor spoke at length.`;

function span(source: string, text: string, marked = text) {
  const offset = (part: string) => Buffer.byteLength(source.slice(0, source.indexOf(part)));
  const range = (part: string) => ({ start: offset(part), end: offset(part) + Buffer.byteLength(part) });
  return { ...range(text), text, marks: [range(marked)] };
}

const sure = { confidence: 0.9, verbatim: false };

export const REPORT = {
  version: 1,
  a: { name: "The Courier", text: A },
  b: { name: "The Wire", text: B },
  comparison: {
    version: 1,
    summary: "The bridge opened in May. The mayor spoke.",
    statements: [
      {
        text: "The bridge opened in May.",
        a: span(A, "The bridge opened in May, on time.", "The bridge opened in May"),
        b: span(B, "In May the bridge opened."),
        ...sure,
      },
      {
        text: "The mayor spoke.",
        a: span(A, "The mayor spoke first."),
        b: span(B, "The mayor spoke at length."),
        ...sure,
      },
    ],
    passages: [{ a: span(A, "Rain fell."), b: span(B, "Wet it was."), ...sure }],
    conflicts: [{ a: span(A, "It cost £4m.", "£4m"), b: span(B, "It cost £6m.", "£6m"), confidence: 0.9 }],
    only_a: [{ passage: span(A, MARKUP), nearest: span(B, "Nobody swam.") }],
    only_b: [{ passage: span(B, "Nobody swam."), nearest: span(A, "Rain fell.") }],
    coverage: { a: 0.25, b: 0.5 },
  },
  decisions: {
    statements: [{ state: "unreviewed" }, { state: "unreviewed" }],
    passages: [{ state: "unreviewed" }],
    conflicts: [{ state: "unreviewed" }],
  },
};

export function openReport(visit: Visit, json = JSON.stringify(REPORT)): Promise<void> {
  return visit.pick("A", { name: "report.json", buffer: Buffer.from(json) });
}
