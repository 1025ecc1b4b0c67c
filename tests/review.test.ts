// Reading an answer, deciding on it, and keeping it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { A, B, MARKUP, openReport, REPORT } from "./support/report.ts";
import { Visit } from "./support/visit.ts";

/** The lit text of each source, if it is within that source's visible part. */
function lit(visit: Visit): Promise<string[]> {
  return visit.page.getByTestId(/source-[AB]/).evaluateAll((panes) =>
    panes.map((pane) => {
      const frame = pane.getBoundingClientRect();
      const inView = (box: DOMRect) => box.top >= frame.top && box.bottom <= frame.bottom;
      const pieces = [...pane.querySelectorAll(".lit")].filter((piece) => inView(piece.getBoundingClientRect()));
      return pieces.map((piece) => piece.textContent).join("");
    }),
  );
}

async function review(visit: Visit): Promise<void> {
  await visit.page.getByLabel("Name of source A").fill("The Herald");
  await visit.press("Reject statement 1");
  await visit.press("Edit statement 2");
  await visit.page.getByLabel("Your words for statement 2").fill("The mayor gave a speech.");
  await visit.page.keyboard.press("Enter");
  await visit.press("Confirm dispute 1");
}

test("the answer comes first, and the sources are whole and marked by more than colour", async () => {
  await using visit = await Visit.withoutModel();
  await openReport(visit);
  assert.deepEqual(await visit.page.getByRole("heading", { level: 2 }).allTextContents(), [
    "Both say",
    "Statements and their evidence 2",
    "Other matching passages 1",
    "Disputes 1",
    "Found only in The Courier 1",
    "Found only in The Wire 1",
    "Sources",
  ]);
  assert.match(await visit.page.locator(".coverage").innerText(), /25% of The Courier.*50% of The Wire/s);
  assert.deepEqual(await visit.page.getByTestId(/source-[AB]/).allTextContents(), [A, B]);
  const underline = (text: string) =>
    visit.page
      .getByTestId("source-A")
      .getByText(text, { exact: true })
      .evaluate((piece) => getComputedStyle(piece).textDecorationLine + getComputedStyle(piece).textDecorationStyle);
  const styles = await Promise.all(["The bridge opened in May", "£4m", MARKUP, ", on time."].map(underline));
  assert.equal(new Set(styles).size, 4);
});

test("pointing at or focusing a finding lights its passages and scrolls both sources to them", async () => {
  await using visit = await Visit.withoutModel();
  await openReport(visit);
  await visit.page.locator("summary", { hasText: "The mayor spoke." }).hover();
  assert.deepEqual(await lit(visit), ["The mayor spoke first.", "The mayor spoke at length."]);
  await visit.page.mouse.move(0, 0);
  await visit.page.getByRole("button", { name: "Confirm dispute 1" }).focus();
  assert.deepEqual(await lit(visit), ["It cost £4m.", "It cost £6m."]);
});

test("on a phone, a tap shows both passages in place", async () => {
  await using visit = await Visit.withoutModel({ viewport: { width: 360, height: 740 }, hasTouch: true });
  await openReport(visit);
  const quotes = visit.page.locator(".statements blockquote").filter({ visible: true });
  assert.equal(await quotes.count(), 0);
  await visit.page.locator("summary", { hasText: "The bridge opened" }).tap();
  assert.deepEqual(await quotes.allTextContents(), ["The bridge opened in May, on time.", "In May the bridge opened."]);
});

test("decisions reach the summary, the clipboard and every export, and can be taken back", async () => {
  await using visit = await Visit.withoutModel({ permissions: ["clipboard-read", "clipboard-write"] });
  await openReport(visit);
  await review(visit);
  assert.equal(await visit.summary.textContent(), "The mayor gave a speech.");
  await visit.press("Copy summary");
  await visit.page.getByText("Summary copied.").waitFor();
  assert.equal(await visit.page.evaluate(() => navigator.clipboard.readText()), "The mayor gave a speech.");
  for (const format of ["HTML", "Markdown", "JSON"] as const) {
    const exported = await visit.exported(format);
    for (const part of [/The Herald/, /rejected/i, /confirmed/i, /The mayor gave a speech/, /spoke at length/]) {
      assert.match(exported, part, `${format} lacks ${part}`);
    }
  }

  const saved = await visit.exported("JSON");
  await visit.press("Reject statement 1");
  await visit.press("Revert statement 2");
  assert.equal(await visit.summary.textContent(), REPORT.comparison.summary);
  await openReport(visit, saved);
  assert.equal(await visit.summary.textContent(), "The mayor gave a speech.");
});

