// The form that starts a fight: a matchup, or a deck and its enemies.

/** @import { Menu, Named } from "./types.js" */
import { fill, find, make } from "../preview/dom.js";
import { choice, choices, choose } from "../preview/view.js";
import { LISTS, SINGLES } from "./server.js";

const dialog = find("#setup", HTMLDialogElement);

export function newSeed() {
  return String(1 + Math.floor(Math.random() * 99_999));
}

/**
 * @param {string} label
 * @param {string} name
 * @param {Named} entries
 * @param {string} none What to call the lack of one, if that is allowed.
 */
function select(label, name, entries, none, value = choice(name)) {
  /** @type {Named} */
  const all = none ? [["", none], ...entries] : entries;
  const options = all.map(([key, text]) => make("option", { value: key, selected: key === value }, text));
  return make("label", { hidden: entries.length < (none ? 1 : 2) }, label, make("select", { name }, ...options));
}

/**
 * Has one more empty list than are filled in.
 * @param {string} label
 * @param {string} name
 * @param {Named} entries
 */
function several(label, name, entries) {
  const one = (value = "") => select(label, name, entries, "None", value);
  const group = make("div", "several", ...choices(name).map(one), one());
  group.addEventListener("change", () => {
    if ([...group.querySelectorAll("select")].every(({ value }) => value)) group.append(one());
  });
  return group;
}

/** @param {Menu} menu */
export function showSetup({ game, matchups, combats, heroes, rivals, decks, enemies, relics }) {
  const first = choice("seed") ? choice("matchup") : (matchups[0]?.[0] ?? "");
  const own = make(
    "fieldset",
    { disabled: first !== "" },
    select("Rules", "combat", combats, ""),
    select("Hero", "hero", heroes, "A plain hero"),
    select("Deck", "deck", decks, "The hero's, or 20 cards at random"),
    several("Relic", "relics", relics),
    several("Enemy", "enemies", enemies),
    select("Rival", "rival", rivals, "None"),
    select("Rival's deck", "rival_deck", decks, "None, or the rival's own"),
    make("p", {}, "With no enemy or rival, you face a target that does nothing."),
  );
  const matchup = select("Matchup", "matchup", matchups, "My own deck and enemies", first);
  matchup.addEventListener("change", () => (own.disabled = matchup.querySelector("select")?.value !== ""));
  const seed = make("input", { name: "seed", type: "number", min: "0", max: "4294967295", required: true, value: choice("seed") || "1" });
  const cancel = make("button", { type: "button", onclick: () => dialog.close() }, "Cancel");
  const buttons = make("div", "buttons", cancel, make("button", "action", "Fight"));
  const form = make("form", { method: "dialog" }, make("h2", {}, game), matchup, own, make("label", {}, "Seed", seed), buttons);
  form.addEventListener("submit", () => {
    const data = new FormData(form);
    const values = (/** @type {string} */ name) => data.getAll(name).filter((it) => typeof it === "string");
    choose(Object.fromEntries([...SINGLES, ...LISTS, "seed", "step"].map((name) => [name, values(name)])), true);
  });
  fill(dialog, form);
  if (!dialog.open) dialog.showModal();
}
