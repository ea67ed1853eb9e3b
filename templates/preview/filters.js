// Which faces are shown, in what order, and the list of filters that decides it.

/** @import { Face, State } from "./types.js" */
import { fill, find, make } from "./dom.js";
import { choice, choices, choose, names } from "./view.js";

/**
 * @typedef {object} Filter
 * @property {string} name Its name in the address.
 * @property {string} label
 * @property {Map<string, string>} values Each with what to call it.
 * @property {(face: Face) => string[]} of
 */

const FIELD = "is.";
/** How many values of a filter are listed before the rest are folded away. */
const LISTED = 12;
/** So few more than that are not worth folding. */
const SPARE = 5;

const list = find("#filters", HTMLElement);
const collator = new Intl.Collator(undefined, { numeric: true });
/** @type {Set<string>} */
const unfolded = new Set();
/** @type {WeakMap<Face, string>} */
const searchable = new WeakMap();

/** @type {Map<string, (a: Face, b: Face) => number>} */
const orders = new Map([
  ["name", (a, b) => collator.compare(a.name, b.name)],
  ["cost", (a, b) => (a.cost ?? Number.MAX_VALUE) - (b.cost ?? Number.MAX_VALUE)],
  ["value", (a, b) => (b.value ?? -Number.MAX_VALUE) - (a.value ?? -Number.MAX_VALUE)],
  ["findings", (a, b) => gravity(b) - gravity(a)],
]);

/** @param {Face} face */
function gravity(face) {
  return face.notes.reduce((sum, note) => sum + (note.error ? 1000 : 1), 0);
}

/**
 * Letters that Unicode does not take apart into a plain one and an accent, and typographers' marks.
 * @type {Record<string, string>}
 */
const PLAIN = {
  ł: "l", ø: "o", đ: "d", ð: "d", ħ: "h", ı: "i", ŧ: "t", ß: "ss", æ: "ae", œ: "oe", þ: "th",
  "‘": "'", "’": "'", ʼ: "'", "“": '"', "”": '"', "„": '"', "–": "-", "—": "-", "−": "-",
};

/**
 * Without case, the accents of Latin letters, curly quotes or line breaks.
 * @param {string} text
 */
function folded(text) {
  const bare = text.normalize("NFKD").replace(/[\u0300-\u036f\u00ad]/g, "").toLowerCase();
  return bare.replace(/[^ -~]/gu, (letter) => PLAIN[letter] ?? letter).replace(/\s+/g, " ");
}

/**
 * Each word must be somewhere, and words in quotes side by side.
 * @param {Face[]} faces
 */
function search(faces) {
  const words = Array.from(folded(choice("q")).matchAll(/"([^"]*)"?|\S+/g), ([word, quoted]) => quoted ?? word);
  if (words.length === 0) return faces;
  return faces.filter((face) => {
    const text = searchable.get(face) ?? folded(face.words);
    searchable.set(face, text);
    return words.every((word) => text.includes(word));
  });
}

/**
 * A kind's own fields are offered once that kind is chosen, or if it is the only one.
 * @param {State} state
 * @returns {Filter[]}
 */
function filters({ kinds, faces }) {
  /** @type {(name: string, label: string, of: Filter["of"], values?: string[]) => Filter} */
  const filter = (name, label, of, values = [...new Set(faces.flatMap(of))].toSorted(collator.compare)) => {
    // A value that is chosen stays listed when nothing has it any more, so that it can be undone.
    const all = [...values, ...choices(name)];
    return { name, label, of, values: new Map(all.map((value) => [value, value])) };
  };
  const kind = kinds.length === 1 ? kinds[0] : kinds.find(({ name }) => name === choice("kind"));
  const byKind = filter("kind", "Kind", (face) => [face.kind], kinds.map(({ name }) => name));
  for (const { name, label } of kinds) byKind.values.set(name, label);
  const byField = (kind?.facets ?? []).map(({ field, label, values }) =>
    filter(FIELD + field, label, (face) => face.facets[field] ?? [], values),
  );
  const hasUpgrades = faces.some((face) => face.upgrade && (!kind || face.kind === kind.name));
  return [
    filter("finding", "Finding", (face) => [...new Set(face.notes.map((note) => note.code))]),
    byKind,
    ...byField,
    filter("version", "Version", (face) => [face.upgrade ? "upgrade" : "base"], hasUpgrades ? undefined : []),
    filter("deck", "Deck", (face) => face.decks),
  ];
}

/** The names of the choices that hide faces. */
export function narrowing() {
  return names().filter((name) => !["entry", "order"].includes(name));
}

/**
 * Lists the filters, each value with how many faces it would show, and returns the faces to show.
 * @param {State} state
 */
export function applyFilters(state) {
  const all = filters(state).map((filter) => ({
    filter,
    chosen: choices(filter.name),
    /** @type {Map<string, number>} */
    counts: new Map(),
  }));
  const shown = search(state.faces).filter((face) => {
    const failed = all.filter(
      ({ filter, chosen }) => chosen.length > 0 && !filter.of(face).some((it) => chosen.includes(it)),
    );
    // A filter counts the faces that all the others let through.
    for (const { filter, counts } of failed.length === 0 ? all : failed.length === 1 ? failed : []) {
      for (const value of filter.of(face)) counts.set(value, (counts.get(value) ?? 0) + 1);
    }
    return failed.length === 0;
  });

  const focused = list.querySelector(":focus")?.id;
  fill(list, ...all.map(({ filter, counts }) => filter.values.size > 0 && group(state, filter, counts)));
  if (focused) document.getElementById(focused)?.focus();

  const order = orders.get(choice("order"));
  const rank = new Map(state.kinds.map(({ name }, at) => [name, at]));
  /** @param {Face} face */
  const place = (face) => rank.get(face.kind) ?? 0;
  return order ? shown.toSorted((a, b) => place(a) - place(b) || order(a, b)) : shown;
}

/**
 * @param {State} state
 * @param {Filter} filter
 * @param {Map<string, number>} counts
 */
function group(state, filter, counts) {
  const chosen = choices(filter.name);
  // Once a kind is chosen, the other kinds make room for its own filters.
  const room = filter.name === "kind" ? (chosen.length > 0 ? 0 : Infinity) : LISTED;
  const isWhole = unfolded.has(filter.name) || filter.values.size <= room + SPARE;
  const listed = [...filter.values].filter(([value], at) => isWhole || at < room || chosen.includes(value));
  const buttons = listed.map(([value, label]) =>
    make(
      "button",
      {
        id: `${filter.name}=${value}`,
        className: counts.has(value) ? "" : "empty",
        ariaPressed: String(chosen.includes(value)),
        onclick: () => toggle(filter.name, value),
      },
      make("span", {}, label),
      make("small", {}, (counts.get(value) ?? 0).toLocaleString("en")),
    ),
  );
  const unfold = () => {
    unfolded.add(filter.name);
    applyFilters(state);
  };
  const rest = filter.values.size - listed.length;
  const more = rest > 0 && make("button", { className: "more", onclick: unfold }, `${rest} more`);
  return make("section", {}, make("h2", {}, filter.label), ...buttons, more);
}

/**
 * @param {string} name
 * @param {string} value
 */
function toggle(name, value) {
  const others = choices(name).filter((other) => other !== value);
  const added = choices(name).includes(value) ? [] : [value];
  if (name === "kind") {
    const fields = names().filter((other) => other.startsWith(FIELD));
    choose({ ...Object.fromEntries(fields.map((field) => [field, []])), kind: added });
  } else {
    choose({ [name]: [...others, ...added] });
  }
}
