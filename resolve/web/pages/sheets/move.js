// The sheet that a card opens. The server says what it asks, and everything on it has a default.

import { closeSheet, fetchJson, fighterOf, now, openSheet, redraw, send } from "../core/app.js";
import { recall, remember } from "../core/memory.js";
import { h } from "../kit/dom.js";
import { colors, wholeCard } from "../parts/cards.js";
import { button, closeButton, sheetHead } from "../parts/controls.js";
import { inputRow } from "./inputs.js";

/** @import {Answers, Form, Input} from "../core/types.js" */

const KEPT = "answers";

/** A sheet is for one round or turn, and closes when that has gone by. */
const moment = () => [now.view.round, now.view.up, now.view.over && now.view.revision].join();

/** @param {Form} form */
const diceIn = (form) => form.inputs.filter(({ kind }) => kind === "dice").length;

const lastBox = () => [...document.querySelectorAll("#sheet input")].at(-1);

/** @returns {Answers} */
const kept = () => JSON.parse(recall(KEPT) || "{}");

/**
 * @param {string} fighter
 * @param {string | null} card Null for a move with no card.
 * @param {string} [more] The use of Ki that adds it to the last move.
 */
export async function openMove(fighter, card, more = "") {
  const earlier = now.view.picks.find((pick) => pick.key === fighter && pick.card === card);
  const asked = { fighter, card, more, answers: { ...kept(), ...earlier?.answers } };
  const opened = moment();
  /** @type {Form} */
  let form = { inputs: [], says: "", is_whole: false };
  let [latest, revision] = [Promise.resolve(), now.view.revision];
  /** The view that was on the screen when the server last gave no answer. */
  let unanswered = /** @type {unknown} */ (null);

  /** Only the answer to the last question is shown. */
  function refresh() {
    [revision, unanswered] = [now.view.revision, null];
    /** @type {Promise<void>} */
    const mine = fetchJson("/api/form", asked).then(({ status, json }) => {
      if (latest !== mine) return;
      if (!status) unanswered = now.view;
      const before = diceIn(form);
      form = status === 200 ? json : { ...form, says: json.error, is_whole: false };
      redraw();
      if (diceIn(form) > before) lastBox()?.scrollIntoView({ block: "center" });
    });
    return (latest = mine);
  }

  /**
   * @param {Input} input
   * @param {string[]} then
   */
  function change({ name, remembered }, then) {
    asked.answers = { ...asked.answers, [name]: then };
    if (remembered) remember(KEPT, JSON.stringify({ ...kept(), [name]: then }));
    refresh();
  }

  const play = async () => (await send("/api/move", asked)) && closeSheet();

  await refresh();
  openSheet(() => {
    const [me, face] = [fighterOf(fighter), card ? now.faces.cards[card] : null];
    if (!me || moment() !== opened) return null;
    if (revision !== now.view.revision || (unanswered && unanswered !== now.view)) refresh();
    const head = face ? wholeCard(face, closeButton()) : sheetHead(`${me.name}’s turn`);
    if (!form.inputs.length && !form.is_whole) return [head, h("p.refusal", {}, `${form.says.replace(/\.$/, "")}.`)];
    const rows = (/** @type {Input[]} */ inputs) => inputs.map((input) => inputRow(input, asked.answers, change));
    const whose = form.is_whole && now.view.yours.length !== 1 ? `${me.name}: ` : "";
    const props = { disabled: !form.is_whole, vars: face ? colors(face) : {}, key: "play" };
    return [
      head,
      rows(form.inputs.filter(({ kind }) => kind !== "keys")),
      h(
        "div.confirm",
        { key: "confirm" },
        rows(form.inputs.filter(({ kind }) => kind === "keys")),
        button(whose + form.says, play, ".primary.wide", props),
      ),
    ];
  });
}
