// A move that was tapped together, as it would be typed and as it would be said.

import { nameOf, now } from "../core/app.js";

/**
 * @typedef {object} Draft
 * @property {string | null} code Null for a turn with no action.
 * @property {string} more The use of Ki that adds this action to the last turn, if any.
 * @property {string | null} target
 * @property {boolean} allies Whether they are offered as targets too.
 * @property {string[]} ki
 * @property {string | null} extra
 * @property {boolean} own Whether the draw or the dice are real ones.
 * @property {number | null} draw
 * @property {string} roll
 * @property {string} damage
 * @property {string} note
 * @property {"" | "toward" | "away"} move
 * @property {string | null} moveTarget
 * @property {boolean} moveFirst
 * @property {number} modifier
 * @property {string} edge
 */

/** @param {Draft} draft */
export function typed(draft) {
  const modifier = draft.modifier > 0 ? `+${draft.modifier}` : String(draft.modifier || "");
  const extras = [...draft.ki, draft.extra, draft.edge].filter(Boolean).map((word) => `+${word}`);
  const marks = modifier + (draft.target ? `@${draft.target}` : "") + extras.join("");
  if (!now.view.takes_turns) return `${draft.code} ${draft.own ? draft.draw : "*"}${marks}`;
  const dice = draft.own ? [draft.roll, draft.damage] : [];
  const action = draft.code ? [draft.code + marks, ...dice, draft.note] : ["pass"];
  const move = draft.move && `${draft.move}@${draft.moveTarget}`;
  const words = draft.moveFirst ? [move, ...action] : [...action, move];
  return [draft.more, ...words].filter(Boolean).join(" ");
}

/**
 * Such as "Kick at Bo".
 * @param {string} code
 * @param {string | null} target A name.
 * @param {string | null} extra
 */
export function spoken(code, target, extra) {
  const { name, kind } = now.faces.cards[code];
  if (!target) return extra === "away" ? `${name} and back away` : name;
  if (kind === "run" || kind === "move") return `${name} ${extra === "away" ? "away from" : "toward"} ${target}`;
  return `${name} ${kind === "help" || kind === "note" ? "on" : "at"} ${target}`;
}

/** @param {Draft} draft */
export function spokenDraft({ code, target, extra, move, moveTarget }) {
  if (code) return spoken(code, target && nameOf(target), extra);
  return move ? `Move ${move === "away" ? "away from" : "toward"} ${nameOf(moveTarget)}` : "Pass";
}
