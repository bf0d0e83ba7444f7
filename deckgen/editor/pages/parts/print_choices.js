// How the deck is to be printed, asked in plain words. The answers about the printer are remembered.

import { h } from "../kit/dom.js";
import { labelled, newId, options } from "./widgets.js";

/** @import { Deck } from "../core/types.js" */
/**
 * @typedef {{paper: string, layout: string, flip: string, ink: string, bleed: string, margin: string,
 *   players: number | null, language: string | null, skip: string[], only: string[], copies: number | null,
 *   roster: string | null, draft: boolean}} Choices
 */

const STORE = "deckgen.printer";
const PAPERS = { a4: "A4", letter: "US Letter", legal: "US Legal", a3: "A3", a5: "A5", a6: "A6", tabloid: "Tabloid" };
const LAYOUTS = {
  duplex: ["Both sides", "Each back prints behind its front."],
  fold: ["One side, folded", "Fold the sheet and glue it, and then cut."],
  fronts: ["Fronts only", "For sleeves with opaque backs."],
  single: ["One card to a page", "For a print shop."],
};
const SELECTS = {
  flip: { long: "Long edge", short: "Short edge" },
  ink: { full: "Full colour", low: "Low ink" },
  bleed: { 0: "None", "1mm": "1 mm", "3mm": "3 mm, the usual" },
  margin: { 6.35: "Usual: 6.35 mm", 10: "Wide: 10 mm", 4: "Narrow: 4 mm" },
};

/** @type {Map<number, Choices>} */
const chosen = new Map();

/**
 * They are changed on the Print screen, and hold for whatever any screen prints of that deck.
 * @param {Deck} deck
 */
export function choicesOf(deck) {
  const choices = chosen.get(deck.serial) ?? usualChoices(deck);
  chosen.set(deck.serial, choices);
  return choices;
}

/**
 * @param {Deck} deck
 * @returns {Choices}
 */
function usualChoices(deck) {
  const usual = { paper: deck.paper, layout: "duplex", flip: "long", margin: "6.35" };
  const remembered = JSON.parse(localStorage.getItem(STORE) ?? "{}");
  return {
    ...usual,
    ...remembered,
    ink: "full",
    bleed: "0",
    players: null,
    language: null,
    skip: [],
    only: [],
    copies: null,
    roster: null,
    draft: false,
  };
}

/**
 * @param {Deck} deck
 * @param {Choices} choices are changed in place
 * @param {[string, string][]} rosters
 * @param {() => void} onchange
 */
export function choicesView(deck, choices, rosters, onchange) {
  /** @param {Partial<Choices>} changes */
  function take(changes) {
    const { paper, layout, flip, margin } = Object.assign(choices, changes);
    localStorage.setItem(STORE, JSON.stringify({ paper, layout, flip, margin }));
    flipping.hidden = layout !== "duplex";
    onchange();
  }
  /** @type {(label: string, key: keyof Choices, words: Record<string, string>) => HTMLElement} */
  function select(label, key, words) {
    const input = h("select", {}, ...options(Object.entries(words), String(choices[key] ?? "")));
    input.addEventListener("change", () => take({ [key]: input.value || null }));
    return labelled(label, input);
  }
  const name = newId();
  const layouts = Object.entries(LAYOUTS).map(([layout, [title, words]]) => {
    const radio = h("input", {
      type: "radio",
      name,
      checked: layout === choices.layout,
      onchange: () => take({ layout }),
    });
    return h("label", { class: "option" }, radio, h("span", {}, h("b", {}, title), h("small", {}, words)));
  });
  const flipping = select("The printer flips on the", "flip", SELECTS.flip);
  flipping.hidden = choices.layout !== "duplex";
  const players = h("input", { type: "number", min: 1, max: 100, value: choices.players ?? 2 });
  players.addEventListener("input", () => players.value && take({ players: Math.round(players.valueAsNumber) }));
  const groups = [...new Set(deck.cards.flatMap(([, , group, copies]) => (group && copies ? [group] : [])))];
  const ticks = groups.map((group) => {
    const input = h("input", { type: "checkbox", checked: !choices.skip.includes(group) });
    const others = () => choices.skip.filter((each) => each !== group);
    input.addEventListener("change", () => take({ skip: input.checked ? others() : [...others(), group] }));
    return h("label", {}, input, group);
  });
  const languages = Object.fromEntries(deck.languages.map((tag) => [tag, languageName(tag)]));
  return h(
    "div",
    { class: "choices" },
    h("fieldset", {}, h("legend", { class: "label" }, "How will you print?"), ...layouts),
    h(
      "div",
      { class: "fields" },
      select("Paper", "paper", PAPERS),
      select("Ink", "ink", SELECTS.ink),
      select("Bleed past the cut", "bleed", SELECTS.bleed),
      select("Paper margin", "margin", SELECTS.margin),
      flipping,
      deck.players && labelled("Players", players),
      rosters.length > 0 && select("Filled in for", "roster", { "": "Nobody", ...Object.fromEntries(rosters) }),
      deck.languages.length > 0 && select("Language", "language", { "": "As written", ...languages }),
    ),
    groups.length > 1 &&
      h("fieldset", { class: "ticks" }, h("legend", { class: "label" }, "Groups to print"), ...ticks),
  );
}

/** @param {string} tag */
function languageName(tag) {
  try {
    return new Intl.DisplayNames(["en"], { type: "language" }).of(tag) ?? tag;
  } catch {
    return tag;
  }
}
