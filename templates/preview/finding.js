// One finding in full: what is wrong, the line that it is on, and the cure.

/** @import { Finding } from "./types.js" */
import { make, prose } from "./dom.js";

/** @param {Finding["quote"]} quote */
function line([before, marked, after]) {
  return before + marked + after !== "" && make("pre", {}, before, make("mark", {}, marked || " "), after);
}

/**
 * @param {Finding} finding
 * @param {Node[]} links To the other entries that it is about.
 */
export function describe({ code, error, message, help, place, quote, others }, links = []) {
  return make(
    "div",
    `finding ${error ? "error" : "warning"}`,
    make("p", "where", make("b", {}, code), make("code", {}, place)),
    make("p", {}, ...prose(message)),
    line(quote),
    ...others.flatMap((other) => [make("p", "where", other.label, make("code", {}, other.place)), line(other.quote)]),
    help !== null && make("p", "help", ...prose(help)),
    links.length > 0 && make("p", "links", ...links),
  );
}
