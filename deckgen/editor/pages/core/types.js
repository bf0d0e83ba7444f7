// What the server sends. Lengths are in millimetres, and a rectangle is left, top, width and height.

/**
 * @typedef {[number, number, number, number]} Rect
 * @typedef {{label: string, of: string, key: string, value: string}} Switch
 * @typedef {{kind: string, message: string, fix: string, severity: string, switch?: Switch | null, place?: string, card?: string,
 *   screen?: string, box?: string, field?: string, rect?: Rect | null}} Problem
 * @typedef {{picture: string, drawn?: string, width: number, height: number, shape?: string, problems?: Problem[]}} Face
 * @typedef {{fronts: Face[], back: Face, later_backs: Face[], problems: Problem[]}} Sides
 * @typedef {Sides & {id: number, label: string, group: string, locked: boolean}} Card
 * @typedef {[id: number, label: string, group: string, copies: number]} Listed
 * @typedef {{serial: number, revision: number, name: string, file: string, system: string, listed: boolean,
 *   players: boolean, languages: string[], paper: string, aspect: number, cards: Listed[], checked: boolean,
 *   troubled: Record<number, string>, problems: Problem[], broken: Problem[], undo: string, redo: string,
 *   locked: boolean, questions: number, houses: string[], touched: [step: number, cards: number[]] | null,
 *   chosen?: Card | null}} Deck
 * @typedef {{form: string, card?: number, template?: string, box?: string, side?: string, name?: string,
 *   sheet?: number, block?: number}} Subject
 * @typedef {{key: string, label: string, kind: string, value: string, help: string, choices: [string, string][],
 *   hints: string[], own: boolean, default: string, locked: boolean, part: [what: string, name: string] | null}} Field
 * @typedef {{title: string, open: boolean, note: string, fields: Field[]}} Section
 * @typedef {{name: string, kind: string, rect: Rect | null, removed: boolean, changed: boolean,
 *   hangs: Record<string, string>}} Box
 * @typedef {{name: string, face: Face, boxes: Box[], bleed: number, safe: number, margin: number, users: number,
 *   longest: number, group: string, problems: Problem[]}} Template
 * @typedef {{name: string, summary: string, switch: Switch | null, pages: [number, number][]}} MadeFile
 * @typedef {{number: number, files: MadeFile[], problems: Problem[], more: number, lines: string[], since?: string}} Job
 * @typedef {[task: string, done: number, total: number]} Progress
 * @typedef {{decks: Record<number, [revision: number, checked: boolean]>, jobs: Record<number, Progress | null>}} News
 * @typedef {{root: HTMLElement, refresh: () => unknown}} Part
 */

export {};
