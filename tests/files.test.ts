// The reader's own files.

import assert from "node:assert/strict";
import { mkdtempDisposable, truncate, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { Visit } from "./support/visit.ts";

const FIXTURES = "readers/tests/fixtures";

test("every kind of file gives its article, named after the file", async () => {
  await using visit = await Visit.withoutModel();
  const letters = async () => (await visit.box("B").inputValue()).replace(/[^a-z]/gi, "");
  await visit.pick("B", `${FIXTURES}/bridge.txt`);
  assert.equal(await visit.page.getByLabel("Name of source B").inputValue(), "bridge");
  const expected = await letters();
  assert.match(expected, /bridge/i);
  for (const name of ["bridge.md", "bridge.html", "bridge.docx", "bridge.pdf", "bridge-utf16.txt"]) {
    await visit.box("B").clear();
    await visit.pick("B", `${FIXTURES}/${name}`);
    assert.equal(await letters(), expected, name);
  }
});

test("a file that cannot be read is refused with its cause, and the box keeps its text", async () => {
  await using folder = await mkdtempDisposable(join(tmpdir(), "overlap-"));
  const huge = join(folder.path, "huge.txt");
  await writeFile(huge, "");
  await truncate(huge, 3e9);
  await using visit = await Visit.withoutModel();
  await visit.box("A").fill("Mine.");
  const cases = [
    [`${FIXTURES}/scanned.pdf`, /scanned\.pdf: .*scan/is],
    [`${FIXTURES}/locked.pdf`, /locked\.pdf: .*password/is],
    ["public/icons/icon-512.png", /icon-512\.png: .*text/is],
    [huge, /huge\.txt: .*50 MB/s],
    [{ name: "long.txt", buffer: Buffer.from("word ".repeat(4e6)) }, /long\.txt: .*100,000 words/],
    [{ name: "other.json", buffer: Buffer.from("[]") }, /not a saved Overlap report/],
  ] as const;
  for (const [file, cause] of cases) {
    await visit.pick("A", file);
    assert.match(await visit.alerts(), cause);
    assert.equal(await visit.box("A").inputValue(), "Mine.");
  }
});

test("one dropped file fills its box, which can be undone, and two fill both", async () => {
  await using visit = await Visit.withoutModel();
  const drop = async (texts: string[]) => {
    const dataTransfer = await visit.page.evaluateHandle((texts) => {
      const data = new DataTransfer();
      for (const text of texts) data.items.add(new File([text], "dropped.txt"));
      return data;
    }, texts);
    await visit.box("B").dispatchEvent("drop", { dataTransfer });
    await visit.page.getByText("Stop reading").first().waitFor({ state: "detached" });
  };
  const boxes = () => Promise.all([visit.box("A").inputValue(), visit.box("B").inputValue()]);
  await visit.press("Clear");
  await visit.box("B").fill("Mine.");
  await drop(["One."]);
  assert.deepEqual(await boxes(), ["", "One."]);
  await visit.press("Undo");
  assert.deepEqual(await boxes(), ["", "Mine."]);
  await drop(["First.", "Second."]);
  assert.deepEqual(await boxes(), ["First.", "Second."]);
});

test("when the readers cannot be loaded, the page says so", async () => {
  await using visit = await Visit.withoutModel();
  visit.host.fault = (path, response) => /weights|readers_bg/.test(path) && response.writeHead(404).end();
  await visit.pick("A", `${FIXTURES}/bridge.txt`);
  assert.match(await visit.alerts(), /reader could not be loaded/);
  visit.errors.length = 0;
});
