// The Rules screen: a kit's test, stats, pools, conditions, foes and cards, with one card's chances beside them.

import { ask } from "../core/api.js";
import { attempt } from "../core/edits.js";
import { choose, labelOf, state } from "../core/state.js";
import { inTurn } from "../core/tasks.js";
import { fill, h } from "../kit/dom.js";
import { chancesView } from "../parts/chances.js";
import { actWithUndo, askWords } from "../parts/dialogs.js";
import { faceView, problemList } from "../parts/face.js";
import { offerFight } from "../parts/fight.js";
import { formView } from "../parts/form.js";
import { addPart, plainName, removePart, renamePart } from "../parts/names.js";
import { button, labelled, listed, listPanel, options, relist } from "../parts/widgets.js";

/** @import { Card } from "../core/types.js" */

/** @type {Record<string, string>} */
const GLYPHS = { pool: "track", condition: "icon", foe: "groups" };

export function rulesScreen() {
  /** @type {{parts: Record<string, string[]>, cards: number[], stats: boolean, own: boolean}} */
  let rules = { parts: {}, cards: [], stats: false, own: false };
  let [what, name] = ["rules", ""];
  /** @type {(toWhat: string, toName?: string) => Promise<void>} */
  function turnTo(toWhat, toName = "") {
    [what, name] = [toWhat, toName];
    form.guard();
    return refresh();
  }
  function addCard() {
    const code = h("input", { type: "text", placeholder: "Its first three letters" });
    /** @param {string} words */
    const add = async (words) => {
      const row = { name: words, code: (code.value || words.replace(/[^a-z]/gi, "").slice(0, 3)).toUpperCase() };
      await attempt("change", { change: { do: "cells", cells: [], rows: [row], card: rules.cards.at(-1) } });
      turnTo("card");
    };
    askWords("Add a card", "Its name", "Add", add, "", labelled("The code that is typed in a fight", code));
  }

  const [list, title, tools, problems] = [h("ul.boxes.scroll"), h("h2", { dir: "auto" }), h("div.tools"), h("div")];
  const form = formView(() => (what === "card" ? { form: "card", card: state.card } : { form: what, name }));
  const [face, chances] = [faceView("The card"), chancesView()];
  const sample = h("select", {
    "aria-label": "The card whose chances are shown",
    onchange: () => choose(Number(sample.value)),
  });
  const fight = button("Run a fight by these rules", () => offerFight(state.deck?.serial ?? 0));
  const root = h(
    "div.screen.design.rules",
    {},
    listPanel("The parts of the game", h("h2", {}, "Rules"), list),
    h("div.panel.middle", {}, h("div.panel-head", {}, title, tools), h("div.scroll", {}, problems, form.root)),
    h(
      "aside.panel",
      { "aria-label": "Chances" },
      h("div.panel-head", {}, sample),
      h("div.scroll", {}, h("div.preview.one", {}, face.root), chances.root, h("div.block", {}, fight)),
    ),
  );

  /** @type {(words: string, label: string, add: () => unknown) => HTMLElement} */
  const heading = (words, label, add) => h("li.heading", {}, words, button(label, add, { glyph: "add", bare: true }));
  const lines = () => [
    listed("rules", rules.own ? "The test" : "Settings", what === "rules", () => turnTo("rules")),
    rules.stats && listed("stats", "Stats", what === "stat", () => turnTo("stat")),
    ...Object.entries(rules.parts).flatMap(([kind, names]) => [
      heading(`${kind[0].toUpperCase()}${kind.slice(1)}s`, `Add a ${kind}`, () =>
        addPart(kind, (added) => turnTo(kind, added)),
      ),
      ...names.map((each) => listed(GLYPHS[kind], each, kind === what && each === name, () => turnTo(kind, each))),
    ]),
    heading("Cards", "Add a card", addCard),
    ...rules.cards.map((card) =>
      listed("design", labelOf(card), what === "card" && card === state.card, () => (choose(card), turnTo("card"))),
    ),
  ];

  function drawTools() {
    const addStat = () => addPart("stat", (added) => refresh().then(() => form.focus(added)));
    const ofAPart = () => [
      button("Rename", () => renamePart(what, name, (to) => turnTo(kept, to)), { kind: "link" }),
      button(`Remove the ${what}`, () => removePart(what, name), { glyph: "remove", bare: true }),
    ];
    const removeCard = () => actWithUndo({ do: "remove", card: state.card }, `Removed ${labelOf(state.card)}.`);
    const kept = what;
    fill(
      tools,
      what === "stat" && rules.own && button("Add a stat", addStat, { glyph: "add" }),
      what in GLYPHS && ofAPart(),
      what === "card" && button("Remove the card", removeCard, { glyph: "remove", bare: true }),
    );
  }

  const refresh = inTurn(async () => {
    const wanted = String([what, name]);
    rules = await ask("rules");
    if (wanted !== String([what, name])) return;
    if (what in GLYPHS) name = rules.parts[what]?.find((each) => plainName(each) === plainName(name)) ?? "";
    if ((what in GLYPHS && !name) || (what === "card" && !rules.cards.length)) what = "rules";
    if (!rules.cards.includes(state.card)) state.card = rules.cards[0] ?? state.card;
    relist(list, lines());
    title.textContent = { rules: "How it is played", stat: "Stats", card: labelOf(state.card) }[what] ?? name;
    drawTools();
    fill(
      sample,
      options(
        rules.cards.map((card) => [String(card), labelOf(card)]),
        String(state.card),
      ),
    );
    const told = state.deck?.problems.filter(({ severity, screen }) => severity === "error" || !screen) ?? [];
    await form.refresh();
    /** @type {Card | null} */
    const card = state.card ? await ask("card", { card: state.card }) : null;
    fill(problems, problemList([...told, ...(what === "card" && card ? card.problems : [])]));
    if (card) face.show(card.fronts[0], 260);
    chances.refresh();
  });
  return { root, refresh };
}
