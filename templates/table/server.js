// Asks the server about the fight in the address. The server keeps nothing, so each request holds all of it.

import { choice, choices } from "../preview/view.js";

export const SINGLES = ["matchup", "combat", "hero", "deck", "rival", "rival_deck"];
export const LISTS = ["relics", "enemies"];

/**
 * @template T
 * @param {string} address
 * @returns {Promise<{answer: T, faults?: undefined} | {answer?: undefined, faults: string[]}>}
 */
export async function ask(address) {
  const response = await fetch(address).catch(() => null);
  if (!response) return { faults: ["cardc serve has stopped. Start it again, and the fight goes on."] };
  return response.ok ? response.json() : { faults: [await response.text()] };
}

/**
 * @param {"scene" | "hint" | "example"} want
 * @param {string[]} steps
 */
export function fightAddress(want, steps) {
  const setup = Object.fromEntries([...SINGLES.map((it) => [it, choice(it)]), ...LISTS.map((it) => [it, choices(it)])]);
  const json = JSON.stringify({ setup, seed: Number(choice("seed")) >>> 0, steps, want });
  const bytes = Array.from(new TextEncoder().encode(json), (byte) => String.fromCodePoint(byte));
  return `/play?fight=${btoa(bytes.join("")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}
