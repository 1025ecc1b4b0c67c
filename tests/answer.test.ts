// The page and the engine together.

import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { commandLine, example, PLAIN } from "./support/programs.ts";
import { Visit } from "./support/visit.ts";

/** Scores differ in their last digits between processors, and so may the nearest of several distant passages. */
const withoutScores = (value: unknown) =>
  JSON.parse(JSON.stringify(value, (key, part) => (["confidence", "nearest"].includes(key) ? undefined : part)));

describe("with the model loaded", () => {
  let visit: Visit;
  before(async () => {
    visit = await Visit.start();
    await visit.open("?backend=cpu");
  });
  after(() => visit[Symbol.asyncDispose]());

  for (const name of ["news", "witnesses", "reviews", "policies"]) {
    test(`the page gives the command line's answer for ${name}`, async () => {
      const expected = commandLine(...example(name));
      assert.notEqual(expected.summary, "");
      assert.equal(await visit.compare(...example(name)), expected.summary);
      assert.equal(await visit.summary.getAttribute("data-backend"), "cpu");
      assert.equal(await visit.page.getByText("computed when this site was built").count(), 0);
      assert.deepEqual(withoutScores(JSON.parse(await visit.exported("JSON")).comparison), withoutScores(expected));
    });
  }

  test("the summary is done only while it answers the present input", async () => {
    await visit.compare(...PLAIN);
    await visit.box("B").fill("Something else.");
    assert.equal(await visit.summary.getAttribute("data-state"), "stale");
    await visit.box("B").fill(PLAIN[1]);
    assert.equal(await visit.summary.getAttribute("data-state"), "done");
  });

  test("empty and unrelated texts share nothing, and the page says so", async () => {
    const cases = [
      ["", "", /Both texts are empty/],
      [PLAIN[0], " \n", /Text B is empty/],
      ["Hello", "Bananas", /Nothing shared/],
      ["The volcano erupted on Sunday.", "Knead the dough for ten minutes.", /Nothing shared/],
    ] as const;
    for (const [a, b, reason] of cases) {
      assert.equal(await visit.compare(a, b), "");
      assert.equal(await visit.page.getByText(reason).count(), 1);
    }
  });

  test("identical texts share their sentences, however they are abbreviated", async () => {
    const text = "Gov. Reyes met Dr. Lee at 9 a.m. on Monday. Smith et al. described the dam in Fig. 2 of the report.";
    assert.equal(await visit.compare(text, text), text);
  });

  test("pasted text that is hard-wrapped gives the clean text's summary", async () => {
    const [a, b] = example("news");
    const wrapped = a.replace(/(.{40,}?) /g, "$1\r\n").replace("firefighters", "fire-\r\nfighters");
    assert.equal(await visit.compare(wrapped, b), await visit.compare(a, b));
  });

  test("all capitals get a result", async () => {
    assert.match(await visit.compare(PLAIN[0].toUpperCase(), PLAIN[1]), /approved the new library/i);
  });

  test("a long bracketed list of numbers gets a result", async () => {
    const list = Array.from({ length: 400 }, (_, index) => index).join(", ");
    assert.match(await visit.compare(`${PLAIN[0]} The scores were [${list}].`, PLAIN[1]), /approved the new library/);
  });

  test("text that is not English is refused by name, and stays in its box", async () => {
    const chinese = "市议会星期一批准了新图书馆的建设计划。工程将于明年春天开始，预计两年后完工。";
    await visit.submit(chinese, PLAIN[1]);
    await visit.until("failed");
    assert.match(await visit.alerts(), /Text A .*English/);
    assert.equal(await visit.box("A").inputValue(), chinese);
  });

  test("another strictness compares again, and keeps the decisions", async () => {
    await visit.compare(...PLAIN);
    await visit.press("Confirm statement 1");
    await visit.page.getByRole("radio", { name: "Generous" }).check();
    await visit.until("done");
    assert.deepEqual(JSON.parse(await visit.exported("JSON")).decisions.statements[0], { state: "confirmed" });
    await visit.page.getByRole("radio", { name: "Balanced" }).check();
    await visit.until("done");
  });

  test("a long run streams its findings, can be cancelled, and the next one works", async () => {
    const towns = ["Ashby", "Brill", "Corby", "Deal", "Ely", "Frome", "Goole", "Hythe", "Ilkley", "Jarrow"];
    const facts = Array.from({ length: 600 }, (_, n) => `The council of ${towns[n % 10]} planted ${n + 2} trees`);
    await visit.press("Clear");
    await visit.submit(`${facts.join(" last year. ")}.`, `${facts.join(" in its parks. ")}.`);
    await visit.page.locator("[data-testid=summary][data-state=working]", { hasText: "trees" }).waitFor();
    await visit.press("Cancel");
    await visit.until("cancelled");
    assert.match((await visit.summary.textContent()) ?? "", /trees/);
    assert.equal(await visit.page.getByRole("button", { name: "Export JSON" }).count(), 0);
    assert.equal(await visit.compare(...PLAIN), commandLine(...PLAIN).summary);
  });
});

test("the page opens on a finished, labelled example before the model has arrived", async () => {
  await using visit = await Visit.withoutModel();
  assert.equal(await visit.summary.getAttribute("data-state"), "done");
  assert.equal(await visit.summary.textContent(), commandLine(...example("news")).summary);
  assert.equal(await visit.page.getByText("computed when this site was built").count(), 1);
  await visit.press("Privacy policies");
  assert.equal(await visit.summary.textContent(), commandLine(...example("policies")).summary);
});

test("the example's summary can be read before the page's code has arrived", async () => {
  await using visit = await Visit.start();
  visit.host.fault = (path) => path.endsWith(".wasm");
  await visit.page.goto(visit.host.url, { waitUntil: "commit" });
  await visit.page.getByText(commandLine(...example("news")).summary).waitFor();
});

test("a text past the limit is refused without waiting for the model", async () => {
  await using visit = await Visit.withoutModel();
  await visit.submit(PLAIN[0], "It is so. ".repeat(33_334));
  await visit.until("failed");
  assert.match(await visit.alerts(), /Text B is too long.*100,000 words/);
});
