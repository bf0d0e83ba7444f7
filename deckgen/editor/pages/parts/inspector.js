// The panel beside the gallery: the chosen card, large, over the form of that card, the deck or its columns.

import { ask, pixelsFor } from "../core/api.js";
import { onShow } from "../core/edits.js";
import { state } from "../core/state.js";
import { inTurn } from "../core/tasks.js";
import { fill, h } from "../kit/dom.js";
import { chancesView } from "./chances.js";
import { faceView, problemList } from "./face.js";
import { formView } from "./form.js";
import { addPart } from "./names.js";
import { copyList, switchButton } from "./remedies.js";
import { button, segments, takeFiles } from "./widgets.js";

/** @import { Card } from "../core/types.js" */

const PREVIEW = 240;

/**
 * @param {{step: (by: number) => void, copy: () => void, remove: () => void, back: () => void,
 *   giveArt: (card: number, file: File) => void}} actions
 */
export function inspectorView(actions) {
  let tab = "card";
  let part = 0; // of the cards that the text continues over
  let tabsDrawn = "";
  const [front, back] = [faceView("The front"), faceView("The back")];
  const parts = h("div", { class: "parts" });
  const preview = h("div", { class: "preview" }, front.root, h("div", { class: "beside" }, back.root, parts));
  const problems = h("div");
  const title = h("h2", { dir: "auto" });
  const tools = h(
    "div",
    { class: "tools" },
    button("Move earlier", () => actions.step(-1), { glyph: "earlier", bare: true, repeats: true }),
    button("Move later", () => actions.step(1), { glyph: "later", bare: true, repeats: true }),
    button("Copy card", actions.copy, { glyph: "copy", bare: true }),
    button("Remove card", actions.remove, { glyph: "remove", bare: true }),
  );
  const leave = button("Back to the cards", actions.back, { glyph: "left", bare: true, kind: "narrow-only" });
  const tabs = h("div", { class: "tabs" });
  const chances = chancesView();
  const form = formView(() => {
    if (tab !== "card") return { form: tab };
    return state.card ? { form: "card", card: state.card } : null;
  });
  const newField = () => addPart("field", (name) => refresh().then(() => form.focus(name)));
  const copier = h("div.foot", {}, button("Make an editable copy", copyList, { kind: "primary" }));
  let shownCard = 0;
  const addField = button("Add a field", newField, { glyph: "add" });
  const scroller = h("div.scroll", {}, problems, copier, chances.root, form.root, h("div.foot", {}, addField));
  const root = h(
    "aside",
    { class: "panel inspector", "aria-label": "The chosen card" },
    h("div", { class: "panel-head" }, leave, title, tools),
    preview,
    tabs,
    scroller,
  );
  takeFiles(preview, ([file]) => actions.giveArt(state.card, file));
  onShow.wanted = () => (root.isConnected ? { card: state.card, pixels: pixelsFor(PREVIEW) } : {});

  function drawTabs() {
    /** @type {[string, string][]} */
    const names = [
      ["card", "This card"],
      ["deck", "Whole deck"],
    ];
    if (state.deck?.listed) names.push(["columns", "Columns"]);
    if (!names.some(([name]) => name === tab)) tab = "card";
    if (tabsDrawn === `${names} ${tab}`) return;
    tabsDrawn = `${names} ${tab}`;
    const turn = (/** @type {string} */ name) => {
      tab = name;
      tabsDrawn = `${names} ${tab}`;
      refresh();
    };
    fill(tabs, segments("What to change", names, tab, turn));
  }

  /** @param {Card} card */
  function drawCard(card) {
    part = Math.min(part, card.fronts.length - 1);
    const image = front.show(card.fronts[part], PREVIEW);
    const backs = [card.back, ...card.later_backs];
    back.show(backs[Math.min(part, backs.length - 1)], PREVIEW / 2);
    const next = () => {
      part = (part + 1) % card.fronts.length;
      drawCard(card);
      parts.querySelector("button")?.focus();
    };
    fill(parts, card.fronts.length > 1 && button(`Part ${part + 1} of ${card.fronts.length}`, next));
    const onBack = backs
      .flatMap((face) => face.problems ?? [])
      .map((problem) => ({ ...problem, place: "On the back" }));
    const all = [...card.problems, ...card.fronts.flatMap((face) => face.problems ?? []), ...onBack];
    fill(
      problems,
      problemList(all, (problem) => switchButton(problem.switch, { card: card.id })),
    );
    if (all.length && card.id !== shownCard) scroller.scrollTop = 0;
    shownCard = card.id;
    return image;
  }

  const redraw = inTurn(async () => {
    drawTabs();
    let card = state.deck?.chosen ?? null;
    if (card?.id !== state.card) card = state.card ? await ask("card", { card: state.card }) : null;
    title.textContent = card ? card.label || "No name" : "No card";
    preview.hidden = !card;
    tools.hidden = !card || card.locked;
    addField.hidden = tools.hidden || tab !== "card";
    copier.hidden = !card?.locked || tab !== "card";
    chances.root.hidden = tab !== "card";
    if (card)
      await drawCard(card)
        .decode()
        .catch(() => {});
    else fill(problems);
    chances.refresh();
    await form.refresh();
  });
  const refresh = () => {
    form.guard();
    return redraw();
  };

  return {
    root,
    refresh,
    /** Whoever comes to a card from another screen must not find the whole deck's Name in place of its own. */
    reset: () => (tab = location.hash.endsWith("/columns") ? "columns" : "card"),
    showProblems: () => (scroller.scrollTop = 0),
    async enter() {
      tab = "card";
      await refresh();
      const first = /** @type {HTMLInputElement | null} */ (form.root.querySelector("[open] :is(input, textarea)"));
      if (matchMedia("(pointer: coarse)").matches || form.root.contains(document.activeElement)) return;
      first?.focus();
      first?.select();
    },
  };
}
