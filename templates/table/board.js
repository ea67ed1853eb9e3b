// Lays a scene out: both sides, the hand and the log.

/** @import { Scene, Side, Zone } from "./types.js" */
import { fill, find, make } from "../preview/dom.js";
import { cardPiece, chipPiece, unitPiece } from "./pieces.js";

const pile = find("#pile", HTMLDialogElement);
const log = find("#log", HTMLElement);

/** @param {Zone} zone */
function showPile({ name, cards }) {
  const close = make("button", { type: "button", onclick: () => pile.close() }, "Close");
  fill(pile, make("div", "title", make("h2", {}, name), close), make("div", "row", ...cards.map(cardPiece)));
  pile.ariaLabel = name;
  pile.showModal();
}

/** @param {Zone} zone */
function pileButton(zone) {
  const disabled = !zone.cards.some(Boolean);
  const count = make("b", {}, String(zone.cards.length));
  return make("button", { type: "button", className: "pile", disabled, onclick: () => showPile(zone) }, count, zone.name);
}

/**
 * A long row of cards that only lie there would crowd the table.
 * @param {Zone} zone
 */
function isSpread({ hand, open, cards }) {
  return hand ? cards.some(Boolean) : open && cards.length <= 4;
}

/** @param {Zone} zone */
function row({ hand, name, cards }) {
  return make("div", hand ? "zone held" : "zone", make("h3", {}, name), make("div", "row", ...cards.map(cardPiece)));
}

/**
 * @param {Element} element
 * @param {Side} side
 * @param {boolean} isOwn
 */
function showSide(element, { units, carried, zones }, isOwn) {
  const hasCards = zones.some((zone) => zone.cards.length > 0);
  const others = zones.filter((zone) => hasCards && !(zone.hand && isOwn));
  const spread = others.filter((zone) => isSpread(zone) && zone.cards.length > 0);
  const piles = others.filter((zone) => !isSpread(zone) && (zone.cards.length > 0 || ["Draw", "Discard"].includes(zone.name)));
  fill(
    element,
    make("div", "units", ...units.map(unitPiece), ...spread.map(row)),
    make("div", "belongings", ...carried.map(chipPiece), ...piles.map(pileButton)),
  );
}

/** @param {Scene["log"][number]} turn */
function logTurn({ turn, side, events }) {
  const heading = side ? `Turn ${turn} · ${side === "player" ? "you" : "the other side"}` : "Before the fight";
  const lines = events.map((line) => make("li", line.startsWith(" ") ? "caused" : "", line.trim()));
  return events.length > 0 && make("section", side ?? "", make("h3", {}, heading), make("ul", {}, ...lines));
}

/** @param {Scene} scene */
export function showBoard({ name, turn, sides: [own, foes], log: turns }) {
  fill(find("#name", HTMLElement), name || "Table");
  fill(find("#turn", HTMLElement), `Turn ${turn}`);
  showSide(find("#foes", HTMLElement), foes, false);
  showSide(find("#own", HTMLElement), own, true);
  fill(find("#hand", HTMLElement), ...(own.zones.find((zone) => zone.hand)?.cards ?? []).map(cardPiece));
  fill(log, make("div", {}, ...turns.map(logTurn)));
  log.scrollTop = 0;
}
