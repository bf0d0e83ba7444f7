// The choices that go with a card: each is one row of the sheet, or nothing where it does not apply.

import { fighterOf, now } from "../core/app.js";
import { remember } from "../core/memory.js";
import { h } from "../kit/dom.js";
import { chip, field, group, oneOf } from "../parts/controls.js";
import { teamColor } from "../parts/fighters.js";

/** @import {Draft} from "./notation.js" */
/** @import {Choice, Fighter} from "../core/types.js" */

export const OWN = "own cards and dice";

/**
 * Enemies first, or for a card that helps, friends.
 * @param {Fighter} me
 * @param {string[]} keys
 * @param {string | null} chosen
 * @param {(key: string) => unknown} choose
 */
function people(me, keys, chosen, choose) {
  const { apart } = now.view.hands[me.key];
  const others = keys.flatMap((key) => fighterOf(key) ?? []);
  others.sort((a, b) => Number(a.team === me.team) - Number(b.team === me.team));
  return others.map((other) => {
    const far = now.view.takes_turns || other.at === null || other.at !== me.at;
    const facts = [other === me ? "self" : other.team === me.team && "ally", far && apart[other.key]].filter(Boolean);
    const label = [
      h("i.dot", { vars: teamColor(other) }),
      other.name,
      facts.length > 0 && h("small", {}, facts.join(", ")),
    ];
    return chip(label, other.key === chosen, () => choose(other.key), { key: other.key });
  });
}

/**
 * Aiming at one who is a move away takes that move.
 * @param {Draft} draft
 * @param {string | null} target
 * @param {string[]} afterMove
 */
export function aim(draft, target, afterMove) {
  if (draft.move === "toward" && afterMove.includes(draft.target ?? "")) draft.move = "";
  draft.target = target;
  if (target && afterMove.includes(target))
    Object.assign(draft, { move: "toward", moveTarget: target, moveFirst: true });
}

/**
 * @param {Draft} draft
 * @param {Fighter} me
 * @param {string[]} near
 * @param {string[]} afterMove
 */
export function targetRow(draft, me, near, afterMove) {
  const { kind } = now.faces.cards[draft.code ?? ""];
  const optional = kind === "note";
  const choose = (/** @type {string} */ key) => aim(draft, optional && key === draft.target ? null : key, afterMove);
  const keys = [...near, ...afterMove];
  const foes = keys.filter((key) => fighterOf(key)?.team !== me.team);
  const folded = !draft.allies && !optional && foes.length > 0 && foes.length < keys.length;
  const unfold =
    folded && chip(h("small", {}, "An ally…"), false, () => (draft.allies = true), { "aria-pressed": undefined });
  return keys.length > 0 && group("Target", people(me, folded ? foes : keys, draft.target, choose), unfold);
}

/**
 * @param {Draft} draft
 * @param {Choice} choice
 */
export function extraRow(draft, choice) {
  const { kind } = now.faces.cards[choice.code];
  const labels = /** @type {Record<string, string>} */ ({
    away: kind === "defend" ? "Back away" : "Away from them",
    str: "Keep it going on STR",
  });
  const chips = choice.extras.map((word) =>
    chip(labels[word] ?? `Use ${word}`, draft.extra === word, () => (draft.extra = draft.extra === word ? null : word)),
  );
  return chips.length > 0 && group("How", chips);
}

/**
 * A tap adds one more of a use, and past what can be afforded takes it off again.
 * @param {Draft} draft
 * @param {Fighter} me
 * @param {Choice} choice
 */
export function kiRow(draft, me, choice) {
  const { ki, ki_limit } = now.faces;
  const cost = (/** @type {string} */ code) => ki[code]?.cost ?? 0;
  const left = Math.min(me.ki, ki_limit) - [draft.more, ...draft.ki].reduce((sum, code) => sum + cost(code), 0);
  const chips = choice.ki.map((code) => {
    const { name, most, kind, amount = 0 } = ki[code];
    const times = draft.ki.filter((each) => each === code).length;
    const fits = cost(code) <= left && times < (most || ki_limit);
    const effect = `+${amount * (times || 1)}${kind === "damage" ? " damage" : ""}`;
    const change = () => (draft.ki = fits ? [...draft.ki, code] : draft.ki.filter((each) => each !== code));
    return chip([name, h("small", {}, effect)], times > 0, change, { disabled: !fits && !times });
  });
  return me.ki > 0 && chips.length > 0 && group(`Ki: ${me.ki} left`, chips);
}

