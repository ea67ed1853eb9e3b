// The table of `cardc serve`, as a designer plays on it.

/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";
import { test } from "node:test";

import { Game, HOSTILE, becomes, visit } from "./stage.mjs";

const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };

/** @param {Page} page */
const settled = (page) => page.locator('main[aria-busy="false"]').waitFor();
/** @param {Page} page */
const foeLife = (page) => page.locator("#foes .bar b").first().textContent();
/** @type {(page: Page, name: string) => import("playwright-core").Locator} */
const held = (page, name) => page.locator(`#hand [aria-label^="${name}."]`).first();

/**
 * Starts a fight with the form.
 * @param {Page} page
 * @param {Record<string, string>} fields
 */
async function start(page, fields) {
  for (const [name, key] of Object.entries(fields)) await page.locator(`select[name=${name}]`).first().selectOption(key);
  await page.getByRole("button", { name: "Fight", exact: true }).click();
  await settled(page);
}

/**
 * Checks that the fight so far, copied as an example, passes `cardc test`, and returns it.
 * @param {Page} page
 * @param {Game} game
 */
async function copied(page, game) {
  await page.locator("#copy").click();
  await page.getByText("Copied.").waitFor();
  const example = await page.evaluate(() => navigator.clipboard.readText());
  game.save("copied.toml", example);
  assert.match(game.run("test", "--only", /\[example\.(.*)\]/.exec(example)?.[1] ?? ""), /1 example passed/);
  return example;
}

for (const [folder, matchup] of [
  ["expedition", ""],
  ["blind", "unlit_stair"],
  ["darkdelve", "shaken_ambush"],
  ["no-turns", "brawler_pup"],
  ["shattered-dungeon", "boar"],
]) {
  test(`a fight of ${folder} is played to its end, and copied as an example that passes`, async (t) => {
    const game = new Game(t, `content/${folder}`);
    const page = await visit(t, `${await game.serve()}table`, CLIPBOARD);
    await becomes(() => page.evaluate(async () => (await (await fetch("/state")).json()).checking), false);
    await page.reload();
    await start(page, matchup ? { matchup: `matchup.${matchup}` } : {});
    await page.locator("#hand img").first().waitFor();
    for (let steps = 0; (await page.locator("#middle.over").count()) === 0 || (await page.locator("#next").count()) > 0; steps++) {
      assert.ok(steps < 300, "the fight does not end");
      if ((await page.locator("#next").count()) > 0) {
        await page.locator("#next").click();
      } else {
        await page.keyboard.press("h");
        await page.locator("#obey").waitFor();
        await page.keyboard.press("d");
      }
      await settled(page);
      assert.equal(await page.locator("#faults").textContent(), "");
    }
    assert.match(await page.locator("#middle h2").innerText(), /You (win|lose)/);
    assert.match(await copied(page, game), /expect\.outcome = "(won|lost)"/);
  });
}

/** @param {import("node:test").TestContext} t */
function drill(t) {
  const game = new Game(t, "tests/fixtures/swatch");
  game.save("game.toml", '[game]\nid = "drill"\nuse = ["english", "battler"]\n[kind.card.fields]\ncost = { type = "int" }\n[kind.enemy.fields]\nhp = { type = "int" }\n');
  game.save(
    "cards.toml",
    `[card.jab]\ncost = 1\nrules = "Deal 6 damage."\n[card.flex]\ncost = 0\nrules = "Gain 2 Strength. Discard a card."\n
     [card.wall]\ncost = 9\nrules = "Gain 50 Block."\n[deck.three]\ncards = { jab = 1, flex = 1, wall = 1 }\n
     [enemy.rat]\nhp = 20\nmove.bite.rules = "Deal 3 damage."\n[enemy.bat]\nhp = 9\nmove.nip.rules = "Deal 1 damage."\n`,
  );
  return game;
}

test("by mouse: a choice, a target, the sum in the log, undo, and a save that replays the fight", async (t) => {
  const game = drill(t);
  const page = await visit(t, `${await game.serve()}table`, CLIPBOARD);
  await page.locator("select[name=enemies]").selectOption("enemy.rat");
  await page.locator("select[name=enemies]").last().selectOption("enemy.bat");
  await start(page, { deck: "deck.three" });
  assert.equal(await page.locator("#foes .intent").first().textContent(), "Bite Deal 3 damage.");
  assert.equal(await held(page, "Wall").getAttribute("aria-pressed"), null);

  await held(page, "Flex").click();
  await page.locator('.option[aria-label^="Wall."]').click();
  await page.locator("#own .status", { hasText: "Strength 2" }).waitFor();
  await held(page, "Jab").click();
  await page.locator(".target", { hasText: "Rat" }).click();
  await becomes(() => foeLife(page), "12 / 20");
  assert.match(await page.locator("#log").innerText(), /Rat takes 8 damage \(6, \+2 Strength = 8\)/);
  await page.locator("#own .pile", { hasText: "Discard" }).click();
  assert.equal(await page.locator("#pile .card").count(), 3);
  await page.keyboard.press("Escape");

  game.edit("cards.toml", "Deal 6 damage.", "Deal 7 damage.");
  await becomes(() => foeLife(page), "11 / 20");
  game.edit("cards.toml", "cost = 1", "cost = 5");
  await page.locator("#faults", { hasText: "as far as step 2" }).waitFor();
  game.edit("cards.toml", "cost = 5", "cost = 1");
  await becomes(() => foeLife(page), "11 / 20");
  await page.reload();
  await becomes(() => foeLife(page), "11 / 20");
  await page.locator("#undo").click();
  await becomes(() => foeLife(page), "20 / 20");
  assert.match(await copied(page, game), /"choose wall"/);
});

test("by keyboard and by touch, on a phone, and names stay text", async (t) => {
  const game = drill(t);
  game.edit("cards.toml", "[enemy.rat]", `[enemy.rat]\nname = '${HOSTILE}'`);
  const address = `${await game.serve()}table#deck=deck.three&enemies=enemy.rat&seed=1`;
  const phone = await visit(t, address, PHONE);
  await held(phone, "Jab").tap();
  await phone.locator("#zoom img").waitFor();
  assert.equal(await foeLife(phone), "20 / 20");
  await held(phone, "Jab").tap();
  await becomes(() => foeLife(phone), "14 / 20");
  assert.equal(await phone.evaluate(() => document.documentElement.scrollWidth), 390);
  assert.equal(await phone.locator("#foes strong").textContent(), HOSTILE);
  assert.equal(await phone.locator('body script, img[src="x"]').count(), 0);

  const desk = await visit(t, address);
  await held(desk, "Jab").press("Enter");
  await becomes(() => foeLife(desk), "14 / 20");
  await desk.keyboard.press("e");
  await becomes(() => desk.locator("#own .bar b").textContent(), "47 / 50");
  await desk.keyboard.press("u");
  await becomes(() => desk.locator("#own .bar b").textContent(), "50 / 50");
  await desk.keyboard.press("1");
  await desk.locator("#own .status", { hasText: "Strength 2" }).waitFor();
});

test("what is hidden from the player is not sent to the page", async (t) => {
  const game = drill(t);
  game.save("more.toml", "[combat.dark]\nhide_intents = true\n");
  const page = await visit(t, `${await game.serve()}table#deck=deck.three&enemies=enemy.rat&seed=1`);
  await page.locator(".intent.unknown").waitFor();
  const [answer] = await Promise.all([page.waitForResponse(/\/play/), page.reload()]);
  assert.doesNotMatch(await answer.text(), /bite/i);
});
