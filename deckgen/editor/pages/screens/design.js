// The Design screen: a template's boxes in a list and on a card, and the chosen box's keys.

import { ask } from "../core/api.js";
import { act } from "../core/edits.js";
import { choose, labelOf, state } from "../core/state.js";
import { inTurn } from "../core/tasks.js";
import { fill, h } from "../kit/dom.js";
import { actWithUndo, dialog } from "../parts/dialogs.js";
import { problemList } from "../parts/face.js";
import { formView } from "../parts/form.js";
import { looksView } from "../parts/looks.js";
import { switchButton } from "../parts/remedies.js";
import { stageView } from "../parts/stage.js";
import { button, counted, listed, listPanel, relist, segments } from "../parts/widgets.js";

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

  const isOfTheBox = () => side.startsWith("box-");
  const subject = () => ({ template: template?.name, box: name, card: state.card, side });
  /** @type {(kind: string, more?: object) => Promise<unknown>} */
  const change = (kind, more = {}) => act({ do: `${kind} box`, ...subject(), ...more }).finally(refresh);
  const remove = () => actWithUndo({ do: "remove box", ...subject() }, `Removed the box ${name}.`);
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
  const parter = button("", () => act({ do: "part template", ...subject() }));
  const heading = h("h2");
  const users = h("p", { class: "quiet" });
  const layers = listPanel("Boxes", [heading, users], list, h("div.foot.actions", {}, adder, parter));
  const sample = h("span", { class: "sample", dir: "auto" });
  let cardSide = "front";
  const turn = segments(
    "Side",
    [
      ["front", "Front"],
      ["back", "Back"],
    ],
    side,
    (chosen) => {
      cardSide = chosen;
      refresh();
    },
  );
  const ofCards = h(
    "div.bar",
    {},
    turn,
    h("span", { class: "gap" }),
    button("Previous card", () => step(-1), { glyph: "left", bare: true, repeats: true }),
    sample,
    button("Next card", () => step(1), { glyph: "right", bare: true, repeats: true }),
    button("Longest card", () => template && choose(template.longest)),
  );
  const ofTheBox = h("div.bar", {}, h("a.button", { href: "#box" }, "Back to the whole box"));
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
    button("Bring forward", () => change("raise"), { glyph: "up", bare: true, repeats: true }),
    button("Send backward", () => change("lower"), { glyph: "down", bare: true, repeats: true }),
    button("Remove box", remove, { glyph: "remove", bare: true }),
    button("Done with this box", () => chooseBox(""), { glyph: "close", bare: true }),
  );
  const about = h("div", { class: "about" });
  const looks = looksView();
  const form = formView(() => (box() ? { form: "box", ...subject() } : { form: isOfTheBox() ? "tuck box" : "deck" }));
  const panel = h(
    "aside",
    { class: "panel", "aria-label": "Settings" },
    h("div", { class: "panel-head" }, title, tools),
    h("div", { class: "scroll" }, about, looks.root, form.root),
  );
  const table = h("div", { class: "table" }, ofCards, ofTheBox, stage.root, legend);
  const empty = h("div", { class: "empty" }, h("h2", {}, "Nothing to design yet"), h("p", {}, "Add a card first."));
  const root = h("div", { class: "screen design" });

  /** @param {Box} each */
  function boxLine(each) {
    const isFaulty = template?.face.problems?.some((problem) => problem.box === each.name);
    let note = each.changed ? "changed" : "";
    if (!each.rect) note = each.removed ? "removed" : "not shown";
    const marks = [isFaulty && h("span", { class: "badge warning" }), h("small", {}, note)];
    const line = listed(each.kind, each.name, each.name === name, () => chooseBox(each.name), marks);
    line.classList.toggle("off", !each.rect);
    return line;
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
    const chosen = box();
    stage.show(template, name);
    heading.textContent = `Template: ${template.name}`;
    users.textContent = isOfTheBox()
      ? "For the box"
      : `For ${counted(template.users, side === "back" ? "back" : "card")}`;
    [ofCards.hidden, ofTheBox.hidden, parter.hidden] = [isOfTheBox(), !isOfTheBox(), isOfTheBox() || !template.group];
    parter.textContent = `Change it for ${template.group} alone`;
    sample.textContent = labelOf(state.card);
    relist(list, template.boxes.map(boxLine));
    title.textContent = chosen ? `Box: ${name}` : "Style";
    tools.hidden = !chosen;
    const problems = (template.face.problems ?? []).filter((problem) => !chosen || problem.box === name);
    const told = problemList([...template.problems, ...problems], (problem) =>
      switchButton(problem.switch, { card: state.card, box: { form: "box", ...subject(), box: problem.box } }),
    );
    fill(about, told, chosen && aboutBox(chosen));
    looks.root.hidden = Boolean(chosen || state.deck?.system) || side !== "front";
    if (!looks.root.hidden) looks.refresh();
    form.refresh();
  }

  const refresh = inTurn(async () => {
    const wanted = /^#design\/(box-\w+)$/.exec(location.hash)?.[1] ?? cardSide;
    [side, name] = [wanted, wanted === side ? name : ""];
    template = state.card ? await ask("template", { card: state.card, side }) : null;
    const parts = template ? [layers, table, panel] : [empty];
    if (root.firstChild !== parts[0]) fill(root, ...parts);
    draw();
  });

  return { root, refresh, checked: refresh };
}
