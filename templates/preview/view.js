// What the reader has chosen to see. It lives in the address, so that a reload or a link keeps it.

/** @type {(() => void)[]} */
const listeners = [];
let chosen = new URLSearchParams(location.hash.slice(1));

addEventListener("hashchange", () => {
  chosen = new URLSearchParams(location.hash.slice(1));
  for (const listener of listeners) listener();
});

/** @param {() => void} listener */
export function onChoice(listener) {
  listeners.push(listener);
}

/** @param {string} name */
export function choice(name) {
  return chosen.get(name) ?? "";
}

/** @param {string} name */
export function choices(name) {
  return chosen.getAll(name);
}

/** The names of all that is chosen. */
export function names() {
  return [...new Set(chosen.keys())];
}

/**
 * @param {Record<string, string[]>} changes
 * @param {boolean} isStep Whether Back undoes it. By default, it undoes the opening of the panel.
 */
export function choose(changes, isStep = !choice("entry") && Boolean(changes["entry"]?.length)) {
  for (const [name, values] of Object.entries(changes)) {
    chosen.delete(name);
    for (const value of values.filter(Boolean)) chosen.append(name, value);
  }
  for (const listener of listeners) listener();
  history[isStep ? "pushState" : "replaceState"](null, "", chosen.size > 0 ? `#${chosen.toString()}` : location.pathname);
}
