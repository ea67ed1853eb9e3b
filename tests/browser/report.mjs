// `cardc report`, as the team reads and prints it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

import { Game, HOSTILE, visit } from "./stage.mjs";

/** @param {import("playwright-core").Locator} it */
const box = async (it) => (await it.boundingBox()) ?? assert.fail("it is not shown");

/** What is cut off, what names are broken inside a word, and what texts of a figure cover each other. */
function flaws() {
  const found = [...document.querySelectorAll("html, section")].filter((it) => it.scrollWidth > it.clientWidth + 1).map((it) => `cut: ${it.id}`);
  for (const { firstChild: text } of document.querySelectorAll("td b")) {
    for (const word of text?.textContent?.matchAll(/\p{L}+/gu) ?? []) {
      const range = new Range();
      range.setStart(text ?? document, word.index);
      range.setEnd(text ?? document, word.index + word[0].length);
      if (range.getClientRects().length > 1) found.push(`broken: ${word[0]}`);
    }
  }
  for (const figure of document.querySelectorAll("figure")) {
    const texts = [...figure.querySelectorAll("text, h3 small, .legend span")].map((it) => ({ it, at: it.getBoundingClientRect() }));
    for (const [n, { it, at }] of texts.entries()) {
      const covers = (/** @type {DOMRect} */ b) => at.left + 2 < b.right && b.left + 2 < at.right && at.top + 3 < b.bottom && b.top + 3 < at.bottom;
      if (texts.slice(n + 1).some((other) => covers(other.at))) found.push(`covered: ${it.textContent}`);
    }
  }
  return found;
}

test("the chart puts an outlier above its band and names it, and twins stand side by side", async (t) => {
  const game = new Game(t);
  game.edit("cards.toml", "Deal 6 damage.", "Deal 16 damage.");
  game.save("more.toml", '[card.ward]\ncost = 1\ntype = "skill"\nrules = "Gain 5 Armor."\n');
  const page = await visit(t, game.report());
  const band = await box(page.locator("#budgets .wide .band").first());
  const jab = await box(page.locator("#budgets .wide .dot", { hasText: "Jab" }));
  const guard = await box(page.locator("#budgets .wide .dot", { hasText: "Guard" }));
  assert.ok(jab.y + jab.height < band.y && band.x < jab.x && jab.x < band.x + band.width);
  assert.ok(band.y < guard.y && guard.y < band.y + band.height);
  assert.deepEqual(await page.locator("#budgets .wide .label.over").allTextContents(), ["Jab"]);

  const faces = page.locator("#twins .group").first().locator("img");
  const [left, right] = [await box(faces.nth(0)), await box(faces.nth(1))];
  assert.ok(left.y === right.y && left.x + left.width < right.x && left.height > left.width);
});

test("a card named <script> stays text", async (t) => {
  const game = new Game(t);
  const hostile = `'${HOSTILE}'`;
  game.edit("game.toml", '"Skirmish"', hostile);
  game.edit("cards.toml", '"Starter"', hostile);
  const card = `name = ${hostile}\ncost = 0\ntype = "skill"\nallow.over-budget = ${hostile}`;
  const rules = ['"Apply Poison 9."', '"Apply Poison 9."', hostile];
  game.save("more.toml", rules.map((text, n) => `[card.c${n}]\n${card}\nrules = ${text}\n`).join(""));
  const page = await visit(t, game.report());
  assert.equal(await page.locator("h1").textContent(), HOSTILE);
  for (const section of ["budgets", "statuses", "twins", "decks", "findings", "waivers", "unpriced"]) {
    assert.ok((await page.locator(`#${section}`).innerText()).includes(HOSTILE), section);
  }
  assert.equal(await page.locator('script, img[src="x"]').count(), 0);
});

test("Expedition's report fits a phone, and prints whole", async (t) => {
  const page = await visit(t, new Game(t, "content/expedition").report());
  const paper = execFileSync("pdftotext", ["-", "-"], { input: await page.pdf({ format: "A4" }) }).toString();
  // The last column of a table is the first thing that too wide a page loses.
  for (const words of [...(await page.locator("h2").allTextContents()), "Most from", "Brace", "Defend"]) {
    assert.ok(paper.includes(words), words);
  }
  assert.match(await page.locator("#waivers").innerText(), /Strike \(specter_strike\) with Strike \(strike\)|Strike \(strike\) with Strike \(specter_strike\)/);
  assert.ok(await page.locator("#budgets .hollow").first().isVisible());
  for (const width of [390, 768]) {
    await page.setViewportSize({ width, height: 800 });
    assert.deepEqual(await page.evaluate(flaws), [], `at ${width} px`);
  }
});
