// How far the last change reached: the cards that it altered without naming them, going by their finished faces.

import { ask } from "../core/api.js";
import { latest, undo } from "../core/edits.js";
import { labelOf, on, state } from "../core/state.js";
import { h } from "../kit/dom.js";
import { dialog, toast } from "./dialogs.js";
import { stillFace } from "./face.js";
import { button, counted } from "./widgets.js";

/** @import { Sides } from "../core/types.js" */

const AT_ONCE = 24;
const OF_SOME = ["cells", "add", "copy", "move"];
const OF_THE_LOOK = /^(deck\.(back\.|color|template|font)|group\..*\.(template|color|icon|size|shape|back\.))/;

export const reach = button("", show, { kind: "link" });
reach.hidden = true;
let told = "";

function show() {
  const [step, cards] = state.deck?.touched ?? [0, []];
  const grid = h("div.altered.scroll", { tabindex: 0, role: "region", "aria-label": "The cards" });
  const more = button("Show more", showMore);
  async function showMore() {
    const next = cards.slice(grid.childElementCount, grid.childElementCount + AT_ONCE);
    /** @type {Record<number, Sides>} */
    const found = await ask("faces", { cards: next });
    for (const card of next) {
      const sides = found[card] ? [found[card].fronts[0], found[card].back] : [];
      grid.append(
        h(
          "figure",
          {},
          h(
            "span.sides",
            {},
            sides.map((face) => stillFace(face, 120)),
          ),
          h("figcaption", { dir: "auto" }, labelOf(card)),
        ),
      );
    }
    more.hidden = grid.childElementCount >= cards.length;
  }
  const back = button("Undo the change", () => (opened.close(), undo(step)));
  const opened = dialog(`${counted(cards.length, "card")} changed`, grid, h("div.actions", {}, more, back));
  opened.classList.add("wide");
  showMore();
}

function draw() {
  const [step, cards] = state.deck?.touched ?? [0, []];
  reach.hidden = !cards.length;
  reach.textContent = `${counted(cards.length, "card")} changed`;
  if (!step || step !== latest.step || told === `${step} ${cards.length}`) return;
  told = `${step} ${cards.length}`;
  const { subject, key = "", what, do: deed = "" } = latest.change;
  const isOfSome =
    subject?.form === "card" || OF_SOME.includes(deed) || (deed === "remove part" && what === "condition");
  if (cards.length && isOfSome)
    toast(`That also changed ${counted(cards.length, "other card")}.`, button("Show them", show));
  else if (!cards.length && OF_THE_LOOK.test(key))
    toast("No card looks different. What a card or its group says for itself comes first.");
}

on("deck", draw);
on("checked", draw);
