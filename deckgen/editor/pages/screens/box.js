// The Box screen: the tuck box as it is when folded, its six faces, and what is written on them.

import { ask, pictureAddress } from "../core/api.js";
import { inTurn } from "../core/tasks.js";
import { fill, h } from "../kit/dom.js";
import { problemList } from "../parts/face.js";
import { formView } from "../parts/form.js";
import { makeAndDownload } from "../parts/making.js";
import { ARROWS } from "../parts/pickers.js";
import { choicesOf } from "../parts/print_choices.js";
import { button, counted, listed, listPanel, relist } from "../parts/widgets.js";

/** @import { Deck, Face, Problem } from "../core/types.js" */

/**
 * How far the box is turned about and tipped to show each face.
 * @type {Record<string, [number, number]>}
 */
const VIEWS = {
  front: [-28, -16],
  back: [152, -16],
  left: [68, -12],
  right: [-68, -12],
  top: [-14, -62],
  bottom: [-14, 62],
};

/** @param {Deck} deck */
export function boxScreen(deck) {
  let [side, turn] = ["front", VIEWS.front];
  const images = Object.keys(VIEWS).map((name) => h("img", { alt: "", class: name, draggable: "false" }));
  const carton = h("div.carton", {}, images);
  const label = "The folded box. Drag it, or use the arrow keys, to turn it.";
  const stand = h("div.stand", { tabindex: 0, role: "application", "aria-label": label }, carton);
  /** @param {number[]} to */
  function turnTo([about, tip]) {
    turn = [about, Math.max(-89, Math.min(89, tip))];
    carton.style.transform = `rotateX(${turn[1]}deg) rotateY(${turn[0]}deg)`;
  }
  stand.addEventListener("pointerdown", (event) => stand.setPointerCapture(event.pointerId));
  stand.addEventListener("pointermove", (event) => {
    if (stand.hasPointerCapture(event.pointerId))
      turnTo([turn[0] + event.movementX / 2, turn[1] - event.movementY / 2]);
  });
  stand.addEventListener(
    "keydown",
    ({ key }) => ARROWS[key] && turnTo([turn[0] + 15 * ARROWS[key][0], turn[1] - 15 * ARROWS[key][1]]),
  );

  const [list, about, problems, made] = [
    h("ul.boxes.scroll"),
    h("p.quiet"),
    h("div"),
    h("div.made", { "aria-live": "polite" }),
  ];
  const design = h("a.button");
  /** @param {string} name */
  function show(name) {
    side = name;
    turnTo(VIEWS[name]);
    relist(
      list,
      Object.keys(VIEWS).map((each) =>
        listed("box", each[0].toUpperCase() + each.slice(1), each === side, () => show(each)),
      ),
    );
    Object.assign(design, { href: `#design/box-${name}`, textContent: `Design the ${name}` });
  }
  const form = formView(() => ({ form: "tuck box" }));
  const print = button("Download the box", () => makeAndDownload(made, { what: "box", choices: choicesOf(deck) }), {
    glyph: "download",
  });
  const parts = [
    listPanel("Faces", [h("h2", {}, "The box"), about], list, h("div.foot", {}, design)),
    h("div.table", {}, stand, h("p.legend", {}, "Drag to turn it")),
    h(
      "aside.panel",
      { "aria-label": "On the box" },
      h("div.scroll", {}, problems, form.root, h("div.block", {}, print, made)),
    ),
  ];
  const empty = h("div.empty", {}, h("h2", {}, "Nothing to box yet"), h("p", {}, "Add some cards first."));
  const root = h("div.screen.design");
  show(side);

  const refresh = inTurn(async () => {
    fill(made);
    /** @type {{size: number[], holds: number, faces: Record<string, Face>, problems: Problem[]} | null} */
    const box = await ask("tuck_box");
    if (root.firstChild !== (box ? parts[0] : empty)) fill(root, box ? parts : empty);
    if (!box) return;
    ["w", "h", "d"].forEach((name, axis) =>
      carton.style.setProperty(`--${name}`, String(box.size[axis] / Math.hypot(...box.size))),
    );
    for (const image of images) image.src = pictureAddress(box.faces[image.className].picture, 480);
    about.textContent = `${box.size.map((length) => length.toFixed(0)).join(" × ")} mm, for ${counted(box.holds, "card")}`;
    fill(problems, problemList(box.problems));
    await form.refresh();
  });
  return { root, refresh };
}
