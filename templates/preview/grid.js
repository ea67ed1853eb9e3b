// The faces, in blocks. Only a block that is near the screen has tiles, and a save changes them in place.

/** @import { Face, Kind, Note } from "./types.js" */
import { fill, find, make, prose } from "./dom.js";
import { Picture, frontUrl } from "./picture.js";
import { choice, choose } from "./view.js";

/** The rows of tiles in a block. */
const ROWS = 4;
/** Between columns, as in page.css, and about what a row needs beside its pictures. */
const [GAP, CAPTION] = [18, 45];
const NOTES = 2;
/** So few faces all have tiles. */
const FEW = 100;

const grid = find("#grid", HTMLElement);
const scroller = find("#scroller", HTMLElement);
const size = find("#size", HTMLInputElement);

/** @type {Map<string, Tile>} */
let tiles = new Map();
/** @type {Face[]} */
let faces = [];
/** @type {Kind[]} */
let kinds = [];
/** @type {{faces: Face[], element: HTMLElement}[]} */
let blocks = [];
let columns = 0;

scroller.addEventListener("scroll", () => fillBlocks());
new ResizeObserver(() => {
  draw();
  reveal(choice("entry"));
}).observe(scroller);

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
  if (isNewList) scroller.scrollTop = 0;
  draw();
}

function draw() {
  const across = Math.max(1, Math.floor((grid.clientWidth + GAP) / (size.valueAsNumber * 0.9 + GAP)));
  const [before, width] = [across === columns ? blocks : [], (grid.clientWidth + GAP) / across - GAP];
  [blocks, columns] = [[], across];
  grid.style.setProperty("--columns", String(columns));
  /** @type {Element[]} */
  const wanted = [];
  for (const face of faces) {
    const last = blocks.at(-1);
    const isNewKind = face.kind !== last?.faces[0]?.kind;
    if (isNewKind && kinds.length > 1) wanted.push(heading(face.kind));
    if (last && !isNewKind && last.faces.length < ROWS * columns) {
      last.faces.push(face);
    } else {
      const element = before[blocks.length]?.element ?? make("div", "block");
      blocks.push({ faces: [face], element });
      wanted.push(element);
    }
  }
  for (const { faces: own, element } of blocks) {
    const [wide, high] = own[0]?.size ?? [1, 1];
    element.style.setProperty("--guess", `${Math.ceil(own.length / columns) * ((width * high) / wide + CAPTION)}px`);
  }
  arrange(grid, wanted);
  fillBlocks(true);
}

/** @param {boolean} isStale Whether tiles that are there must be shown again. */
function fillBlocks(isStale = false) {
  const { top, bottom, height } = scroller.getBoundingClientRect();
  const placed = blocks.map((block) => ({ ...block, box: block.element.getBoundingClientRect() }));
  const before = tiles;
  tiles = new Map();
  for (const { faces: own, element, box } of placed) {
    const isNear = faces.length <= FEW || (box.bottom > top - height && box.top < bottom + height);
    // A block that is emptied keeps its height, so that nothing below it moves.
    if (!isNear && element.firstChild && !isStale) element.style.setProperty("--guess", `${box.height}px`);
    const shown = (isNear ? own : []).map((face) => {
      const tile = before.get(face.key) ?? new Tile(face.key);
      if (isStale || !before.has(face.key)) tile.show(face);
      tiles.set(face.key, tile);
      return tile.element;
    });
    arrange(element, shown);
  }
}

/** @param {string} kind */
function heading(kind) {
  const total = faces.filter((face) => face.kind === kind).length.toLocaleString("en");
  return make("h2", {}, kinds.find(({ name }) => name === kind)?.label ?? kind, make("small", {}, total));
}

/**
 * Moves only what is out of place, so that focus and scrolling stay.
 * @param {Element} parent
 * @param {Element[]} wanted
 */
function arrange(parent, wanted) {
  const kept = new Set(wanted);
  for (const child of Array.from(parent.children)) if (!kept.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const element of wanted) {
    if (element === next) next = next.nextElementSibling;
    else parent.insertBefore(element, next);
  }
}

/** @param {string} key */
export function flash(key) {
  const glow = { boxShadow: "0 0 0 3px var(--accent), 0 0 28px var(--accent)" };
  tiles.get(key)?.picture.element.animate([glow, {}], { duration: 1800, easing: "ease-in" });
}

/** @param {string} key */
export function reveal(key) {
  if (!tiles.has(key)) {
    blocks.find((block) => block.faces.some((face) => face.key === key))?.element.scrollIntoView();
    fillBlocks();
  }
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
  choose({ entry: [face.key] });
  tiles.get(face.key)?.element.focus();
}
