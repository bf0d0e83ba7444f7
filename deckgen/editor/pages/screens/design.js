// The Design screen: a template's boxes in a list and on a card, and the chosen box's keys.

import { ask } from "../core/api.js";
import { act } from "../core/edits.js";
import { choose, state } from "../core/state.js";
import { inTurn } from "../core/tasks.js";
import { fill, h } from "../kit/dom.js";
import { dialog, toast } from "../parts/dialogs.js";
import { problemList } from "../parts/face.js";
import { formView } from "../parts/form.js";
import { looksView } from "../parts/looks.js";
import { stageView } from "../parts/stage.js";
import { button, counted, glyph, segments } from "../parts/widgets.js";

/** @import { Box, Template } from "../core/types.js" */

const KINDS = {
  text: "Text",
  shape: "Shape",
  icon: "Icon",
  art: "Picture",
  stats: "Stat row",
  track: "Track",
  table: "Table",
};
/** @type {Record<string, string>} */
const HANGS = { inside: "inside", below: "below", above: "above", after: "to the right of", before: "to the left of" };

export function designScreen() {
  let [side, name] = ["front", ""];
  /** @type {Template | null} */
  let template = null;
  const box = () => template?.boxes.find((each) => each.name === name);

  /** @type {(kind: string, more?: object) => Promise<unknown>} */
  const change = (kind, more = {}) =>
    act("change", { do: `${kind} box`, template: template?.name, box: name, card: state.card, side, ...more }).finally(
      refresh,
    );
  async function remove() {
    const removed = name;
    await change("remove");
    toast(
      `Removed the box ${removed}.`,
      button("Undo", () => act("undo")),
    );
  }
  function offerKinds() {
    const kinds = Object.entries(KINDS).map(([kind, label]) => {
      const take = () => {
        opened.close();
        add(kind);
      };
      return button(label, take, { glyph: kind });
    });
    const opened = dialog("Add a box", h("div", { class: "kinds" }, ...kinds));
  }
  /** @param {string} kind */
  async function add(kind) {
    const before = template?.boxes.map((each) => each.name);
    await change("add", { kind });
    chooseBox(template?.boxes.find((each) => !before?.includes(each.name))?.name ?? "");
  }
  /** @param {string} chosen */
  function chooseBox(chosen) {
    name = chosen;
    draw();
  }
  /** @param {number} by */
  function step(by) {
    const cards = state.deck?.cards ?? [];
    choose(cards.at((cards.findIndex(([id]) => id === state.card) + by) % cards.length)?.[0] ?? 0);
  }

  const stage = stageView({ choose: chooseBox, drag: (edges) => change("drag", { edges }), remove });
  const list = h("ul", { class: "boxes scroll", onkeydown: stage.press });
  const adder = button("Add a box", offerKinds, { glyph: "add" });
  const heading = h("h2");
  const users = h("p", { class: "quiet" });
  const layers = h(
    "aside",
    { class: "panel layers", "aria-label": "Boxes" },
    h("div", { class: "panel-head" }, h("div", {}, heading, users)),
    list,
    h("div", { class: "foot" }, adder),
  );
  const sample = h("span", { class: "sample", dir: "auto" });
  const bar = h(
    "div",
    { class: "bar" },
    segments(
      "Side",
      [
        ["front", "Front"],
        ["back", "Back"],
      ],
      side,
      (chosen) => {
        [side, name] = [chosen, ""];
        refresh();
      },
    ),
    h("span", { class: "gap" }),
    button("Previous card", () => step(-1), { glyph: "left", bare: true }),
    sample,
    button("Next card", () => step(1), { glyph: "right", bare: true }),
    button("Longest card", () => template && choose(template.longest)),
  );
  const keys = ["bleed", "cut", "safe"].map((key, index) =>
    h("span", { class: key }, ["Bleed", "Cut", "Safe area"][index]),
  );
  const legend = h(
    "p",
    { class: "legend" },
    ...keys,
    h("small", {}, "Arrow keys move · Shift resizes · Alt drags freely"),
  );
  const title = h("h2");
  const tools = h(
    "div",
    { class: "tools" },
    button("Bring forward", () => change("raise"), { glyph: "up", bare: true }),
    button("Send backward", () => change("lower"), { glyph: "down", bare: true }),
    button("Remove box", remove, { glyph: "remove", bare: true }),
    button("Done with this box", () => chooseBox(""), { glyph: "close", bare: true }),
  );
  const about = h("div", { class: "about" });
  const looks = looksView();
  const form = formView(() =>
    template && box() ? { form: "box", template: template.name, box: name, card: state.card, side } : { form: "deck" },
  );
  const panel = h(
    "aside",
    { class: "panel", "aria-label": "Settings" },
    h("div", { class: "panel-head" }, title, tools),
    h("div", { class: "scroll" }, about, looks.root, form.root),
  );
  const table = h("div", { class: "table" }, bar, stage.root, legend);
  const empty = h("div", { class: "empty" }, h("h2", {}, "Nothing to design yet"), h("p", {}, "Add a card first."));
  const root = h("div", { class: "screen design" });

  /** @param {Box} each */
  function listed(each) {
    const isFaulty = template?.face.problems?.some((problem) => problem.box === each.name);
    let note = each.changed ? "changed" : "";
    if (!each.rect) note = each.removed ? "removed" : "not shown";
    const attributes = { type: "button", class: each.rect ? "" : "off", "aria-pressed": String(each.name === name) };
    const words = [h("span", {}, each.name), isFaulty && h("span", { class: "badge warning" }), h("small", {}, note)];
    return h("li", {}, h("button", { ...attributes, onclick: () => chooseBox(each.name) }, glyph(each.kind), ...words));
  }

  /** @param {Box} chosen */
  function aboutBox({ hangs, rect, removed }) {
    const ties = Object.entries(hangs).map(([key, other]) => `${HANGS[key]} ${other}`);
    let words = ties.length ? `It lies ${ties.join(", ")}, and stays so when it is moved.` : "";
    if (!rect) words = removed ? "It has been removed." : "This card has nothing for it to show. Try another card.";
    return h(
      "p",
      { class: "note" },
      words,
      removed && button("Bring it back", () => change("restore"), { kind: "link" }),
    );
  }

  function draw() {
    if (!template) return;
    const [chosen, hadFocus] = [box(), list.contains(document.activeElement)];
    stage.show(template, name);
    heading.textContent = `Template: ${template.name}`;
    users.textContent = side === "front" ? `For ${counted(template.users, "card")}` : "For the backs";
    sample.textContent = state.deck?.cards.find(([id]) => id === state.card)?.[1] ?? "";
    fill(list, ...template.boxes.map(listed));
    if (hadFocus) /** @type {HTMLElement | null} */ (list.querySelector("[aria-pressed=true]"))?.focus();
    title.textContent = chosen ? `Box: ${name}` : "Style";
    tools.hidden = !chosen;
    const problems = (template.face.problems ?? []).filter((problem) => !chosen || problem.box === name);
    const deckErrors = state.deck?.problems.filter((problem) => problem.severity === "error") ?? [];
    fill(about, problemList([...deckErrors, ...problems]), chosen && aboutBox(chosen));
    looks.root.hidden = Boolean(chosen || state.deck?.system) || side === "back";
    if (!looks.root.hidden) looks.refresh();
    form.refresh();
  }

  const refresh = inTurn(async () => {
    template = state.card ? await ask("template", { card: state.card, side }) : null;
    const parts = template ? [layers, table, panel] : [empty];
    if (root.firstChild !== parts[0]) fill(root, ...parts);
    draw();
  });

  return { root, refresh };
}
