// The sheet that a card opens. Everything on it has a default, so an ordinary throw is one more tap.

import { closeSheet, fighterOf, now, openSheet, send } from "../core/app.js";
import { recall } from "../core/memory.js";
import { h } from "../kit/dom.js";
import { colors, wholeCard } from "../parts/cards.js";
import { button, closeButton, field, sheetHead } from "../parts/controls.js";
import { spokenDraft, typed } from "./notation.js";
import { aim, chanceRow, extraRow, kiRow, moveRows, OWN, realNumbers, refereeRow, targetRow } from "./options.js";

/** @import {Draft} from "./notation.js" */

/** A sheet is for one round or turn, and closes when that has gone by. */
const moment = () => [now.view.round, now.view.up, now.view.over].join();

/**
 * @param {string} key
 * @param {Draft} draft
 */
function find(key, { code, more }) {
  const hand = now.view.hands[key];
  const cards = more ? hand?.more.find((each) => each.code === more) : hand;
  const choice = cards?.cards.find((each) => each.code === code);
  return cards && choice && { choice, near: cards.aims[choice.aims], afterMove: cards.aims[choice.after_move] };
}

/**
 * @param {string} key The fighter.
 * @param {string | null} code Null for a turn with no action.
 * @param {string} [more] The use of Ki that adds it to the last turn.
 */
export function openMove(key, code, more = "") {
  const earlier = now.view.picks.find((pick) => pick.key === key);
  /** @type {Draft} */
  const draft = {
    ...{ code, more, target: null, allies: false, ki: [], extra: null, modifier: 0, edge: "", note: "" },
    ...{ own: earlier ? earlier.draw !== null : recall(OWN) !== "", draw: earlier?.draw ?? null, roll: "", damage: "" },
    ...{ move: "", moveTarget: null, moveFirst: true },
  };
  const found = find(key, draft);
  if (found) aim(draft, found.choice.target, found.afterMove);
  const opened = moment();
  openSheet(() => (moment() === opened ? moveSheet(key, draft) : null));
}

/**
 * @param {string} key
 * @param {Draft} draft
 */
function moveSheet(key, draft) {
  const { view, faces } = now;
  const [me, found] = [fighterOf(key), find(key, draft)];
  if (!me || !view.hands[key] || (draft.code && !found)) return null;
  const usual = view.hands[key].cards.find((card) => card.target && card.target !== key)?.target ?? null;
  const moves = view.hands[key].can_move && !draft.more ? moveRows(draft, me, usual) : [];
  if (!found)
    return [sheetHead(`${me.name}’s turn`), moves, h("div.confirm", { key: "confirm" }, confirm(key, draft, "", {}))];
  const { choice, near, afterMove } = found;
  const face = faces.cards[choice.code];
  const card = wholeCard(face, closeButton());
  if (choice.refusal) return [card, h("p.refusal", {}, `${choice.refusal}.`)];
  if (view.takes_turns && view.up !== key && !draft.more) return [card, h("p.quiet", {}, "It is not your turn yet.")];
  if (draft.target && ![...near, ...afterMove].includes(draft.target)) aim(draft, choice.target, afterMove);
  let lacking = "";
  if (!view.takes_turns && draft.own && draft.draw === null) lacking = "Tap the number that you drew";
  if (!draft.target && near.length + afterMove.length > 0 && face.kind !== "note") lacking = "Tap a target";
  return [
    card,
    targetRow(draft, me, near, afterMove),
    extraRow(draft, choice),
    moves,
    face.kind === "note" && field("What happens", draft.note, (text) => (draft.note = text), { maxlength: 200 }),
    kiRow(draft, me, choice),
    chanceRow(draft, choice),
    view.role === "referee" && (choice.dice || !view.takes_turns) && refereeRow(draft),
    h("div.confirm", { key: "confirm" }, realNumbers(draft, choice), confirm(key, draft, lacking, colors(face))),
  ];
}

/**
 * @param {string} key
 * @param {Draft} draft
 * @param {string} lacking
 * @param {Record<string, string>} vars
 */
function confirm(key, draft, lacking, vars) {
  const { role, takes_turns, yours } = now.view;
  async function play() {
    const text = typed(draft);
    const tap = String(performance.now());
    const sent =
      role === "referee"
        ? await send("/api/line", { line: `${key}: ${text}`, tap })
        : await send("/api/pick", { fighter: key, throw: text });
    if (sent) closeSheet();
  }
  const whose = yours.length !== 1 ? `${fighterOf(key)?.name}: ` : takes_turns ? "" : "Throw ";
  return button(lacking || whose + spokenDraft(draft), play, ".primary.wide", { disabled: lacking !== "", vars });
}
