// Going to the party between fights, and choosing which party that is.

import { closeSheet, fetchJson, FILES, now, openSheet, redraw, rule, say, send, sendOnce } from "../core/app.js";
import { h } from "../kit/dom.js";
import { button, field, group, onEnter, sheetHead } from "../parts/controls.js";

/** @param {{system?: string}} [which] */
export const makeCamp = async (which = {}) => (await sendOnce("/api/camp", which)) && closeSheet();

export const recapLink = () => h("a.button", { href: `${FILES}/recap`, download: "recap.html", key: "recap" }, "Recap");

/** @typedef {{says: string, old: string, choices: Record<string, string>, may_undo: boolean}} Question */
/** @typedef {{name: string, about: string, question?: Question}} Party */

/**
 * First it asks about each thing that the heroes hold and their game has lost.
 * @param {Party} party
 */
async function openParty({ name, question }) {
  if (!question) return (await send("/api/camp", { party: name })) && closeSheet();
  const { says, old, choices } = question;
  /** @param {{new?: string, undo?: boolean}} said */
  async function answer(said) {
    /** @type {{parties: Party[]} | null} */
    const reply = await sendOnce("/api/follow", { party: name, old, ...said });
    const party = reply?.parties.find((each) => each.name === name);
    if (party) await openParty(party);
  }
  const names = Object.entries(choices).map(([key, label]) => button(label, () => answer({ new: key })));
  openSheet(() => [
    sheetHead("The rules have changed"),
    h("p.notice", {}, says),
    names.length > 0 && group("It is now called", names),
    button("It is gone for good", () => answer({}), ".wide"),
    question.may_undo && button("Undo the last answer", () => answer({ undo: true }), ".link"),
  ]);
}

/**
 * After an answer about a party has been taken back.
 * @param {string} name
 */
export async function askAgain(name) {
  const { status, json } = await fetchJson("/api/parties");
  if (status !== 200) return say(json.error);
  await openParty(json.parties.find((/** @type {Party} */ each) => each.name === name) ?? { name });
}

export async function openParties() {
  const { status, json } = await fetchJson("/api/parties");
  if (status !== 200) return say(json.error);
  /** @type {{parties: Party[], systems: [string, string][]}} */
  const { parties, systems } = json;
  const rows = parties.map((party) =>
    h(
      "li",
      { key: party.name },
      h("span", {}, h("b", {}, party.about), h("small", {}, party.name)),
      button("Open", () => openParty(party), "", { "aria-label": `Open ${party.about}` }),
    ),
  );
  openSheet(() => [
    sheetHead("Parties"),
    !now.view.over && h("p.notice", {}, "This ends the fight in progress. Its journal is kept."),
    !now.view.between &&
      now.view.fighters.length > 0 &&
      button("These heroes, between fights", () => makeCamp(), ".primary.wide"),
    rows.length > 0 && h("ul.foes", { "aria-label": "Parties" }, rows),
    group(
      "A new party, for",
      systems.map(([system, title]) => button(title, () => makeCamp({ system }))),
    ),
    now.view.referee?.party && h("p.address", {}, `This party’s file is ${now.view.referee.party}`),
  ]);
}

export function openNote() {
  const draft = { text: "" };
  async function keep() {
    if (await rule("note", { value: draft.text })) closeSheet();
    redraw();
  }
  openSheet(() => [
    sheetHead("A note for the story"),
    field("What happened", draft.text, (text) => (draft.text = text), {
      maxlength: 500,
      autocapitalize: "sentences",
      onkeydown: onEnter(keep),
    }),
    h("div.confirm", { key: "confirm" }, button("Keep it", keep, ".primary.wide", { disabled: !draft.text.trim() })),
  ]);
}
