// `cardc serve`, as a designer uses it.

/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { Game, HOSTILE, becomes, visit } from "./stage.mjs";

/** @type {(page: Page, key: string) => import("playwright-core").Locator} */
const tile = (page, key) => page.locator(`.tile[data-key="${key}"]`);
/** @param {Page} page */
const names = (page) => page.locator(".tile .caption b").allTextContents();

/**
 * The pixels that a tile shows: all of them, or the red, green and blue of one.
 * @param {Page} page
 * @param {string} key
 * @param {number[]} point In card coordinates.
 */
function pixels(page, key, point = [], holder = `.tile[data-key="${key}"]`) {
  return page.locator(`${holder} img`).first().evaluate(async (image, [x, y]) => {
    if (!(image instanceof HTMLImageElement)) throw new Error("this is no image");
    await image.decode();
    const canvas = Object.assign(document.createElement("canvas"), { width: 750, height: 1050 });
    const context = canvas.getContext("2d");
    context?.drawImage(image, 0, 0, 750, 1050);
    return x && y ? context?.getImageData(x, y, 1, 1).data.slice(0, 3).join(" ") : canvas.toDataURL();
  }, point);
}

test("a save changes the card, and a broken one keeps it and shows the error", async (t) => {
  const game = new Game(t);
  const page = await visit(t, await game.serve());
  const [jab, guard] = [await pixels(page, "card.jab"), await pixels(page, "card.guard")];
  const loaded = await page.evaluate(() => performance.timeOrigin);
  await tile(page, "card.jab").click();
  await page.locator("#panel .effect", { hasText: "damage(amount: 6" }).waitFor();

  game.edit("cards.toml", "Deal 6 damage.", "Deal 16 damage.");
  await tile(page, "card.jab").locator(".note.error", { hasText: "Jab is worth 16" }).waitFor();
  await page.locator("#panel .effect", { hasText: "damage(amount: 16" }).waitFor();
  assert.deepEqual(await page.locator("#panel .priced b").allTextContents(), ["16", "16"]);
  assert.equal(await page.locator("#changes").textContent(), "Changed: Jab");
  const stronger = await pixels(page, "card.jab");
  assert.notEqual(stronger, jab);
  assert.equal(await pixels(page, "card.guard"), guard);

  const all = await names(page);
  game.edit("cards.toml", "[card.guard]", "[card.guard");
  await page.locator("#broken .finding", { hasText: "cards.toml:8" }).waitFor();
  assert.deepEqual(await names(page), all);
  assert.equal(await pixels(page, "card.jab"), stronger);

  game.edit("cards.toml", "[card.guard\n", "[card.guard]\n");
  game.edit("cards.toml", "Deal 16 damage.", "Deal 6 damage.");
  await becomes(() => page.locator("#status").textContent(), "No findings");
  assert.equal(await page.locator("#broken").isVisible(), false);
  assert.equal(await pixels(page, "card.jab"), jab);
  assert.equal(await page.evaluate(() => performance.timeOrigin), loaded, "the page was reloaded");
});

