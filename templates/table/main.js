// Turns what the person presses into steps, and shows the scene that the steps lead to.

/** @import { State } from "../preview/types.js" */
/** @import { Menu, Play, Scene } from "./types.js" */
import { fill, find, make, prose } from "../preview/dom.js";
import { follow } from "../preview/stream.js";
import { choice, choices, choose, onChoice } from "../preview/view.js";
import { showBoard } from "./board.js";
import { enlarge, setFaces } from "./pieces.js";
import { action, say, showOutcome, showQuestion } from "./prompt.js";
import { ask, fightAddress } from "./server.js";
import { newSeed, showSetup } from "./setup.js";

const KEYS = new Map([["e", "#end"], ["u", "#undo"], ["h", "#hint"], ["d", "#obey"]]);

const main = find("main", HTMLElement);
const [undo, hint, copy] = [find("#undo", HTMLButtonElement), find("#hint", HTMLButtonElement), find("#copy", HTMLButtonElement)];

/** @type {Scene | undefined} */
let scene;
/** The piece that has been pressed, and waits for its target. @type {number | undefined} */
let selected;
/** Counts the requests for a scene, so that an answer that comes late is dropped. */
let asked = 0;
/** All that the table was last drawn from, so that a save that changes none of it disturbs nothing. */
let [drawn, drawings] = ["", ""];
/** What keeps the saved files from compiling. @type {string[]} */
let breaks = [];

/** The steps that led to the scene. Any later ones are kept until the person takes another. */
const taken = () => choices("step").slice(0, scene?.taken);
/** @param {string} step */
const take = (step) => void (main.ariaBusy === "true" || choose({ step: [...taken(), step] }));
/** @param {string} selector */
const buttons = (selector) => [...document.querySelectorAll("button")].filter((it) => it.matches(selector));
const pieces = () => buttons("main [data-id]");
/** @param {HTMLElement} piece */
const idOf = (piece) => Number(piece.dataset["id"]);
/** @param {number | undefined} id */
const playsOf = (id) => scene?.plays.filter(({ from }) => id !== undefined && from.includes(id)) ?? [];

/** @param {string[]} faults */
function showFaults(faults) {
  const box = find("#faults", HTMLElement);
  fill(box, ...[...breaks, ...faults].map((fault) => make("p", {}, ...prose(fault))));
  box.hidden = box.childElementCount === 0;
}

async function load() {
  if (!choice("seed")) return askForFight();
  const request = ++asked;
  main.ariaBusy = "true";
  /** @type {{answer?: Scene, faults?: string[]}} */
  const { answer, faults } = await ask(fightAddress("scene", choices("step")));
  if (request !== asked) return;
  main.ariaBusy = "false";
  const stop = answer?.stop && `The fight is replayed as far as step ${answer.taken}. Then it ${answer.stop}.`;
  showFaults(faults ?? (stop ? [stop] : []));
  const now = JSON.stringify([answer, drawings, choices("step")]);
  if (!answer || now === drawn) return;
  drawn = now;
  const hadFocus = main.contains(document.activeElement) && document.activeElement?.matches(":focus-visible");
  scene = answer;
  document.title = `${answer.name || "Table"} · cardc`;
  [undo.disabled, hint.disabled] = [answer.taken === 0, answer.outcome !== null];
  showBoard(answer);
  select(undefined);
  if (hadFocus) choosable()[0]?.focus();
}

async function askForFight() {
  /** @type {{answer?: Menu, faults?: string[]}} */
  const { answer, faults } = await ask("/menu");
  if (answer) showSetup(answer);
  else showFaults(faults ?? []);
}

/**
 * Marks what can be pressed next, and says what for.
 * @param {number | undefined} id
 */
function select(id) {
  if (!scene) return;
  selected = id;
  const plays = playsOf(id);
  for (const piece of pieces()) {
    piece.ariaPressed = playsOf(idOf(piece)).length > 0 ? String(idOf(piece) === id) : null;
    piece.classList.toggle("target", plays.length > 1 && plays.some(({ to }) => to.includes(idOf(piece))));
    piece.classList.remove("hinted");
  }
  const unaimed = plays.length === 1 ? plays[0] : plays.find(({ to }) => to.length === 0);
  const cancel = make("button", { type: "button", onclick: () => select(undefined) }, "Cancel");
  const aim = scene.predicts ? "Predict the other side's card" : "Choose a target";
  const label = plays.length > 1 ? (scene.predicts ? "Predict nothing" : "No target") : "Play it";
  if (scene.outcome) showOutcome(scene, take, () => choose({ seed: [newSeed()], step: [] }, true));
  else if (scene.question) showQuestion(scene.question, take);
  else if (plays.length === 0) say(make("p", {}, scene.plays.length > 0 ? "Your turn" : "Nothing can be played"), action("End turn", () => take("end turn"), "end"));
  else say(plays.length > 1 && make("p", {}, aim), unaimed ? action(label, () => take(unaimed.step), "confirm") : null, cancel);
}

