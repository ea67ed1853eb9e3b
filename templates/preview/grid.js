// The faces. Only as many tiles exist as have been scrolled to, and a save changes them in place.

/** @import { Face, Kind, Note } from "./types.js" */
import { fill, find, make, prose } from "./dom.js";
import { Picture, frontUrl } from "./picture.js";
import { choice, choose } from "./view.js";

const BATCH = 96;
const NOTES = 2;

const grid = find("#grid", HTMLElement);
const scroller = find("#scroller", HTMLElement);
const end = find("#end", HTMLElement);
const size = find("#size", HTMLInputElement);

/** @type {Map<string, Tile>} */
let tiles = new Map();
/** @type {Face[]} */
let faces = [];
/** @type {Kind[]} */
let kinds = [];
let limit = BATCH;

const nearEnd = new IntersectionObserver(
  (sightings) => {
    if (limit >= faces.length || !sightings.some((it) => it.isIntersecting)) return;
    limit += BATCH;
    draw();
  },
  { root: scroller, rootMargin: "1200px" },
);

size.value = localStorage.getItem("size") ?? size.value;
size.addEventListener("input", () => {
  localStorage.setItem("size", size.value);
  draw();
});

class Tile {
  picture = new Picture();
  name = make("b");
  value = make("small");
  notes = make("span", "notes");
  element = make("button", "tile", this.picture.element, make("span", "caption", this.name, this.value), this.notes);

  /** @param {string} key */
  constructor(key) {
    this.element.dataset["key"] = key;
    this.element.addEventListener("click", () => choose({ entry: choice("entry") === key ? [] : [key] }));
  }

  /** @param {Face} face */
  show(face) {
    this.picture.show(face, frontUrl(face, size.valueAsNumber));
    this.name.textContent = face.name;
    this.value.textContent = face.value === null ? "" : `worth ${Number(face.value.toFixed(2))}`;
    this.element.ariaCurrent = String(face.key === choice("entry"));
    const firsts = face.notes.filter((it) => it === face.notes.find(({ code }) => code === it.code));
    const notes = firsts.toSorted((a, b) => Number(b.error) - Number(a.error)).slice(0, NOTES);
    const rest = face.notes.length - notes.length;
    fill(this.notes, ...notes.map(note), rest > 0 && make("small", {}, `and ${rest} more`));
  }
}

/** @param {Note} note */
function note({ code, error, message }) {
  return make("span", `note ${error ? "error" : "warning"}`, make("b", {}, code), " ", ...prose(message));
}

/**
 * @param {Face[]} shown
 * @param {Kind[]} allKinds
 * @param {boolean} isNewList Whether to go back to the top.
 */
export function showFaces(shown, allKinds, isNewList) {
  [faces, kinds] = [shown, allKinds];
  if (isNewList) [limit, scroller.scrollTop] = [BATCH, 0];
  draw();
}

function draw() {
  grid.style.setProperty("--size", `${size.value}px`);
  /** @type {Element[]} */
  const wanted = [];
  const before = tiles;
  tiles = new Map();
  for (const [at, face] of faces.slice(0, limit).entries()) {
    if (kinds.length > 1 && face.kind !== faces[at - 1]?.kind) wanted.push(heading(face.kind));
    const tile = before.get(face.key) ?? new Tile(face.key);
    tile.show(face);
    tiles.set(face.key, tile);
    wanted.push(tile.element);
  }
  arrange(wanted);
  // Observing again reports an end that is still in sight, as it is on a tall screen.
  nearEnd.unobserve(end);
  nearEnd.observe(end);
}

/** @param {string} kind */
function heading(kind) {
  const total = faces.filter((face) => face.kind === kind).length.toLocaleString("en");
  return make("h2", {}, kinds.find(({ name }) => name === kind)?.label ?? kind, make("small", {}, total));
}

/**
 * Moves only what is out of place, so that focus and scrolling stay.
 * @param {Element[]} wanted
 */
function arrange(wanted) {
  const kept = new Set(wanted);
  for (const child of Array.from(grid.children)) if (!kept.has(child)) child.remove();
  let next = grid.firstElementChild;
  for (const element of wanted) {
    if (element === next) next = next.nextElementSibling;
    else grid.insertBefore(element, next);
  }
}

/** @param {string} key */
export function flash(key) {
  const glow = { boxShadow: "0 0 0 3px var(--accent), 0 0 28px var(--accent)" };
  tiles.get(key)?.picture.element.animate([glow, {}], { duration: 1800, easing: "ease-in" });
}

/** @param {string} key */
export function reveal(key) {
  tiles.get(key)?.element.scrollIntoView({ block: "nearest" });
}

/**
 * Opens the face that is `by` places after the open one.
 * @param {number} by
 */
export function step(by) {
  const at = faces.findIndex((face) => face.key === choice("entry")) + by;
  const face = faces[at];
  if (!face) return;
  limit = Math.max(limit, at + 1);
  choose({ entry: [face.key] });
  tiles.get(face.key)?.element.focus();
}