test("markup in a text or a name stays text, in the page and in the HTML report", async () => {
  await using visit = await Visit.withoutModel();
  await openReport(visit);
  await visit.page.getByLabel("Name of source B").fill(MARKUP);
  const report = await visit.newTab();
  await report.page.setContent(await visit.exported("HTML"));
  for (const { page } of [visit, report]) {
    assert.ok((await page.locator("body").innerText()).includes(MARKUP));
    assert.equal(await page.locator("img").count(), 0);
  }
});

test("a reload keeps each tab's work, a new tab gets the latest, and Clear removes it", async () => {
  await using visit = await Visit.withoutModel();
  await openReport(visit);
  await review(visit);
  await visit.reload();
  assert.equal(await visit.summary.textContent(), "The mayor gave a speech.");
  assert.equal(await visit.summary.getAttribute("data-state"), "done");

  const other = await visit.newTab();
  await other.open();
  assert.equal(await other.page.getByLabel("Name of source A").inputValue(), "The Herald");
  await other.box("A").fill("Other work.");
  await other.reload();
  await visit.reload();
  assert.deepEqual([await visit.box("A").inputValue(), await other.box("A").inputValue()], [A, "Other work."]);
  await other.page.close();

  await visit.press("Clear");
  assert.deepEqual([await visit.box("A").inputValue(), await visit.summary.textContent()], ["", ""]);
  await visit.press("Undo");
  assert.equal(await visit.summary.textContent(), "The mayor gave a speech.");
  await visit.press("Clear");
  await visit.reload();
  assert.notEqual(await visit.box("A").inputValue(), A);
  const stored = async () => sessionStorage.length + (await (await caches.open("overlap-work")).keys()).length;
  assert.equal(await visit.page.evaluate(stored), 0);
});

test("work in the stored format of version 1 is restored", async () => {
  await using visit = await Visit.withoutModel();
  const answer = { report: REPORT, strictness: "strict", origin: { engine: "cpu" } };
  const work = JSON.stringify({ version: 1, a: REPORT.a, b: REPORT.b, strictness: "strict", answer });
  await visit.page.evaluate(([key, json]) => sessionStorage.setItem(key, json), [`${visit.host.url}work.json`, work]);
  await visit.reload();
  assert.equal(await visit.summary.textContent(), REPORT.comparison.summary);
  assert.ok(await visit.page.getByRole("radio", { name: "Strict" }).isChecked());
});

test("an example's name outlasts an edit, but not a text that is pasted over it", async () => {
  await using visit = await Visit.withoutModel();
  const text = await visit.box("A").inputValue();
  for (const edited of [`New. ${text}`, `New. ${text} More.`]) await visit.box("A").fill(edited);
  assert.notEqual(await visit.page.getByLabel("Name of source A").inputValue(), "");

  await visit.page.getByLabel("Name of source B").fill("My notes");
  for (const side of ["A", "B"] as const) await visit.box(side).fill("Quite another account.");
  const names = await visit.page.getByLabel("Name of source").all();
  assert.deepEqual(await Promise.all(names.map((name) => name.inputValue())), ["", "My notes"]);
});

test("a printed page has every passage and no controls", async () => {
  await using visit = await Visit.withoutModel();
  await openReport(visit);
  await visit.page.emulateMedia({ media: "print" });
  await visit.page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  assert.equal(await visit.page.locator(".statements blockquote").filter({ visible: true }).count(), 4);
  assert.equal(await visit.page.getByRole("button").count(), 0);
  assert.ok(await visit.page.getByTestId("source-A").evaluate((pane) => pane.scrollHeight <= pane.clientHeight));
});
