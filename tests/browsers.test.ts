// The whole path in Firefox and WebKit, online and then offline. Each is skipped where it is not installed.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { firefox, webkit } from "./support/drivers.ts";
import { Host } from "./support/host.ts";
import { commandLine, example, which } from "./support/programs.ts";

const BROWSERS = [
  { name: "Firefox", drive: firefox, program: which("firefox", "firefox-esr") },
  { name: "WebKit", drive: webkit, program: which("WebKitWebDriver") },
];
const [A, B] = example("reviews");
const PDF = readFileSync("readers/tests/fixtures/bridge.pdf", "base64");

/** Runs in the page: compares two texts, then reads a PDF. */
async function useThePage(a: string, b: string, pdf: string) {
  const find = async <T extends HTMLElement>(selector: string): Promise<T> => {
    for (;;) {
      await new Promise((resolve) => setTimeout(resolve, 100));
      const failure = document.querySelector("[data-testid=model][data-state=failed], .warning, .problem:not(:empty)");
      if (failure?.textContent) throw new Error(failure.textContent);
      const found = document.querySelector<T>(selector);
      if (found) return found;
    }
  };
  (await find(".clear")).click();
  const boxes = [await find<HTMLTextAreaElement>("#text-A"), await find<HTMLTextAreaElement>("#text-B")];
  for (const [index, box] of boxes.entries()) {
    box.value = [a, b][index];
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }
  (await find(".controls .primary")).click();
  const summary = (await find("[data-testid=summary][data-state=done]")).textContent;

  const data = new DataTransfer();
  data.items.add(new File([Uint8Array.from(atob(pdf), (byte) => byte.charCodeAt(0))], "bridge.pdf"));
  const picker = await find<HTMLInputElement>("[data-testid=file-A]");
  picker.files = data.files;
  picker.dispatchEvent(new Event("change", { bubbles: true }));
  await find("[data-testid=summary][data-state=stale]");
  await find("[data-testid=model][data-offline=true]");
  return JSON.stringify({ summary, readPdf: /bridge/i.test(boxes[0].value) });
}

for (const { name, drive, program = "" } of BROWSERS) {
  const options = { skip: !program && `${name} is not installed`, timeout: 300_000 };
  test(`${name} gives the command line's answer and reads a PDF, also with the host gone`, options, async (t) => {
    const expression = `(${useThePage})(...${JSON.stringify([A, B, PDF])})`;
    const expected = JSON.stringify({ summary: commandLine(A, B).summary, readPdf: true });
    const [load, host] = [await drive(t, program), await Host.start()];
    t.after(() => host.stop());
    assert.equal(await load(host.url, expression), expected);
    host.stop();
    assert.equal(await load(`${host.url}?workers=1`, expression), expected);
  });
}
