// What the server sends. `compiler/src/command/serve/page.rs` writes these shapes.

/**
 * @typedef {object} State
 * @property {string} name
 * @property {string} version
 * @property {string} language That of the faces, or nothing for the one that the game is written in.
 * @property {string[]} languages
 * @property {Kind[]} kinds
 * @property {Face[]} faces
 * @property {number} errors
 * @property {number} warnings
 * @property {boolean} stale The files do not compile, and the faces are those of an earlier save.
 * @property {boolean} checking Text is still to be fitted.
 * @property {string | null} trouble Why the game could not be read at all.
 * @property {Finding[]} breaks What keeps the game from compiling.
 * @property {Finding[]} general The other findings that are about no face.
 * @property {number} unsent How many more of those there are.
 */

/**
 * @typedef {object} Kind
 * @property {string} name
 * @property {string} label
 * @property {{field: string, label: string, values: string[]}[]} facets
 */

/**
 * @typedef {object} Face
 * @property {string} key
 * @property {string} kind
 * @property {string} name
 * @property {string} words All that a search looks through.
 * @property {string} stamp Changes when what is printed does.
 * @property {string | null} drawing Changes when the picture does, and is known once text is fitted.
 * @property {[number, number]} size
 * @property {Record<string, string[]>} facets
 * @property {string[]} decks
 * @property {boolean} upgrade
 * @property {number | null} cost
 * @property {number | null} value
 * @property {Note[]} notes
 */

/** @typedef {{code: string, error: boolean, layout: boolean, message: string}} Note */

/**
 * @typedef {object} Finding
 * @property {string} code
 * @property {boolean} error
 * @property {string} message
 * @property {string | null} help
 * @property {string} place
 * @property {[string, string, string]} quote Its line: before, in and after the place in question.
 * @property {{label: string, place: string, quote: [string, string, string]}[]} others Its other places.
 * @property {string[]} entries
 */

/**
 * @typedef {object} Detail
 * @property {string} place
 * @property {{value: number, min: number | null, max: number | null, within: boolean} | null} budget
 * @property {Finding[]} findings
 * @property {{code: string, why: string}[]} waivers
 * @property {{title: string, lines: string[]}[]} sections
 */
