// What the server sends. `compiler/table` writes these shapes.

/** @typedef {[key: string, name: string][]} Named */

/**
 * @typedef {object} Menu
 * @property {string} game
 * @property {Named} matchups
 * @property {Named} combats
 * @property {Named} heroes
 * @property {Named} rivals
 * @property {Named} decks
 * @property {Named} enemies
 * @property {Named} relics
 */

/**
 * @typedef {object} Scene
 * @property {string} name
 * @property {number} turn
 * @property {"won" | "lost" | "left" | "unfinished" | null} outcome
 * @property {string | null} ending The game's own name for it.
 * @property {string | null} next The fight that follows.
 * @property {boolean} predicts
 * @property {[Side, Side]} sides The player's is first.
 * @property {Play[]} plays
 * @property {Question | null} question
 * @property {{turn: number, side: "player" | "enemy" | null, events: string[]}[]} log
 * @property {number} taken How many of the steps could be taken.
 * @property {string | null} stop Why the next could not.
 */

/** @typedef {{units: Unit[], carried: Card[], zones: Zone[]}} Side */
/** @typedef {{name: string, hand: boolean, open: boolean, cards: (Card | null)[]}} Zone A hidden card is null. */
/** @typedef {{name: string, stacks: number, debuff: boolean, text: string}} Status */
/** @typedef {{from: number[], to: number[], step: string}} Play Any of `from`, at any of `to`. */

/**
 * @typedef {object} Card
 * @property {number} id
 * @property {string} key
 * @property {string} name
 * @property {string} text
 * @property {string[]} facts
 * @property {number | null} cost
 * @property {boolean} repriced Its cost is not the printed one.
 * @property {string | null} currency
 * @property {boolean} usable
 * @property {Status[]} statuses
 */

/**
 * @typedef {object} Body
 * @property {{name: string, now: number, max: number}[]} life
 * @property {{name: string, now: number}[]} numbers
 * @property {{name: string, text: string} | "hidden" | null} intent
 */

/** @typedef {Card & Body} Unit */

/**
 * @typedef {object} Question
 * @property {string | null} source
 * @property {string} text
 * @property {{word: string, label: string, card: Card | null}[]} options
 * @property {number} least
 * @property {number} most
 * @property {string | null} to Where the chosen cards go.
 */
