// The Groups screen: the kinds of card and piece in the game, and each one's look, size, shape and back.

import { ask } from "../core/api.js";
import { act, attempt } from "../core/edits.js";
import { choose, labelOf, state } from "../core/state.js";
import { inTurn } from "../core/tasks.js";
import { fill, h } from "../kit/dom.js";
import { askWords, toast } from "../parts/dialogs.js";
import { problemList, stillFace } from "../parts/face.js";
import { formView } from "../parts/form.js";
import { removePart, renamePart } from "../parts/names.js";
import { button, counted, labelled, listed, listPanel, options, relist } from "../parts/widgets.js";

/** @import { Sides } from "../core/types.js" */
/** @typedef {{name: string, cards: number[], copies: number}} Group */

const MOST_SHOWN = 11;
/** @type {[string, string][]} */
const KINDS = [
  ["cards", "Cards, with a back of their own"],
  ["round", "Round tokens"],
  ["square", "Square tokens"],
  ["hexagon", "Hexagonal tiles"],
  ["standee", "Standees"],
  ["mat", "A mat or a board"],
];

export function groupsScreen() {
  /** @type {Group[]} */
  let groups = [];
  let name = "";
  const group = () => groups.find((each) => each.name.toLowerCase() === name.toLowerCase());
  /** @param {string} chosen */
  function turnTo(chosen) {
    name = chosen;
    form.guard();
    refresh();
  }
  function add() {
    const kind = h("select", {}, options(KINDS, "cards"));
    /** @param {string} to */
    const make = async (to) => {
      await attempt("change", { change: { do: "add part", what: "group", to, kind: kind.value } });
      turnTo(to.trim());
    };
    askWords("Add a group", "Its name, such as Monsters or Coins", "Add", make, "", labelled("It holds", kind));
  }
  async function addCard() {
    if (await act({ do: "add", card: group()?.cards.at(-1), group: group()?.name }))
      toast(`Added ${labelOf(state.card)}.`, h("a.button", { href: "#cards" }, "Change it"));
  }

  const list = h("ul.boxes.scroll");
  const adder = button("Add a group", add, { glyph: "add" });
  const left = listPanel("Groups", h("h2", {}, "Groups"), list, h("div.foot", {}, adder));
  const pieces = h("div.pieces.scroll");
  const bar = h("div.bar", {}, h("span.gap"), button("Add one to this group", addCard, { glyph: "add" }));
  const problems = h("div");
  const title = h("h2", { dir: "auto" });
  const form = formView(() => (group() ? { form: "group", name: name.toLowerCase() } : null));
  const remove = () => removePart("group", name, `, with its ${counted(group()?.cards.length ?? 0, "card")}`);
  const tools = h(
    "div.tools",
    {},
    button("Rename", () => renamePart("group", name, turnTo), { kind: "link" }),
    button("Remove the group and its cards", remove, { glyph: "remove", bare: true }),
  );
  const panel = h(
    "aside.panel",
    { "aria-label": "The group" },
    h("div.panel-head", {}, title, tools),
    h("div.scroll", {}, problems, form.root),
  );
  const words =
    "A group is a kind of card or piece, with its own look, size, shape and back. Tokens and mats are groups too.";
  const empty = h("div.empty", {}, h("h2", {}, "No groups yet"), h("p", {}, words));
  const root = h("div.screen.design", {}, left, h("div.table", {}, bar, pieces, empty), panel);

  const refresh = inTurn(async () => {
    const before = name;
    groups = await ask("groups");
    if (before !== name) return;
    const chosen = group() ?? groups.find(({ cards }) => cards.includes(state.card)) ?? groups.at(0);
    name = chosen?.name ?? "";
    relist(
      list,
      groups.map((each) =>
        listed("groups", each.name, each === chosen, () => turnTo(each.name), h("small", {}, each.copies)),
      ),
    );
    [title.textContent, panel.hidden, bar.hidden, pieces.hidden, empty.hidden] = [
      name,
      !chosen,
      !chosen,
      !chosen,
      Boolean(chosen),
    ];
    form.refresh();
    const cards = chosen?.cards.slice(-MOST_SHOWN) ?? [];
    /** @type {Record<number, Sides>} */
    const found = await ask("faces", { cards });
    const shown = cards.filter((card) => found[card]);
    const faults = shown.flatMap((card) => [found[card], ...found[card].fronts].flatMap((each) => each.problems ?? []));
    fill(problems, problemList([...new Map(faults.map((each) => [each.message, each])).values()]));
    const fronts = shown.map((card) =>
      h(
        "a",
        { href: "#cards", onclick: () => choose(card) },
        stillFace(found[card].fronts[0], 200),
        h("span", { dir: "auto" }, labelOf(card)),
      ),
    );
    fill(
      pieces,
      shown.length > 0 && h("div", {}, stillFace(found[shown[0]].back, 200), h("span", {}, "The back")),
      shown.length < (chosen?.cards.length ?? 0) && h("a", { href: "#cards" }, "The earlier ones are under Cards."),
      fronts,
    );
  });
  return { root, refresh };
}
