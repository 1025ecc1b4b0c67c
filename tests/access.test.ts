// For everyone: screen readers, keyboards, small screens, light and dark.

import assert from "node:assert/strict";
import { test } from "node:test";
import { openReport } from "./support/report.ts";
import { Visit } from "./support/visit.ts";

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 1280],
  ["light", 320],
  ["dark", 320],
] as const) {
  test(`axe-core finds nothing at ${width} pixels in ${colorScheme}`, async () => {
    await using visit = await Visit.withoutModel({ colorScheme, viewport: { width, height: 800 } });
    await openReport(visit);
    await visit.page.getByLabel("Name of source A").fill("W".repeat(100));
    await visit.press("Confirm dispute 1");
    await visit.press("Reject match 1");
    await visit.page.locator("summary").first().click();
    await visit.press("Edit statement 1");
    await visit.audit();

    await visit.press("Clear");
    await visit.pick("A", "readers/tests/fixtures/locked.pdf");
    await visit.submit("Waiting.", "Waiting.");
    await visit.audit();
  });
}

test("a finding can be opened, reworded and left by keyboard alone", async () => {
  await using visit = await Visit.withoutModel();
  await openReport(visit);
  const { keyboard } = visit.page;
  const focused = visit.page.locator(":focus");
  const tabTo = async (text: string) => {
    for (let presses = 0; presses < 40; presses++) {
      await keyboard.press("Tab");
      if ((await focused.textContent()) === text) return;
    }
    assert.fail(`Tab never reached ${text}`);
  };
  await tabTo("The bridge opened in May.");
  await keyboard.press("Enter");
  assert.ok(await visit.page.locator(".statements blockquote").first().isVisible());
  await tabTo("Edit");
  await keyboard.press("Enter");
  await keyboard.type(" It is blue.");
  await keyboard.press("Enter");
  assert.equal(await visit.summary.textContent(), "The bridge opened in May. It is blue. The mayor spoke.");
  assert.equal(await focused.getAttribute("aria-label"), "Edit statement 1");
});