/**
 * @param {Draft} draft
 * @param {string} program
 * @param {string} real
 */
function whose(draft, program, real) {
  const options = /** @type {[boolean, string][]} */ ([
    [false, program],
    [true, real],
  ]);
  return oneOf(options, draft.own, (own) => {
    draft.own = own;
    remember(OWN, own ? "yes" : "");
  });
}

/**
 * @param {Draft} draft
 * @param {Choice} choice
 */
export function chanceRow(draft, choice) {
  if (!now.view.takes_turns) return group("Draw", whose(draft, "Dealt blind", "A real card"));
  return (choice.dice || choice.damage_dice) && group("Dice", whose(draft, "Roll for me", "Real dice"));
}

/**
 * Where a real card or real dice are entered. A second number has a meaning only after the first.
 * @param {Draft} draft
 * @param {Choice} choice
 */
export function realNumbers(draft, choice) {
  if (!draft.own) return null;
  if (!now.view.takes_turns) {
    const numbers = now.faces.draws.map((draw) => chip(draw, draft.draw === draw, () => (draft.draw = draw)));
    return h("div.numbers", { role: "group", "aria-label": "The number that you drew", key: "real" }, numbers);
  }
  const numeric = { inputmode: "numeric", maxlength: 4, placeholder: "rolled for you" };
  const digits = (/** @type {string} */ text) => text.replace(/\D/g, "");
  const disabled = choice.dice && draft.roll === "";
  if (disabled) draft.damage = "";
  const second = now.faces.cards[choice.code].kind === "help" ? "Healing dice" : "Damage dice";
  return h(
    "div.pair",
    { key: "real" },
    choice.dice && field("Two dice, added up", draft.roll, (text) => (draft.roll = digits(text)), numeric),
    choice.damage_dice &&
      field(second, draft.damage, (text) => (draft.damage = digits(text)), { ...numeric, disabled }),
  );
}

/**
 * @param {Draft} draft
 * @param {Fighter} me
 * @param {string | null} usual Whom a move is measured by, unless another is tapped.
 */
export function moveRows(draft, me, usual) {
  const others = Object.keys(now.view.hands[me.key].apart);
  const ways = /** @type {[Draft["move"], string][]} */ ([
    ["", "Stay"],
    ["toward", "Toward"],
    ["away", "Away"],
  ]);
  const choose = (/** @type {Draft["move"]} */ move) => {
    const target = draft.target !== me.key && draft.target;
    Object.assign(draft, { move, moveTarget: target || usual || others[0] });
  };
  const mayFollow = draft.code !== null && now.faces.cards[draft.code].kind !== "note";
  const after = chip("Afterwards", !draft.moveFirst, () => (draft.moveFirst = !draft.moveFirst));
  const whom = people(me, others, draft.moveTarget, (key) => (draft.moveTarget = key));
  const obvious = draft.move === "toward" && draft.moveTarget === draft.target && draft.moveFirst;
  return [
    group("Move", oneOf(ways, draft.move, choose), draft.move && mayFollow && after),
    draft.move &&
      h(
        "details.more.whom",
        { key: `whom/${obvious}`, open: !obvious },
        h("summary", {}, `${draft.move === "away" ? "Away from" : "Toward"} ${fighterOf(draft.moveTarget)?.name}`),
        h("div.chips", {}, whom),
      ),
  ];
}

/** @param {Draft} draft */
export function refereeRow(draft) {
  const step = (/** @type {string} */ label, /** @type {number} */ by) =>
    chip(label, draft.modifier * by > 0, () => (draft.modifier += by));
  const edge = (/** @type {string} */ word, /** @type {string} */ label) =>
    chip(label, draft.edge === word, () => (draft.edge = draft.edge === word ? "" : word));
  return group(
    "Referee’s modifier",
    step("−1", -1),
    h("output", {}, draft.modifier > 0 ? `+${draft.modifier}` : draft.modifier),
    step("+1", 1),
    now.view.takes_turns && [edge("adv", "Advantage"), edge("dis", "Disadvantage")],
  );
}
