// A fighter's character sheet, to be read.

import { now, openSheet } from "../core/app.js";
import { h } from "../kit/dom.js";
import { tile, wholeCard } from "./cards.js";
import { closeButton } from "./controls.js";

/** @import {Content} from "../kit/dom.js" */
/** @import {Fighter} from "../core/types.js" */

/**
 * @param {string} title
 * @param {HTMLElement} content
 */
const part = (title, content) => [h("h3.label", {}, title), content];

/** @param {[string, Content][]} pairs */
const figures = (pairs) =>
  h(
    "dl.figures",
    {},
    pairs.map(([label, value]) => h("div", { key: label }, h("dt", {}, label), h("dd", {}, value))),
  );

/** @param {{label: string, count: number}} item */
export const itemWords = ({ label, count }) => (count > 1 ? `${label} × ${count.toLocaleString()}` : label);

/** @param {Fighter} me */
export function character(me) {
  const [{ rank, points, stats, pools, items, knows }, { cards }] = [now.view.sheets[me.key], now.faces];
  const read = (/** @type {string} */ code) => () => openSheet(() => wholeCard(cards[code], closeButton()));
  const known = knows.filter((code) => code in cards).map((code) => tile(cards[code], read(code)));
  const carried = items.map((item) => h("li", { key: item.key }, itemWords(item)));
  return h(
    "div.character",
    { key: "character" },
    rank && h("h2", {}, rank),
    points && h("p", { key: "points" }, `${points}.`),
    figures(stats.map(({ label, shown }) => [label, shown])),
    pools.length > 0 && part("Pools", figures(pools.map(({ label, left, size }) => [label, `${left} / ${size}`]))),
    part("Items", carried.length ? h("ul.items", {}, carried) : h("p.quiet", {}, "Nothing yet")),
    known.length > 0 && part("Knows", h("div.tiles", {}, known)),
  );
}