test("art and templates are followed, and a broken template keeps the faces", async (t) => {
  const game = new Game(t, "tests/fixtures/swatch");
  /** @param {string} fill */
  const paint = (fill, file = "art/a.svg") =>
    game.save(file, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 3"><path d="M0 0h4v3H0z" fill="${fill}"/></svg>`);
  paint("#ff0000");
  game.save("cards.toml", '[card.a]\nart = "art/a.svg"\n');
  const page = await visit(t, await game.serve());
  const [art, ground] = [() => pixels(page, "card.a", [160, 160]), () => pixels(page, "card.a", [400, 800])];
  await becomes(art, "255 0 0");

  paint("#00ff00");
  await becomes(art, "0 255 0");
  // Only running the template tells which picture this is.
  paint("#ff00ff", "b.svg");
  game.edit("templates/swatch/front.svg", "art(entry.art,", 'art("gvs.b" | reverse,');
  await becomes(art, "255 0 255");
  paint("#ffffff", "b.svg");
  await becomes(art, "255 255 255");
  game.edit("templates/swatch/front.svg", "#000000", "#0000ff");
  await becomes(ground, "0 0 255");
  game.edit("templates/swatch/front.svg", "entry.name", "entyr.name");
  await page.locator("#broken .finding", { hasText: "front.svg:5" }).waitFor();
  assert.equal(await ground(), "0 0 255");
});

test("search and filters narrow the faces, and outlast a reload and a restart", async (t) => {
  const game = new Game(t);
  const address = await game.serve();
  const page = await visit(t, address);
  /** @param {string} name */
  const filter = (name) => page.locator("#filters button", { has: page.getByText(name, { exact: true }) });
  await filter("Card").click();
  await filter("attack").click();
  assert.deepEqual(await names(page), ["Jab", "Lance", "Volley"]);
  await page.locator("#search").fill("POISON");
  assert.deepEqual(await names(page), ["Lance"]);
  assert.equal(await filter("skill").locator("small").textContent(), "1");
  await page.reload();
  await becomes(() => names(page), ["Lance"]);

  await game.stop();
  await becomes(() => page.locator("#status").textContent(), "cardc serve has stopped");
  game.edit("cards.toml", '"Lance"', '"Pike"');
  await game.serve(new URL(address).port);
  await becomes(() => names(page), ["Pike"]);

  await page.locator("#clear").click();
  await page.locator("#order").selectOption("cost");
  assert.deepEqual((await names(page)).slice(0, 5), ["Guard", "Jab", "Pike", "Venom", "Volley"]);
  await tile(page, "card.jab").click();
  await page.keyboard.press("ArrowRight");
  assert.equal(await page.locator("#panel h2").textContent(), "Pike");
  await page.keyboard.press("Escape");
  assert.equal(await page.locator("#panel").isVisible(), false);
});

test("search folds quotes and letters, and Back closes a panel that an address scrolled to", async (t) => {
  const game = new Game(t, "tests/fixtures/swatch");
  const filler = Array.from({ length: 200 }, (_, n) => `[card.c${n}]\n`).join("");
  game.save("cards.toml", `${filler}[card.x]\nname = "Łucja’s Red Cloak"\n[card.y]\nname = "Cloak, Red"\n`);
  const address = await game.serve();
  const page = await visit(t, `${address}#entry=card.x`);
  await becomes(() => page.locator("#status").textContent(), "No findings");
  await becomes(async () => ((await tile(page, "card.x").boundingBox())?.y ?? Infinity) < 900, true);
  await page.keyboard.press("Escape");
  await tile(page, "card.y").click();
  await page.locator("#panel").waitFor();
  await page.goBack();
  await page.locator("#panel").waitFor({ state: "hidden" });
  for (const words of ["lucja's", "ŁUCJA’S", '"red cloak"', "“red  cloak”"]) {
    await page.locator("#search").fill(words);
    assert.deepEqual(await names(page), ["Łucja’s Red Cloak"], words);
  }

  await game.stop();
  await page.locator("#search").fill("c150");
  await page.locator(".tile .fault", { hasText: "cardc serve has stopped" }).waitFor();
  await game.serve(new URL(address).port);
  await becomes(() => page.locator(".tile .fault").textContent(), "");
});

test("a duplicate id shows both places, even beside the panel on a phone", async (t) => {
  const game = new Game(t);
  const page = await visit(t, `${await game.serve()}#entry=card.jab`, { viewport: { width: 390, height: 800 } });
  await page.locator("#panel .tree").waitFor();
  game.save("more.toml", '[card.jab]\ncost = 1\ntype = "attack"\n');
  for (const file of ["cards.toml:", "more.toml:1"]) await page.locator("#broken code", { hasText: file }).click();
  await page.locator("#status").click();
  assert.ok(await page.locator("#panel h2").isVisible());
});

test("art that is swapped while the game is broken, or that keeps its date, is followed", async (t) => {
  const game = new Game(t, "tests/fixtures/swatch");
  const file = (/** @type {string} */ name) => path.join(game.folder, "art", name);
  const page = await visit(t, await game.serve());
  /** @param {string} color Gives a PNG of one length whatever it is. */
  const png = async (color) => {
    const url = await page.evaluate((fillStyle) => {
      const canvas = Object.assign(document.createElement("canvas"), { width: 400, height: 300 });
      const context = canvas.getContext("2d");
      if (context) Object.assign(context, { fillStyle }).fillRect(0, 0, 400, 300);
      return canvas.toDataURL();
    }, color);
    return Buffer.concat([Buffer.from(url.split(",")[1] ?? "", "base64")], 9000);
  };
  const [red, green] = [await png("#f00"), await png("#0f0")];
  const cards = '[card.a]\nart = "art/a.png"\n[card.b]\nart = "art/b.png"\n';
  const paint = (/** @type {Buffer[]} */ ...both) => both.forEach((bytes, at) => game.save(`art/${"ab"[at]}.png`, bytes));
  const shown = () => Promise.all(["card.a", "card.b"].map((key) => pixels(page, key, [160, 160])));
  paint(red, green);
  game.save("cards.toml", cards);
  await becomes(shown, ["255 0 0", "0 255 0"]);

  game.save("cards.toml", `${cards}[`);
  await page.locator("#broken").waitFor();
  paint(green, red);
  await page.evaluate(() => Promise.all(["a", "b"].map((id) => fetch(`/front/card.${id}?size=large`))));
  game.save("cards.toml", cards);
  await becomes(shown, ["0 255 0", "255 0 0"]);
  await tile(page, "card.a").click();
  await becomes(() => pixels(page, "card.a", [160, 160], "#panel"), "0 255 0");

  fs.utimesSync(file("a.png"), 1e9, 1e9);
  await page.waitForResponse("**/state");
  fs.writeFileSync(file("copy"), red);
  fs.utimesSync(file("copy"), 1e9, 1e9);
  fs.renameSync(file("copy"), file("a.png"));
  await becomes(shown, ["255 0 0", "255 0 0"]);
});

test("a card named <script> stays text", async (t) => {
  const game = new Game(t);
  game.edit("game.toml", '"Skirmish"', `'${HOSTILE}'`);
  game.edit("cards.toml", '"Jab"', `'${HOSTILE}'`);
  game.edit("cards.toml", '"Starter"', `'${HOSTILE}'`);
  game.edit("cards.toml", '"Deal 6 damage."', `'${HOSTILE}'`);
  const page = await visit(t, await game.serve());
  await tile(page, "card.jab").click();
  await page.locator("#panel .finding mark", { hasText: "<script>" }).first().waitFor();
  await page.locator("#filters button", { hasText: HOSTILE }).click();
  await page.reload();
  await page.locator("#panel .tree").waitFor();
  for (const place of ["#name", "#panel h2", '[data-key="card.jab"] .caption b', '#filters [aria-pressed="true"] span']) {
    assert.equal(await page.locator(place).textContent(), HOSTILE);
  }
  assert.equal(await page.locator('body script, img[src="x"]').count(), 0);
});

test("of thousands of cards, only those near the screen are drawn", async (t) => {
  const game = new Game(t, "tests/fixtures/swatch");
  const cards = Array.from({ length: 3000 }, (_, n) => `[card.c${n}]\nname = "Card ${n}x"\n`);
  game.save("cards.toml", cards.join(""));
  const page = await visit(t, await game.serve());
  await becomes(() => page.locator("#count").textContent(), "3,000 faces");
  const before = await pixels(page, "card.c0");
  await becomes(() => page.locator("#status").textContent(), "No findings");
  const drawn = await page.evaluate(() => performance.getEntriesByType("resource").map((it) => it.name));
  assert.ok(drawn.filter((url) => url.includes("/front/")).length < 100, `${drawn.length} requests`);

  const tiles = await page.locator(".tile").count();
  assert.ok(tiles < 200, `${tiles} tiles`);
  for (let screen = 0; screen < 25; screen++) {
    await page.locator("#scroller").evaluate((it) => new Promise((done) => {
      it.scrollBy(0, it.scrollHeight / 24);
      requestAnimationFrame(done);
    }));
    assert.ok((await page.locator(".tile").count()) < 200, "tiles are kept");
  }
  await tile(page, "card.c999").waitFor();
  await page.locator("#search").fill("2999x");
  assert.deepEqual(await names(page), ["Card 2999x"]);

  // A large game is shown before it is laid out, and goes back if the layout then fails.
  await page.locator("#search").fill("card.c0");
  game.edit("templates/swatch/front.svg", "entry.name", "entyr.name");
  await page.locator("#broken", { hasText: "last that did" }).waitFor();
  await becomes(() => pixels(page, "card.c0"), before);
});
