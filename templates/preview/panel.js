// All that cardc makes of the chosen entry: its two sides, findings, read-back, tree, price and twins.

/** @import { Detail, Face } from "./types.js" */
import { fill, find, make, prose } from "./dom.js";
import { describe } from "./finding.js";
import { Picture, frontUrl } from "./picture.js";
import { choice, choose } from "./view.js";

const panel = find("#panel", HTMLElement);
const [front, back] = [new Picture(), new Picture()];
const [title, body] = [make("div"), make("div", "detail")];
const close = make("button", { ariaLabel: "Close", onclick: () => choose({ entry: [] }) }, "×");
fill(panel, make("div", "title", title, close), make("div", "sides", front.element, back.element), body);

/**
 * The sections that pair each text with what it was read as, and their classes.
 * @type {Record<string, string>}
 */
const READINGS = { "Read-back": "read-back", Tree: "tree" };

/** Counts the requests, so that an answer that comes late is dropped. */
let asked = 0;

/**
 * @param {Map<string, Face>} faces
 * @param {string} revision A back has no stamp, and is drawn again for each of these.
 */
export async function showPanel(faces, revision) {
  const request = ++asked;
  const face = faces.get(choice("entry"));
  panel.hidden = !face;
  if (!face) return;
  if (panel.dataset["key"] !== face.key) {
    panel.dataset["key"] = face.key;
    fill(title, make("h2", {}, face.name), make("code", {}, face.key));
    fill(body);
  }
  front.show(face, frontUrl(face, Infinity));
  back.show(face, `/back/${face.key}?revision=${revision}`);
  back.image.alt = "Its back";

  const response = await fetch(`/entry/${face.key}`).catch(() => null);
  /** @type {Detail | null} */
  const detail = response?.ok ? await response.json() : null;
  if (request !== asked || !detail) return;
  /** @param {string} key */
  const link = (key) => {
    const other = faces.get(key);
    return other && key !== face.key ? [make("button", { onclick: () => choose({ entry: [key] }) }, other.name)] : [];
  };
  fill(title, make("h2", {}, face.name), make("code", {}, `${face.key} · ${detail.place}`));
  fill(
    body,
    ...detail.findings.map((finding) => describe(finding, finding.entries.flatMap(link))),
    ...detail.waivers.map(({ code, why }) =>
      make("div", "finding", make("p", "where", make("b", {}, code), "waived"), make("p", {}, why)),
    ),
    ...detail.sections.map((section) =>
      make(
        "section",
        {},
        make("h3", {}, section.title),
        section.title in READINGS
          ? readings(section.lines, READINGS[section.title] ?? "")
          : make("ul", {}, ...section.lines.map((it) => line(it, link))),
        section.title === "Price" && detail.budget && gauge(detail.budget),
      ),
    ),
  );
}

/**
 * A line at the margin is the text, and those below it are what it was read as.
 * @param {string[]} lines
 * @param {string} className
 */
function readings(lines, className) {
  const rows = lines.map((text) => {
    const depth = text.length - text.trimStart().length;
    const row = make("div", depth > 0 ? "effect" : "text", text.trimStart());
    row.style.setProperty("--depth", String(Math.max(depth - 2, 0)));
    return row;
  });
  return make("div", className, ...rows);
}

/**
 * A line of `cardc explain`. A price that starts it gets a column, and an entry a link.
 * @param {string} text
 * @param {(key: string) => Node[]} link
 */
function line(text, link) {
  const [, price, priced] = /^\s*(-?[\d.e]+|\?) {2}(.*)$/.exec(text) ?? [];
  if (price && priced) return make("li", "priced", make("b", {}, price), make("span", {}, ...prose(priced)));
  const [key = ""] = text.split(" ", 1);
  const links = link(key);
  return make("li", {}, ...links, ...prose(links.length > 0 ? text.slice(key.length) : text));
}

/** @param {NonNullable<Detail["budget"]>} budget */
function gauge({ value, min, max, within }) {
  const ends = [0, value, min ?? value, max ?? value];
  const low = Math.min(...ends);
  const span = (Math.max(...ends) - low) * 1.15 || 1;
  /** @param {number} n */
  const share = (n) => (100 * (n - low)) / span;
  const [band, mark] = [make("span"), make("i", within ? "" : "outside")];
  band.style.left = `${min === null ? 0 : share(min)}%`;
  band.style.right = `${max === null ? 0 : 100 - share(max)}%`;
  mark.style.left = `${share(value)}%`;
  return make("div", { className: "gauge", ariaHidden: "true" }, band, mark);
}
