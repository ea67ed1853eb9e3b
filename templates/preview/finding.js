// One finding in full: what is wrong, the line that it is on, and the cure.

/** @import { Finding } from "./types.js" */
import { make, prose } from "./dom.js";

/**
 * @param {Finding} finding
 * @param {Node[]} links To the other entries that it is about.
 */
export function describe({ code, error, message, help, place, quote }, links = []) {
  const [before, marked, after] = quote;
  return make(
    "div",
    `finding ${error ? "error" : "warning"}`,
    make("p", "where", make("b", {}, code), make("code", {}, place)),
    make("p", {}, ...prose(message)),
    quote.some(Boolean) && make("pre", {}, before, make("mark", {}, marked || " "), after),
    help !== null && make("p", "help", ...prose(help)),
    links.length > 0 && make("p", "links", ...links),
  );
}
