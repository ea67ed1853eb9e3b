// What stands on the table: cards, units and their statuses.

/** @import { Face } from "../preview/types.js" */
/** @import { Card, Status, Unit } from "./types.js" */
import { fill, find, make } from "../preview/dom.js";
import { frontUrl } from "../preview/picture.js";

const zoom = find("#zoom", HTMLElement);
/** @type {Map<string, Face>} */
let faces = new Map();

/** @param {Face[]} all */
export function setFaces(all) {
  faces = new Map(all.map((face) => [face.key, face]));
}

/**
 * Its printed face, or for what has none, such as a move, its words.
 * @param {Card} card
 */
function front(card, width = 180) {
  const face = faces.get(card.key);
  if (!face) {
    const facts = make("small", {}, card.facts.join(" · "));
    return make("span", "face plain", make("b", {}, card.name), facts, make("span", {}, card.text));
  }
  const image = make("img", { className: "face", src: frontUrl(face, width), alt: card.name, draggable: false });
  image.style.aspectRatio = face.size.join(" / ");
  return image;
}

/** @param {Card | null} card */
export function enlarge(card) {
  const statuses = card?.statuses.map(({ name, stacks, text }) => make("p", {}, make("b", {}, `${name} ${stacks}`), " ", text));
  fill(zoom, card && front(card, 300), ...(statuses ?? []));
}

/**
 * A button that stands for an object of the fight. `main.js` decides what pressing it does.
 * @param {Card} card
 * @param {string} className
 * @param {(Node | string | null | false)[]} children
 */
function piece(card, className, ...children) {
  const button = make("button", { type: "button", className: `piece ${className}` }, ...children);
  button.dataset["id"] = String(card.id);
  button.addEventListener("pointerenter", () => enlarge(card));
  button.addEventListener("focus", () => enlarge(card));
  return button;
}

/** @param {Status} status */
function badge({ name, stacks, debuff, text }) {
  return make("span", { className: `status ${debuff ? "bad" : "good"}`, title: text }, name, " ", make("b", {}, String(stacks)));
}

/** @param {Card | null} it */
export function cardPiece(it) {
  if (!it) return make("span", { className: "card", role: "img", ariaLabel: "A hidden card" }, make("span", "face back"));
  const price = it.repriced && it.cost !== null && make("span", { className: "price", title: "Its cost now" }, String(it.cost));
  const button = piece(it, "card", front(it), price, make("span", "statuses", ...it.statuses.map(badge)));
  button.ariaLabel = `${it.name}. ${it.text}`;
  return button;
}

/**
 * A relic, an ability or an item.
 * @param {Card} it
 */
export function chipPiece(it) {
  const price = it.usable && Boolean(it.cost) && make("small", {}, ` ${it.cost} ${it.currency}`);
  return piece(it, it.usable ? "chip usable" : "chip", it.name, price);
}

/** @param {Unit["life"][number]} life */
function bar({ name, now, max }) {
  const element = make("span", "bar", make("span", {}, name), make("b", {}, `${now} / ${max}`));
  element.style.setProperty("--share", `${Math.min(100, (100 * now) / Math.max(max, 1))}%`);
  return element;
}

/** @param {Unit["intent"]} it */
function intent(it) {
  if (it === "hidden") return make("span", "intent unknown", make("b", {}, "?"), " Its intent is hidden");
  return it && make("span", "intent", make("b", {}, it.name), " ", it.text);
}

/** @param {Unit} unit */
export function unitPiece(unit) {
  const numbers = unit.numbers.map(({ name, now }) => make("span", "number", make("b", {}, String(now)), " ", name));
  const plate = make(
    "span",
    "plate",
    make("strong", {}, unit.name),
    ...unit.life.map(bar),
    make("span", "statuses", ...numbers, ...unit.statuses.map(badge)),
    intent(unit.intent),
  );
  return piece(unit, "unit", faces.has(unit.key) && front(unit), plate);
}
