// Follows the server, and shows each state that it sends.

/** @import { Face, State } from "./types.js" */
import { count, fill, find, make } from "./dom.js";
import { applyFilters, narrowing } from "./filters.js";
import { describe } from "./finding.js";
import { flash, reveal, showFaces, step } from "./grid.js";
import { showPanel } from "./panel.js";
import { retryPictures } from "./picture.js";
import { follow } from "./stream.js";
import { choice, choices, choose, onChoice } from "./view.js";

/** How many of the faces that a save changed are named at the top of the page. */
const CHANGES = 3;

const search = find("#search", HTMLInputElement);
const order = find("#order", HTMLSelectElement);
const language = find("#language", HTMLSelectElement);
const status = find("#status", HTMLElement);

/** @type {State | undefined} */
let state;
/** @type {Map<string, Face>} */
let faces = new Map();
let [revision, lastChoices] = ["", ""];

/** @param {State} next */
function accept(next) {
  const before = faces;
  for (const face of next.checking && !next.stale ? next.faces : []) {
    // Until it is laid out again, a face that prints the same keeps its picture and its faults.
    const old = before.get(face.key);
    if (old?.stamp !== face.stamp) continue;
    face.drawing = old.drawing;
    face.notes = [...face.notes.filter((note) => !note.layout), ...old.notes.filter((note) => note.layout)];
  }
  [state, revision] = [next, String(Date.now())];
  faces = new Map(next.faces.map((face) => [face.key, face]));
  for (const { code, message, entries } of next.stale ? next.breaks : []) {
    for (const key of entries) faces.get(key)?.notes.push({ code, message, error: true, layout: false });
  }
  showVerdict(next);
  fill(language, ...["", ...next.languages].map((tag) => new Option(tag || "as written", tag)));
  language.value = next.language;
  show();
  retryPictures();
  if (before.size === 0) reveal(choice("entry"));
  const changed = next.faces.filter((face) => {
    const old = before.get(face.key);
    return old?.drawing && face.drawing ? old.drawing !== face.drawing : old?.stamp !== face.stamp;
  });
  if (before.size > 0 && changed.length > 0) showChanges(changed);
}

function show() {
  if (!state) return;
  if (search.value !== choice("q")) search.value = choice("q");
  order.value = choice("order");
  const shown = applyFilters(state);
  const now = JSON.stringify(["order", ...narrowing()].map((name) => [name, choices(name)]));
  showFaces(shown, state.kinds, now !== lastChoices);
  lastChoices = now;

  const total = count(state.faces.length, "face");
  const isAll = shown.length === state.faces.length;
  fill(find("#count", HTMLElement), isAll ? total : `${shown.length.toLocaleString("en")} of ${total}`);
  find("#clear", HTMLElement).hidden = narrowing().length === 0;
  const nothing = find("#nothing", HTMLElement);
  nothing.hidden = shown.length > 0;
  fill(nothing, isAll ? "There are no faces to show yet." : "No face matches.");
  void showPanel(faces, revision);
}

/** @param {State} verdict */
function showVerdict({ name, version, errors, warnings, stale, checking, trouble, breaks, general, unsent }) {
  document.title = `${errors > 0 ? "✕ " : ""}${name || "Preview"} · cardc`;
  fill(find("#name", HTMLElement), name || "cardc");
  fill(find("#version", HTMLElement), version);

  const isBroken = trouble !== null || breaks.length > 0;
  const found = [errors && count(errors, "error"), warnings && count(warnings, "warning")].filter(Boolean);
  if (checking && !isBroken) showStatus("checking", "Fitting text…");
  else showStatus(errors ? "error" : warnings ? "warning" : "clean", found.join(", ") || "No findings");

  const broken = find("#broken", HTMLElement);
  broken.hidden = !isBroken;
  fill(
    broken,
    make("h2", {}, "The game does not compile", stale && make("small", {}, "The faces below are the last that did.")),
    trouble !== null && make("div", "finding error", trouble),
    ...breaks.map((finding) => describe(finding)),
  );

  find("#general", HTMLElement).hidden = general.length === 0;
  fill(find("#general summary", HTMLElement), `${count(general.length + unsent, "finding")} on entries that have no face`);
  fill(
    find("#general div", HTMLElement),
    ...general.map((finding) => describe(finding)),
    unsent > 0 && make("p", {}, `cardc validate lists the other ${unsent}.`),
  );
}

/**
 * @param {string} tone
 * @param {string} text
 */
function showStatus(tone, text) {
  status.className = tone;
  status.textContent = text;
}

/** @param {Face[]} changed */
function showChanges(changed) {
  for (const face of changed) flash(face.key);
  const links = changed
    .slice(0, CHANGES)
    .map(({ key, name }) => make("button", { onclick: () => choose({ entry: [key] }) }, name));
  const isFew = changed.length <= CHANGES;
  fill(find("#changes", HTMLElement), "Changed: ", ...(isFew ? links : [count(changed.length, "face")]));
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const isTyping = event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement;
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "/") search.focus();
  else if (event.key === "Escape") choose({ entry: [] });
  else if (event.key === "ArrowLeft") step(-1);
  else if (event.key === "ArrowRight") step(1);
  else return;
  event.preventDefault();
}

onChoice(() => {
  show();
  // Opening the panel moves the tiles.
  reveal(choice("entry"));
});
search.addEventListener("input", () => choose({ q: [search.value] }));
order.addEventListener("change", () => choose({ order: [order.value] }));
language.addEventListener("change", () => void fetch(`/language/${language.value}`));
find("#clear", HTMLElement).addEventListener("click", () =>
  choose(Object.fromEntries(narrowing().map((name) => [name, []]))),
);
document.addEventListener("keydown", onKey);
follow(accept, () => showStatus("offline", "cardc serve has stopped"));
