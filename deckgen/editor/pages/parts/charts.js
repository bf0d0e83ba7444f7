// What the deck holds, as bars. A click on one shows its cards, and the chance of drawing them.

import { ask } from "../core/api.js";
import { choose, labelOf } from "../core/state.js";
import { inTurn } from "../core/tasks.js";
import { fill, h } from "../kit/dom.js";
import { stillFace } from "./face.js";
import { counted, labelled, options } from "./widgets.js";

/** @import { Sides } from "../core/types.js" */
/** @typedef {{key: string, title: string, mean: number | null, bars: [string, number, number[]][]}} Chart */

const MOST_CARDS = 60;
const MOST_BARS = 40;

export function chartsView() {
  /** @type {Set<string>} */
  const wants = new Set();
  const pile = h("select", { onchange: () => (wants.clear(), refresh()) });
  const hand = h("input", { type: "number", min: 1, value: 5, oninput: () => refresh() });
  const [total, charts, cards] = [h("b"), h("div.charts"), h("div.pieces")];
  const chance = h("p", { role: "status" });

  /** @param {Chart} chart */
  function chartOf({ key, title, mean, bars }) {
    const most = Math.max(...bars.map(([, copies]) => copies));
    const rows = bars.slice(0, MOST_BARS).map(([value, copies]) => {
      const [want, length] = [`${key}=${value}`, h("i")];
      length.style.width = `${(100 * copies) / most}%`;
      const onclick = () => (wants.delete(want) || wants.add(want), refresh());
      const marks = { type: "button", onclick, disabled: !copies, "aria-pressed": String(wants.has(want)) };
      const words = [h("span", { dir: "auto" }, value), " ", h("b", {}, copies)];
      return h("button", { ...marks, "data-want": want }, words, h("span", {}, length));
    });
    const more = bars.length > MOST_BARS && h("small", {}, `and ${bars.length - MOST_BARS} more`);
    return h(
      "section",
      {},
      h("h2", {}, title, mean !== null && h("small", {}, ` mean ${mean.toFixed(2)}`)),
      rows,
      more,
    );
  }

  const refresh = inTurn(async () => {
    /** @type {{piles: string[], cards: number, charts: Chart[], chance: string, wanted: number[]}} */
    const held = await ask("stats", { name: pile.value, maps: [...wants], hand: Math.trunc(Number(hand.value)) });
    const named = held.piles.map((name) => /** @type {[string, string]} */ ([name, name]));
    fill(pile, options([["", "The whole deck"], ...named], pile.value));
    total.textContent = counted(held.cards, "card");
    chance.textContent = held.chance || "Click a bar to see its cards, and the chance of drawing one.";
    const focused = document.activeElement?.getAttribute("data-want");
    fill(charts, held.charts.map(chartOf));
    for (const bar of charts.querySelectorAll("button")) if (bar.dataset.want === focused) bar.focus();
    const drawn = [...charts.querySelectorAll("button")].map((bar) => bar.dataset.want);
    if ([...wants].filter((want) => !drawn.includes(want) && wants.delete(want)).length) return void refresh();
    /** @type {Record<number, Sides>} */
    const found = await ask("faces", { cards: held.wanted.slice(0, MOST_CARDS) });
    const link = (/** @type {number} */ card) =>
      h("a", { href: "#cards", onclick: () => choose(card) }, stillFace(found[card].fronts[0], 200), labelOf(card));
    fill(cards, held.wanted.filter((card) => found[card]).map(link));
  });

  const choices = h("div.choices", {}, labelled("Pile", pile), labelled("Cards in a hand", hand), total);
  const root = h("div.holdings", {}, h("div.scroll", {}, choices, charts), h("div.scroll", {}, chance, cards));
  return { root, refresh };
}
