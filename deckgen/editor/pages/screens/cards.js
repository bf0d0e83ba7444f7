// The Cards screen: the gallery, its search and groups, and the chosen card's panel.

import { ask } from "../core/api.js";
import { act } from "../core/edits.js";
import { choose, labelOf, state } from "../core/state.js";
import { afterPause, inTurn } from "../core/tasks.js";
import { fill, h } from "../kit/dom.js";
import { actWithUndo, dialog } from "../parts/dialogs.js";
import { problemList } from "../parts/face.js";
import { setField } from "../parts/form.js";
import { galleryView } from "../parts/gallery.js";
import { inspectorView } from "../parts/inspector.js";
import { upload } from "../parts/pickers.js";
import { remedyFrom } from "../parts/remedies.js";
import { button, counted, options, segments, takeFiles } from "../parts/widgets.js";

/** @import { Listed } from "../core/types.js" */

const [ALL, TROUBLED] = ["", "\nproblems"];

export function cardsScreen() {
  let sides = ["front"];
  /** @type {Set<number> | null} */
  let found = null;
  /** @type {Listed[]} */
  let shown = [];
  let [revealed, groupsDrawn] = ["", ""];

  /** @type {(card: number, to: number) => unknown} */
  const move = (card, to) => act({ do: "move", card, to });
  const remove = () => actWithUndo({ do: "remove", card: state.card }, `Removed ${labelOf(state.card)}.`);
  function open() {
    root.classList.add("inspecting");
    inspector.enter();
  }
  /** @param {"add" | "copy"} kind */
  async function addCard(kind) {
    [search.value, groups.value, found] = ["", ALL, null];
    if (await act({ do: kind, card: state.card })) open();
  }
  /** @type {(card: number, file: File) => Promise<void>} */
  async function giveArt(card, file) {
    await setField({ form: "card", card }, "art", await upload(file, card));
    choose(card);
  }

  const gallery = galleryView({ move, remove, open });
  const inspector = inspectorView({
    remove,
    giveArt,
    copy: () => addCard("copy"),
    back: () => root.classList.remove("inspecting"),
    step(by) {
      const other = shown[shown.findIndex(([id]) => id === state.card) + by];
      if (other) move(state.card, other[0]);
    },
  });
  const search = h("input", { type: "search", placeholder: "Search the cards", "aria-label": "Search the cards" });
  const groups = h("select", { "aria-label": "Show", onchange: draw });
  const trouble = button("", showProblems, { kind: "trouble" });
  const empty = h("div", { class: "empty" });
  const turn = segments(
    "Sides",
    [
      ["front", "Fronts"],
      ["back", "Backs"],
      ["front back", "Both"],
    ],
    "front",
    (value) => {
      sides = value.split(" ");
      draw();
    },
  );
  const add = button("Add card", () => addCard("add"), { glyph: "add", kind: "primary" });
  const bar = h("div", { class: "bar" }, search, groups, turn, h("span", { class: "gap" }), trouble, add);
  const table = h("div", { class: "table" }, bar, gallery.root, empty);
  const root = h("div", { class: "screen cards" }, table, inspector.root);

  takeFiles(table, async (files, event) => {
    if (files.length === 1 && gallery.cardAt(event)) return giveArt(gallery.cardAt(event), files[0]);
    for (const file of files) await act({ do: "add", card: state.card, art: await upload(file, 0) });
  });

  function showProblems() {
    const deck = state.deck;
    const count = Object.keys(deck?.troubled ?? {}).length;
    const filter = () => {
      groups.value = TROUBLED;
      draw();
      if (shown.length) choose(shown[0][0]);
      inspector.showProblems();
    };
    if (!deck?.problems.length) return filter();
    const show = () => {
      opened.close();
      filter();
    };
    const more =
      count > 0 && h("div", { class: "actions" }, button(`Show the ${counted(count, "card")} with problems`, show));
    const opened = dialog("Notes on the deck", problemList(deck.problems, remedyFrom), more);
  }

  function drawBar() {
    const { cards = [], troubled = {}, problems = [] } = state.deck ?? {};
    /** @type {Map<string, number>} */
    const counts = new Map();
    for (const [, , group] of cards) if (group) counts.set(group, (counts.get(group) ?? 0) + 1);
    const severities = [...Object.values(troubled), ...problems.map((problem) => problem.severity)];
    /** @type {[string, string][]} */
    const choices = [[ALL, `All ${counted(cards.length, "card")}`]];
    for (const [group, count] of counts) choices.push([group, `${group} (${count})`]);
    if (Object.keys(troubled).length || groups.value === TROUBLED) choices.push([TROUBLED, "With problems"]);
    if (groupsDrawn !== String(choices)) fill(groups, ...options(choices, groups.value));
    groupsDrawn = String(choices);
    const errors = severities.filter((severity) => severity === "error").length;
    trouble.hidden = !severities.length;
    trouble.classList.toggle("error", errors > 0);
    trouble.textContent = errors ? `${errors} to mend` : counted(severities.length, "note");
  }

  function draw() {
    drawBar();
    const { cards = [], troubled = {}, broken = [] } = state.deck ?? {};
    /** @param {Listed} card */
    const isInGroup = ([id, , group]) =>
      groups.value === TROUBLED ? id in troubled : [ALL, group].includes(groups.value);
    shown = cards.filter((card) => isInGroup(card) && (!found || found.has(card[0])));
    gallery.root.hidden = !shown.length;
    empty.hidden = shown.length > 0;
    let words = ["No card matches", "Try other words, or show all the cards."];
    if (!cards.length)
      words = ["No cards yet", "Add a card, paste rows into the Table, or drop pictures here to make a card of each."];
    if (!cards.length && broken.length) words = ["Nothing to show", "The cards will appear once the file can be read."];
    fill(empty, h("h2", {}, words[0]), h("p", {}, words[1]));
    add.disabled = broken.length > 0;
    gallery.show(shown, sides);
    const place = `${state.card} ${shown.findIndex(([id]) => id === state.card)}`;
    if (revealed !== place) gallery.reveal();
    revealed = place;
  }

  const find = inTurn(async () => {
    found = search.value.trim() ? new Set(await ask("search", { words: search.value })) : null;
    draw();
  });
  search.addEventListener("input", afterPause(120, find));
  // A card stays among those found while it is being changed, and one that has come to match joins them.
  const findMore = afterPause(400, async () => {
    const shownBefore = found;
    if (shownBefore) for (const card of await ask("search", { words: search.value })) shownBefore.add(card);
    draw();
  });

  return {
    root,
    checked: draw,
    entered: inspector.reset,
    refresh() {
      inspector.root.hidden = !state.deck?.aspect;
      if (!inspector.root.hidden) inspector.refresh();
      if (found) findMore();
      draw();
    },
  };
}
