// What the server sends: see views.py, board.py, hands.py, sheets.py and faces.py. A `key` is a fighter's typed name.

/**
 * @typedef {object} Fighter
 * @property {string} key
 * @property {string} name
 * @property {string} side
 * @property {number} team
 * @property {boolean} auto
 * @property {boolean} down
 * @property {string} out Why they are down: dead, unconscious, fled, yielded, or just that.
 * @property {number | null} health Null if it is hidden.
 * @property {number | null} max_health
 * @property {number} ki
 * @property {number} ki_pool
 * @property {string} figure The game's own number for them, in words.
 * @property {boolean} in_grip
 * @property {number | null} at
 * @property {string[]} conditions
 * @property {string[]} notes
 */

/**
 * @typedef {object} Face
 * @property {string} code
 * @property {string} name
 * @property {string} kind
 * @property {string} color
 * @property {[string, string][]} stats
 * @property {string} text
 * @property {number | null} picture
 * @property {"cover" | "contain" | "inset"} fit
 * @property {number} [cost]
 */

/** @typedef {{cards: Record<string, Face>, ki: Record<string, Face>}} Faces */

/** @typedef {Record<string, string[]>} Answers By the name of each input. */
/** @typedef {{label: string, then: string[] | null, on: boolean, note: string, word: string, fighter: boolean}} Option */
/** @typedef {{name: string, label: string, options: Option[], kind: "options" | "keys" | "dice" | "text", remembered: boolean}} Input */
/** @typedef {{inputs: Input[], says: string, is_whole: boolean}} Form */

/** @typedef {{code: string, refusal: string | null}} Use */
/** @typedef {{cards: Use[], ki: Use[], more: {code: string, cards: Use[]}[]}} Hand `more` is what Ki adds to a move. */
/** @typedef {{key: string, card: string | null, says: string, answers: Answers}} Pick */
/** @typedef {{key: string, name: string, card: string, draw: number, total: number, target: string | null, hit: boolean}} Shown */
/** @typedef {{number: number, lines: [string, string][], working: [string, string][], house: boolean}} Told */

/**
 * @typedef {object} Sheet
 * @property {string} rank
 * @property {string} points What to say of the attribute points that their levels have brought.
 * @property {string} class
 * @property {{key: string, label: string, shown: string, written: string}[]} stats
 * @property {{key: string, label: string, left: number, size: number}[]} pools
 * @property {{key: string, label: string, count: number}[]} items
 * @property {string[]} knows
 * @property {string[]} rulings The game's own, by their labels.
 */

/**
 * @typedef {object} Referee
 * @property {string} party The file that is kept up to date, if any is.
 * @property {string[]} coming
 * @property {string[]} warnings
 * @property {{name: string, best: string, rest: string}[]} classes
 * @property {string} spread
 * @property {boolean} saves
 * @property {string[]} special The codes of the cards that can be learned.
 * @property {string[]} items Those of the cards that are items.
 * @property {boolean} hide_health
 * @property {string[]} addresses
 * @property {string} address
 * @property {string} table_token
 * @property {"none" | "offered" | "taken" | null} handover Null where this page cannot hand over.
 * @property {string} last_line
 * @property {string[]} conditions
 * @property {string} example A line that could be typed now.
 */

/**
 * @typedef {object} View
 * @property {"referee" | "table" | "join" | "seat"} role
 * @property {number} fight It differs for each fight of one server.
 * @property {number} revision
 * @property {string} title
 * @property {{your_move: string, verb: string, unit: string, idle: string, late: string, health: string}} words
 *   `idle` and `late` may be empty.
 * @property {string[]} movers Those for whom a card can be played now.
 * @property {number} round
 * @property {number} next_round
 * @property {boolean} over
 * @property {boolean} between It is the party between fights, where all that is done lasts.
 * @property {string | null} winner
 * @property {string | null} up
 * @property {string} notice
 * @property {Fighter[]} fighters
 * @property {{gap: number, gap_name: string, fighters: string[]}[]} ground
 * @property {Shown[]} reveal
 * @property {Told[]} story The latest first.
 * @property {string[]} waiting
 * @property {string[]} seated
 * @property {string[]} free
 * @property {string[]} yours
 * @property {boolean} door_open
 * @property {Record<string, Hand>} hands
 * @property {Record<string, Sheet>} sheets
 * @property {Pick[]} picks This token's own.
 * @property {{url: string, reaches_phones: boolean}} [invitation]
 * @property {Referee} [referee]
 */

export {};
