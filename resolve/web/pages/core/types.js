// What the server sends: see views.py, board.py, hands.py and faces.py. A `key` is a fighter's typed name.

/**
 * @typedef {object} Fighter
 * @property {string} key
 * @property {string} name
 * @property {string} side
 * @property {number} team
 * @property {boolean} auto
 * @property {boolean} down
 * @property {number | null} health Null if it is hidden.
 * @property {number | null} max_health
 * @property {number} ki
 * @property {number} ki_pool
 * @property {number} edge
 * @property {number | null} defence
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
 * @property {number} [amount]
 * @property {number} [most]
 */

/** @typedef {{cards: Record<string, Face>, ki: Record<string, Face>, ki_limit: number, draws: number[]}} Faces */

/**
 * @typedef {object} Choice
 * @property {string} code
 * @property {string | null} refusal
 * @property {number} aims Its targets, as a place in the hand's `aims`.
 * @property {number} after_move The same, for those that a move would bring in reach.
 * @property {string | null} target
 * @property {string[]} extras
 * @property {string[]} ki
 * @property {boolean} dice
 * @property {boolean} damage_dice
 */

/** @typedef {{cards: Choice[], aims: string[][], code?: string}} Cards `code` is the use of Ki that pays for them. */
/** @typedef {{code: string, refusal: string | null}} Use */
/** @typedef {Cards & {apart: Record<string, string>, can_move: boolean, ki: Use[], more: Cards[]}} Hand */
/** @typedef {{key: string, card: string | null, target: string | null, draw: number | null, ki: string[], extra: string | null}} Pick */
/** @typedef {{key: string, name: string, card: string, draw: number, total: number, target: string | null, hit: boolean}} Shown */
/** @typedef {{lines: [string, string][], working: [string, string][], house: boolean}} Told */

/**
 * @typedef {object} Referee
 * @property {boolean} hide_health
 * @property {string[]} addresses
 * @property {string} address
 * @property {string} table_token
 * @property {"none" | "offered" | "taken" | null} handover Null where this page cannot hand over.
 * @property {string} last_line
 * @property {string[]} conditions
 * @property {boolean} awaits_initiative
 */

/**
 * @typedef {object} View
 * @property {"referee" | "table" | "join" | "seat"} role
 * @property {number} fight It differs for each fight of one server.
 * @property {number} revision
 * @property {string} title
 * @property {boolean} takes_turns
 * @property {number} round
 * @property {number} next_round
 * @property {boolean} over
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
 * @property {Pick[]} picks This token's own.
 * @property {{url: string, reaches_phones: boolean}} [invitation]
 * @property {Referee} [referee]
 */

export {};
