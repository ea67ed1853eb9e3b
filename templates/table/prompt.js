// The middle of the table: what the person is asked to do, and how the fight has ended.

/** @import { Question, Scene } from "./types.js" */
import { fill, find, make } from "../preview/dom.js";
import { cardPiece } from "./pieces.js";

const middle = find("#middle", HTMLElement);
const OUTCOMES = { won: "You win", lost: "You lose", left: "Nobody wins", unfinished: "The turn limit is reached" };

/**
 * @param {string} label
 * @param {() => void} onclick
 */
export function action(label, onclick, id = "") {
  return make("button", { type: "button", className: "action", id, onclick }, label);
}

/** @param {(Node | string | null | false)[]} children */
export function say(...children) {
  middle.className = "";
  fill(middle, ...children);
}

/**
 * @param {Scene} scene
 * @param {(step: string) => void} take
 * @param {() => void} again
 */
export function showOutcome({ outcome, ending, next }, take, again) {
  const words = make("h2", {}, ending && `${ending}: `, outcome && OUTCOMES[outcome]);
  say(words, next === null ? action("Another seed", again) : action(`On to ${next}`, () => take("next fight"), "next"));
  middle.className = `over ${outcome}`;
}

/**
 * @param {Question} question
 * @param {(step: string) => void} take
 */
export function showQuestion({ source, text, options, least, most, to }, take) {
  /** @type {Set<Question["options"][number]>} */
  const chosen = new Set();
  const needed = Math.min(least, options.length);
  const answer = () => take(`choose ${[...chosen].map(({ word }) => word).join(" ") || "none"}`);
  const done = Object.assign(action(most === 1 ? "None" : "Done", answer, "done"), { disabled: needed > 0 });
  const buttons = options.map((option) => {
    const button = option.card ? cardPiece(option.card) : make("button", "action", option.label);
    delete button.dataset["id"];
    button.classList.add("option");
    button.addEventListener("click", () => {
      if (!chosen.delete(option) && chosen.size < most) chosen.add(option);
      button.ariaPressed = String(chosen.has(option));
      done.disabled = chosen.size < needed;
      if (most === 1) answer();
    });
    return button;
  });
  const amount = least < most ? (most < options.length || most === 1 ? `up to ${most}` : "any") : String(most);
  const ask = options.some(({ card }) => card) ? `Choose ${amount}${to ? ` for ${to}` : ""}` : "Choose";
  const words = make("p", {}, make("b", {}, source ? `${source}: ${ask.toLowerCase()}` : ask), " ", text);
  say(words, make("div", "row", ...buttons), (most > 1 || least === 0) && done);
  middle.className = "asking";
}
