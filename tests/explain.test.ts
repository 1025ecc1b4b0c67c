// Explain draws the engine's own numbers, and each control changes what is drawn.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { choice, choose, drawn, explain, figure, trace } from "./support/explain.ts";
import { commandLine } from "./support/programs.ts";
import { openReport } from "./support/report.ts";
import { Visit } from "./support/visit.ts";

const A = "The council approved the new library on Monday.";
const B = "After a long debate, the council approved the library.";

function percent(chance: number | null): string {
  if (chance === null) return "–";
  const rounded = Math.round(Math.fround(100 * chance));
  return { 0: "<1%", 100: ">99%" }[rounded] ?? `${rounded}%`;
}

async function changes(visit: Visit, name: string, act: () => Promise<unknown>): Promise<void> {
  const before = await figure(visit, name).innerHTML();
  await act();
  const differs = ([name, before]: string[]) => document.querySelector(`#figure-${name} svg`)?.innerHTML !== before;
  await visit.page.waitForFunction(differs, [name, before], { timeout: 10_000 });
}

test("with the model", async (t) => {
  await using visit = await Visit.start();
  const { page } = visit;
  const answer = page.getByTestId("explain-answer");
  await visit.open("?backend=cpu&workers=1");
  await page.getByRole("link", { name: "Explain" }).click();
  await page.getByLabel("Sentence A").fill(A);
  await page.getByLabel("Sentence B").fill(B);
  const { sides, drafts } = trace(A, B);
  await drawn(visit);

  await t.test("the numbers drawn are the command line's", async () => {
    const ids = sides.flatMap((side) => side.alone.tokens.map((token) => String(token.id)));
    assert.deepEqual(await page.locator("[data-token] + text").allTextContents(), ids);

    await choose(visit, "Pick a word of A", "library");
    const numbers = (await figure(visit, "vectors").locator("title").allTextContents()).slice(0, 128);
    assert.deepEqual(
      numbers,
      sides[0].reading.words[5]?.meaning.map((value) => (value / 127).toFixed(2)),
    );

    await choose(visit, "Reading", "B beside A");
    await choose(visit, "Layer", "2");
    await choose(visit, "Head", "3");
    const count = sides[1].beside.tokens.length;
    const weights = sides[1].beside.layers[1]?.slice(2 * count * count, 3 * count * count) ?? [];
    assert.deepEqual(
      await page.locator("[data-cell]").evaluateAll((cells) => cells.map((cell) => cell.dataset.cell)),
      weights.flatMap((weight, at) => (weight ? [`${Math.floor(at / count)} ${at % count} ${weight}`] : [])),
    );

    const keep = sides.flatMap((side) => side.keep.map(percent));
    assert.deepEqual(await page.locator("[data-keep]").allTextContents(), keep);

    await choose(visit, "Copy from", "A");
    for (const _ of sides[0].keep) await page.getByRole("button", { name: "Step back" }).dispatchEvent("click");
    const first = page.locator("[data-option]").first();
    const odds = sides[0].choices.next[0]?.[Number(await first.getAttribute("data-option"))] ?? Number.NaN;
    assert.ok(Math.abs(Number.parseFloat((await first.textContent()) ?? "") - 100 * Math.exp(odds)) < 0.006);

    const scores = drafts.flatMap(({ support, screen, judge }) => [...support.map((by) => by.entails), screen, judge]);
    assert.deepEqual(await page.locator("[data-score]").allTextContents(), scores.map(percent));
    assert.equal(await answer.textContent(), `Both say: ${commandLine(A, B).summary}`);
  });

  await t.test("a tested sentence gets the entailment that a draft gets", async () => {
    const draft = drafts.at(-1);
    assert.ok(draft);
    await page.getByLabel("Your sentence").fill(draft.text);
    await page.locator("[data-testid=probe][data-state=done]").waitFor();
    assert.deepEqual(
      await page.locator("[data-verdict=follows]").allTextContents(),
      draft.support.map((by) => percent(by.entails)),
    );
  });

  await t.test("a forced word reaches the decoder and the verifier, and a link restores it all", async () => {
    const words = page.getByRole("group", { name: "Force a word of A" });
    await words.getByRole("button", { name: "Monday" }).click();
    await words.getByRole("button", { name: "library" }).click();
    await drawn(visit);
    const draft = (await page.getByTestId("draft-A").textContent()) ?? "";
    assert.ok(draft.includes("Monday") && !draft.includes("library"), draft);
    assert.notEqual(await page.locator("[data-score]").count(), 0);
    assert.doesNotMatch((await figure(visit, "drafts").textContent()) ?? "", /The whole of A/);

    await choose(visit, "Strictness", "Strict");
    await visit.press("Step on");
    await page.getByRole("button", { name: /^Operator/ }).click();
    await page.waitForURL(/at=operator/);
    const figures = () => page.locator(".canvas").allTextContents();
    const [address, before] = [page.url(), await figures()];
    await page.goto("about:blank");
    await page.goto(address);
    await page.locator("[data-testid=probe][data-state=done]").waitFor();
    assert.deepEqual(await figures(), before);
    await page.locator("[data-testid=stage-operator]:focus").waitFor();
    assert.ok(!visit.host.requests.some((path) => path.includes("library")));
  });

  await t.test("an exercise shows the model's answer, and opens in the stages", async () => {
    const exercise = page.locator("#exercises li").first();
    await exercise.getByText("The answer").click();
    const live = await exercise.locator("[data-state=done]").textContent();
    await choose(visit, "Strictness", "Balanced");
    await exercise.getByRole("button").click();
    await drawn(visit);
    assert.equal(await answer.textContent(), live);
  });

  await t.test("input that cannot be traced is refused, and markup stays text", async () => {
    await page.getByLabel("Sentence A").fill("?!");
    await page.locator("[data-testid=stage-tokens][data-state=failed]").waitFor();
    assert.match((await answer.textContent()) ?? "", /at least one word/);
    await page.getByLabel("Sentence A").fill("The <image href=x> & <s> tags.");
    await drawn(visit);
    assert.equal(await page.locator(".canvas image").count(), 0);
    assert.match((await figure(visit, "operator").textContent()) ?? "", /<image/);
  });
});