/**
 * A finger cannot hover, so its first touch only shows the card.
 * @param {number} id
 * @param {boolean} isTouch
 */
function press(id, isTouch) {
  const [plays, aimed] = [playsOf(id), playsOf(selected).find(({ to }) => to.includes(id))];
  const only = plays.length === 1 && (!isTouch || selected === id) ? plays[0] : undefined;
  const play = aimed ?? only;
  if (play) take(play.step);
  else select(selected === id || plays.length === 0 ? undefined : id);
  if (play || !isTouch) enlarge(null);
  if (!play && !isTouch) choosable().find((it) => it.matches(".target"))?.focus();
}

/** What the number keys stand for, in order. */
function choosable() {
  const lists = [".option", ".target", "#hand [aria-pressed]", "main .action"].map(buttons);
  return lists.find((list) => list.length > 0) ?? [];
}

/** @param {Play} play */
function inWords({ from, to }) {
  const objects = scene?.sides.flatMap(({ units, carried, zones }) => [...units, ...carried, ...zones.flatMap((it) => it.cards)]);
  const name = (/** @type {number[]} */ ids) => objects?.find((it) => it && ids.includes(it.id))?.name;
  return `play ${name(from)}${to.length > 0 ? ` ${scene?.predicts ? "and predict" : "at"} ${name(to)}` : ""}`;
}

async function showHint() {
  const address = fightAddress("hint", taken());
  /** @type {{answer?: string | null, faults?: string[]}} */
  const { answer: step, faults } = await ask(address);
  if (faults) showFaults(faults);
  if (!step || address !== fightAddress("hint", taken())) return;
  select(undefined);
  const play = scene?.plays.find((it) => it.step === step);
  for (const piece of pieces()) piece.classList.toggle("hinted", [play?.from.at(-1), play?.to.at(-1)].includes(idOf(piece)));
  const words = play ? inWords(play) : step.replaceAll("_", " ");
  find("#middle", HTMLElement).append(make("p", "hint", `The simulator would ${words}.`, action("Do that", () => take(step), "obey")));
}

async function copyExample() {
  /** @type {{answer?: string, faults?: string[]}} */
  const { answer, faults } = await ask(fightAddress("example", taken()));
  if (!answer) return showFaults(faults ?? []);
  const isCopied = await navigator.clipboard.writeText(answer).then(() => true, () => false);
  const note = isCopied ? make("p", "hint", "Copied. Paste it into any of the game's files.") : make("textarea", { readOnly: true, value: answer, ariaLabel: "The example" });
  find("#middle", HTMLElement).append(note);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const isTyping = document.querySelector("dialog[open], textarea:focus");
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  const selector = KEYS.get(event.key.toLowerCase());
  if (selector) buttons(selector)[0]?.click();
  else if (/^[1-9]$/.test(event.key)) choosable()[Number(event.key) - 1]?.click();
  else if (event.key === "Escape") select(undefined);
}

main.addEventListener("click", (event) => {
  const piece = event.target instanceof Element ? event.target.closest("button") : null;
  if (piece && "id" in piece.dataset) press(idOf(piece), event instanceof PointerEvent && event.pointerType === "touch");
  else enlarge(null);
});
find("#zoom", HTMLElement).addEventListener("click", () => enlarge(null));
find("#new", HTMLElement).addEventListener("click", () => void askForFight());
undo.addEventListener("click", () => choose({ step: taken().slice(0, -1) }));
hint.addEventListener("click", () => void showHint());
copy.addEventListener("click", () => void copyExample());
document.addEventListener("keydown", onKey);
onChoice(() => void load());
follow(
  (/** @type {State} */ state) => {
    setFaces(state.faces);
    drawings = state.faces.map((face) => face.stamp + (face.drawing ?? "")).join();
    breaks = state.stale ? state.breaks.slice(0, 1).map((it) => `${it.place}: ${it.message}. This is the last save that compiled.`) : [];
    if (choice("seed") || !document.querySelector("dialog[open]")) void load();
  },
  () => showFaults(["cardc serve has stopped. Start it again, and the fight goes on."]),
);
