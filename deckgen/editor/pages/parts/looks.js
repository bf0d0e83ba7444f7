// The chosen card in each ready-made look, to choose the deck's from.

import { ask } from "../core/api.js";
import { state } from "../core/state.js";
import { afterPause, inTurn } from "../core/tasks.js";
import { fill, h } from "../kit/dom.js";
import { stillFace } from "./face.js";
import { setField } from "./form.js";

/** @import { Face } from "../core/types.js" */

/** @param {string} name */
export const lookTitle = (name) => (name ? name[0].toUpperCase() + name.slice(1).replaceAll("-", " ") : "Automatic");

export function looksView() {
  const grid = h("div", { class: "looks", role: "group", "aria-label": "Looks" });
  const root = h("div", {}, h("h3", {}, "Look"), grid);
  const load = inTurn(async () => {
    if (!state.card || !root.isConnected) return;
    /** @type {{name: string, face: Face, chosen: boolean}[]} */
    const looks = await ask("looks", { card: state.card });
    const focused = [...grid.children].findIndex((each) => each === document.activeElement);
    const buttons = looks.map(({ name, face, chosen }) => {
      const onclick = () => setField({ form: "deck" }, "deck.template", name || null);
      return h(
        "button",
        { type: "button", "aria-pressed": String(chosen), onclick },
        stillFace(face, 104),
        lookTitle(name),
      );
    });
    fill(grid, ...buttons);
    buttons[focused]?.focus();
  });
  return { root, refresh: afterPause(120, load) };
}
