// The Rulebook screen: its sheets and their blocks, beside the pages that they make.

import { ask, pictureAddress } from "../core/api.js";
import { act, settled } from "../core/edits.js";
import { inTurn } from "../core/tasks.js";
import { fill, h, patch } from "../kit/dom.js";
import { actWithUndo, dialog } from "../parts/dialogs.js";
import { problemList } from "../parts/face.js";
import { formView } from "../parts/form.js";
import { button, counted, listed, listPanel, relist } from "../parts/widgets.js";

/** @import { Face, Problem } from "../core/types.js" */
/**
 * @typedef {{title: string, locked: boolean, blocks: {title: string, kind: string}[], pages: Face[],
 *   problems: (Problem & {block: number | null})[]}} Sheet
 */

const WHOLE = -1; // as a block: the sheet itself

export function rulebookScreen() {
  /** @type {{sheets: Sheet[], kinds: [string, string][]}} */
  let book = { sheets: [], kinds: [] };
  let [sheet, block] = [0, WHOLE];
  /** @type {(toSheet: number, toBlock: number) => unknown} */
  function turnTo(toSheet, toBlock) {
    [sheet, block] = [toSheet, toBlock];
    form.guard();
    return refresh();
  }
  const chosen = () => ({ sheet, block: Math.max(0, block), was: book.sheets[sheet]?.blocks[block]?.title });

  async function addSheet() {
    const place = book.sheets.filter((each) => !each.locked).length;
    if (await act({ do: "add sheet" })) await turnTo(place, 0);
  }
  function offerKinds() {
    const place = block === WHOLE ? book.sheets[sheet].blocks.length : block + 1;
    const kinds = book.kinds.map(([kind, label]) => {
      const add = async () => {
        opened.close();
        if (await act({ do: "add block", sheet, block: place, kind })) await turnTo(sheet, place);
        form.focus("heading");
      };
      return button(label, add, { glyph: kind });
    });
    const opened = dialog("Add a block", h("div.kinds", {}, kinds));
  }
  /** @param {number} by */
  async function move(by) {
    await settled().then(refresh); // a block is known by its heading, which may just have been typed
    const to = block + by;
    if (book.sheets[sheet].blocks[to] && (await act({ do: "move block", ...chosen(), to }))) await turnTo(sheet, to);
  }
  async function remove() {
    await settled().then(refresh);
    const [what, name] = block === WHOLE ? ["sheet", book.sheets[sheet].title] : ["block", chosen().was];
    if (await actWithUndo({ do: `remove ${what}`, ...chosen() }, `Removed ${name}.`)) await turnTo(sheet, WHOLE);
  }

  const [list, title, about, problems] = [h("ul.boxes.scroll"), h("h2", { dir: "auto" }), h("p.quiet"), h("div")];
  const adder = button("Add a block", offerKinds, { glyph: "add" });
  const pages = h("div.leaves.scroll", { tabindex: 0, role: "region", "aria-label": "Pages" });
  const moves = [
    button("Move up", () => move(-1), { glyph: "up", bare: true }),
    button("Move down", () => move(1), { glyph: "down", bare: true }),
  ];
  const tools = h("div.tools", {}, moves, button("Remove", remove, { glyph: "remove", bare: true }));
  const form = formView(() => (block === WHOLE ? { form: "sheet", sheet } : { form: "block", sheet, block }));
  const foot = h("div.foot.actions", {}, adder, button("Add a sheet", addSheet));
  const parts = [
    listPanel("Blocks", [h("h2", {}, "Rulebook"), about], list, foot),
    h("div.table", {}, pages),
    h(
      "aside.panel",
      { "aria-label": "The block" },
      h("div.panel-head", {}, title, tools),
      h("div.scroll", {}, problems, form.root),
    ),
  ];
  const words = "It is made of blocks: text, pictures, tables and your own cards, which flow over its pages.";
  const empty = h(
    "div.empty",
    {},
    h("h2", {}, "No rulebook yet"),
    h("p", {}, words),
    h("p", {}, button("Start a rulebook", addSheet, { kind: "primary" })),
  );
  const root = h("div.screen.design");

  /** @type {(each: Sheet, number: number) => HTMLElement[]} */
  function linesOf(each, number) {
    /** @param {number} at */
    const badge = (at) =>
      h("span", { class: `badge ${each.problems.find((problem) => (problem.block ?? WHOLE) === at)?.severity}` });
    const head = listed(
      "rulebook",
      each.title,
      number === sheet && block === WHOLE,
      () => turnTo(number, WHOLE),
      badge(WHOLE),
    );
    const inner = number === sheet && !each.locked ? each.blocks : [];
    const lines = inner.map(({ title: words, kind }, at) =>
      listed(kind, words, at === block, () => turnTo(number, at), badge(at)),
    );
    for (const line of lines) line.classList.add("inner");
    return [head, ...lines];
  }

  const refresh = inTurn(async () => {
    const wanted = String([sheet, block]);
    book = await ask("rulebook");
    if (root.firstChild !== (book.sheets.length ? parts[0] : empty)) fill(root, book.sheets.length ? parts : empty);
    if (!book.sheets.length || wanted !== String([sheet, block])) return;
    const own = book.sheets[(sheet = Math.min(sheet, book.sheets.length - 1))];
    block = own.locked ? WHOLE : Math.min(block, own.blocks.length - 1);
    relist(list, book.sheets.flatMap(linesOf));
    about.textContent = counted(own.pages.length, "page");
    title.textContent = own.blocks[block]?.title ?? own.title;
    tools.hidden = adder.hidden = own.locked;
    for (const each of moves) each.hidden = block === WHOLE;
    fill(problems, problemList(own.problems.filter((each) => block === WHOLE || each.block === block)));
    const images = own.pages.map(({ picture, width, height }, page) =>
      h("img", {
        alt: `Page ${page + 1}`,
        width: Math.round(width),
        height: Math.round(height),
        src: pictureAddress(picture, 700),
      }),
    );
    patch(pages, images);
    await form.refresh();
  });
  return { root, refresh };
}
