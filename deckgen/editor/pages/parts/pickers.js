// Choosing an icon, a picture, and a picture's focal point.

import { ask, pictureAddress, PICTURES, send } from "../core/api.js";
import { state } from "../core/state.js";
import { afterPause, inTurn } from "../core/tasks.js";
import { fill, h } from "../kit/dom.js";
import { dialog } from "./dialogs.js";
import { fileButton, takeFiles } from "./widgets.js";

/** @import { Control, Wiring } from "./controls.js" */
/** @import { Field } from "../core/types.js" */

/** @type {Record<string, [number, number]>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {{name: string, picture: string}} each
 * @param {() => void} onclick
 */
const tile = ({ name, picture }, onclick) =>
  h(
    "button",
    { type: "button", class: "pick", title: name, onclick },
    h("img", { alt: "", src: pictureAddress(picture, 96) }),
    h("span", {}, name.split(/(?<=[-_/:])|(?=\.)/).map((part) => [part, h("wbr")]).flat()),
  );

/** @param {(name: string) => void} take */
export function pickIcon(take) {
  const input = h("input", { type: "search", placeholder: "sword, fire, wolf…", "aria-label": "Search for an icon" });
  const found = h("div", { class: "picks" }, h("p", { class: "quiet" }, "Looking…"));
  const opened = dialog("Choose an icon", input, found);
  opened.classList.add("wide");
  const search = inTurn(async () => {
    /** @type {{name: string, picture: string}[]} */
    const icons = await ask("icons", { words: input.value });
    const tiles = icons.map((icon) =>
      tile(icon, () => {
        opened.close();
        take(icon.name);
      }),
    );
    fill(found, ...tiles, !icons.length && h("p", { class: "quiet" }, "No icon answers to that. Try one plain word."));
  });
  input.addEventListener("input", afterPause(200, search));
  search();
}

/**
 * Keeps a picture in the deck's folder, and gives the name that a card has for it.
 * @param {File} file
 * @param {number} card
 * @returns {Promise<string>}
 */
export const upload = async (file, card) =>
  (await send("upload", file, { card, serial: state.deck?.serial ?? 0 })).name;

/**
 * @param {number} card
 * @param {(name: string) => void} take
 */
export async function pickArt(card, take) {
  const error = h("p", { class: "wrong", role: "alert" });
  /** @param {string} name */
  const finish = (name) => {
    opened.close();
    take(name);
  };
  /** @param {File[]} files */
  const add = ([file]) => upload(file, card).then(finish, (reason) => (error.textContent = reason.message));
  const zone = h("div", { class: "drop" }, h("p", {}, "Drop a PNG, JPEG, WebP, GIF, BMP or SVG here"));
  zone.append(fileButton("Choose a file", { accept: PICTURES }, add));
  const found = h("div", { class: "picks art" });
  const opened = dialog("Choose a picture", zone, error, found);
  opened.classList.add("wide");
  takeFiles(opened, add);
  for (const name of await ask("gallery", { card })) {
    if (!opened.open) break;
    const art = await ask("art", { card, name }).catch(() => null);
    if (art) found.append(tile(art, () => finish(name)));
  }
}

/** @param {string} value such as "30% 20%" or "top left" */
function readFocus(value) {
  const numbers = (value.match(/[\d.]+/g) ?? []).map(Number);
  /** @type {(low: string, high: string) => number} */
  const between = (low, high) => 50 - 50 * Number(value.includes(low)) + 50 * Number(value.includes(high));
  return numbers.length === 2 ? numbers : [between("left", "right"), between("top", "bottom")];
}

/**
 * The whole picture, with a mark to put on what must stay in view. It is hidden while there is no picture.
 * @param {Field} _
 * @param {Wiring} wiring
 * @returns {Control}
 */
export function focusPicker(_, { id, card, chosen, sibling }) {
  const image = h("img", { alt: "", draggable: "false" });
  const mark = h("span", { class: "mark" });
  const input = h("button", { id, type: "button", class: "focal" }, image, mark);
  const words = h(
    "p",
    { class: "quiet" },
    "Click what must stay in view when the picture is cropped, or use the arrow keys.",
  );
  const root = h("div", { class: "control", hidden: true }, input, words);
  let point = [50, 50];
  let shown = "";
  const draw = () => Object.assign(mark.style, { left: `${point[0]}%`, top: `${point[1]}%` });
  /** @param {number[]} to */
  const move = (to) => {
    point = to.map((share) => Math.round(Math.max(0, Math.min(100, share))));
    draw();
    chosen(`${point[0]}% ${point[1]}%`);
  };
  /** @param {PointerEvent} event */
  const follow = (event) => {
    if (event.type === "pointerdown") input.setPointerCapture(event.pointerId);
    if (!input.hasPointerCapture(event.pointerId)) return;
    const { left, top, width, height } = image.getBoundingClientRect();
    move([(100 * (event.clientX - left)) / width, (100 * (event.clientY - top)) / height]);
  };
  input.addEventListener("pointerdown", follow);
  input.addEventListener("pointermove", follow);
  input.addEventListener("keydown", (event) => {
    const way = ARROWS[event.key];
    if (!way) return;
    event.preventDefault();
    move(point.map((share, axis) => share + 5 * way[axis]));
  });
  return {
    root,
    input,
    async show(value) {
      point = readFocus(value);
      draw();
      if (shown === sibling("art")) return;
      const name = (shown = sibling("art"));
      const art = name && (await ask("art", { card, name }).catch(() => null));
      if (name !== shown) return;
      root.hidden = !art;
      if (art) image.src = pictureAddress(art.picture, 180);
    },
  };
}
