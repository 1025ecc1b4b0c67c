// The view that times a device.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Visit } from "./support/visit.ts";

test("the Speed view times every case, and a sequence's output does not depend on its batch", async () => {
  await using visit = await Visit.start();
  await visit.open();
  await visit.page.getByRole("link", { name: "Speed" }).click();
  await visit.press("Time this device");
  await visit.page.locator("[data-testid=speed][data-state=done]").waitFor();
  const rows = await visit.page.locator("tbody tr").all();
  assert.equal(rows.length, 4);
  for (const row of rows) assert.match(await row.innerText(), /^(1|16)\t(32|128)\t\d+\t[1-9]\d*$/);
  const [short, long, shortInBatch, longInBatch] = await Promise.all(
    rows.map((row) => row.getAttribute("data-sample")),
  );
  assert.deepEqual([short, long], [shortInBatch, longInBatch]);
  assert.notEqual(short, long);
});
