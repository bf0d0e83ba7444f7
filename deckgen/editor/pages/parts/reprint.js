// Choosing a few cards to print again.

import { state } from "../core/state.js";
import { h } from "../kit/dom.js";
import { askFor } from "./dialogs.js";
import { labelled } from "./widgets.js";

/**
 * @param {{only: string[], copies: number | null}} chosen their names, and the most of each
 * @param {(only: string[], copies: number | null) => void} take
 */
export function chooseCards({ only, copies }, take) {
  const cards = state.deck?.cards ?? [];
  const held = new Map(cards.flatMap(([, name, , count]) => (name && count ? [[name, count]] : [])));
  const names = [...held.keys()];
  const ticks = names.map((name) => h("input", { type: "checkbox", checked: only.includes(name) }));
  const lines = [...held].map(([name, count], place) =>
    h("label", { dir: "auto" }, ticks[place], name, count > 1 && h("small", {}, `${count} in the deck`)),
  );
  const search = h("input", { type: "search", placeholder: "Search", "aria-label": "Search the cards" });
  search.addEventListener("input", () =>
    lines.forEach((line, place) => (line.hidden = !names[place].toLowerCase().includes(search.value.toLowerCase()))),
  );
  const most = h("input", { type: "number", min: 1, placeholder: "All", value: only.length ? (copies ?? "") : 1 });
  async function done() {
    const ticked = names.filter((_, place) => ticks[place].checked);
    if (!ticked.length) throw new Error("Tick the cards to print.");
    if (!most.validity.valid) throw new Error("Copies must be a whole number, 1 or more.");
    take(ticked, most.valueAsNumber || null);
  }
  const count = labelled("Copies of each, or empty for all", most);
  askFor("Reprint a few cards", "Print only these", done, search, h("div.ticks.many.scroll", {}, lines), count);
}
