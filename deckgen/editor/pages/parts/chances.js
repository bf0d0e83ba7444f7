// The chosen card's exact chances, beside those of the published game where they differ.

import { ask } from "../core/api.js";
import { state } from "../core/state.js";
import { afterPause, inTurn } from "../core/tasks.js";
import { fill, h } from "../kit/dom.js";

/** @typedef {{hit: number, damage: number}} Chance */

/** @param {number} share never 0 or 100 for what can happen, or can fail */
const percent = (share) => `${share % 1 ? Math.max(1, Math.min(99, Math.round(share * 100))) : share * 100}%`;

/**
 * @param {string} ours
 * @param {string | null} published
 */
const cell = (ours, published) =>
  h("td", {}, h("b", {}, ours), published && published !== ours && h("small", {}, ` was ${published}`));

export function chancesView() {
  const root = h("div", { class: "chances" });
  const load = inTurn(async () => {
    /** @type {(Chance & {question: string, published: Chance | null})[]} */
    const found = state.deck?.system && state.card ? await ask("chances", { card: state.card }) : [];
    const rows = found.map(({ question, hit, damage, published }) =>
      h(
        "tr",
        {},
        h("th", { scope: "row" }, question),
        cell(percent(hit), published && percent(published.hit)),
        cell(damage.toFixed(2), published && published.damage.toFixed(2)),
      ),
    );
    const head = h("tr", {}, ...["Chances", "Hits", "Mean damage"].map((words) => h("th", { scope: "col" }, words)));
    fill(root, rows.length > 0 && h("table", {}, h("thead", {}, head), h("tbody", {}, ...rows)));
  });
  return { root, refresh: afterPause(150, load) };
}