test("before the model has arrived", async (t) => {
  await using visit = await Visit.withoutModel();
  const { page } = visit;
  await explain(visit);

  await t.test("each control of the example changes its figure", async () => {
    await changes(visit, "map", () => choose(visit, "or a word of B", "mill"));
    await changes(visit, "vectors", () => figure(visit, "map").locator("text[data-pick]").last().click());
    await changes(visit, "attention", () => choose(visit, "Reading", "A alone"));
    await changes(visit, "attention", () => choose(visit, "Layer", "1"));
    await changes(visit, "attention", () => choice(visit, "Head").locator(":checked").press("ArrowLeft"));
    await changes(visit, "beam", () => choice(visit, "Copy from").locator(":checked").press("ArrowRight"));
    await changes(visit, "drafts", () => choose(visit, "Strictness", "Generous"));

    const written = page.locator("#figure-step .telling");
    const likeliest = await written.textContent();
    await visit.press("Step back");
    await choice(visit, "At this step, take").getByRole("radio", { checked: false }).first().click();
    assert.notEqual(await written.textContent(), likeliest);
    await visit.press("Likeliest path");
    assert.equal(await written.textContent(), likeliest);
    await figure(visit, "beam").locator("[data-pick]").last().click();
    assert.notEqual(await written.textContent(), likeliest);

    await choice(visit, "Copy from").locator(":checked").press("ArrowRight");
    await visit.press("Play");
    await figure(visit, "step")
      .getByText(/^Step 1 of/)
      .waitFor();
    await figure(visit, "step")
      .getByText(/^Step 2 of/)
      .waitFor();
    await visit.press("Hold");
  });

  await t.test("each figure is saved as an SVG file that needs no stylesheet", async () => {
    for (const plate of await page.locator("figure:has(svg text)").all()) {
      const save = plate.getByRole("button", { name: "Save SVG" }).click();
      const [download] = await Promise.all([page.waitForEvent("download"), save]);
      const file = await readFile(await download.path(), "utf8");
      const texts = await page.evaluate((file) => {
        const { documentElement: root } = new DOMParser().parseFromString(file, "image/svg+xml");
        return root.querySelector("parsererror")
          ? []
          : [...root.querySelectorAll("text")].map((text) => text.textContent);
      }, file);
      assert.deepEqual(texts, await plate.locator("h3, svg text").allTextContents());
      assert.doesNotMatch(file, /currentColor/);
    }
  });

  await t.test("the tour visits eight parts by keyboard", async () => {
    await page.getByRole("button", { name: "Take the tour" }).press("Enter");
    const visited = new Set();
    for (let stop = 0; stop < 8; stop++) {
      await page.locator(".tour :focus").waitFor();
      visited.add(await page.locator("[data-toured]").getAttribute("id"));
      await page.keyboard.press("Enter");
    }
    assert.equal(visited.size, 8);
    await page.locator(":focus", { hasText: "Take the tour" }).waitFor();
  });

  await t.test("axe-core finds nothing, wide and light or narrow and dark", async () => {
    await visit.audit();
    await page.setViewportSize({ width: 320, height: 700 });
    await page.emulateMedia({ colorScheme: "dark" });
    await visit.press("Take the tour");
    await visit.audit();
  });

  await t.test("a link with values out of range still draws", async () => {
    const [a, b] = [await page.getByLabel("Sentence A").inputValue(), await page.getByLabel("Sentence B").inputValue()];
    await explain(visit, { a, b, word: "b99", pass: "1", layer: "6", head: "0", path: "3.2.999", step: "99", in: "é" });
    assert.match((await figure(visit, "attention").textContent()) ?? "", /A alone, layer 4/);
  });

  await t.test("a dispute opens with its two passages", async () => {
    await page.getByRole("link", { name: "Compare" }).click();
    await openReport(visit);
    const passages = await page.locator(".disputes li").first().locator("blockquote").allTextContents();
    await page.getByRole("link", { name: "See how it found dispute 1" }).click();
    await page.locator("[data-testid=stage-tokens][data-state=waiting]").waitFor();
    assert.deepEqual(
      [await page.getByLabel("Sentence A").inputValue(), await page.getByLabel("Sentence B").inputValue()],
      passages,
    );
  });
});
