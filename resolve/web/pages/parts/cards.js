// A kit's cards, large and small, after the printed ones.

import { FILES, now } from "../core/app.js";
import { h } from "../kit/dom.js";

/** @import {Content} from "../kit/dom.js" */
/** @import {Face} from "../core/types.js" */

const BRIGHTEST = 0.13; // the luminance up to which white can be read on a colour, and it on paper

/**
 * A card's colour, and that colour darkened as far as words need.
 * @param {Face} face
 */
export function colors(face) {
  let parts = [1, 3, 5].map((at) => parseInt(face.color.slice(at, at + 2), 16));
  const [r, g, b] = parts;
  const linear = (/** @type {number} */ part) => ((part / 255 + 0.055) / 1.055) ** 2.4;
  while (0.2126 * linear(parts[0]) + 0.7152 * linear(parts[1]) + 0.0722 * linear(parts[2]) > BRIGHTEST) {
    parts = parts.map((part) => Math.floor(part * 0.95));
  }
  return { card: `rgb(${parts.join(",")})`, tint: `rgba(${r},${g},${b},0.13)` };
}

/** @param {Face} face */
export function art(face) {
  if (face.picture === null) return h("span.art", { "aria-hidden": true }, h("b", {}, face.code));
  const src = `${FILES}/pictures/${face.picture}?fight=${now.view.fight}`;
  return h(`span.art.${face.fit}`, {}, h("img", { src, alt: "", draggable: "false" }));
}

/**
 * @param {Face} face
 * @param {() => unknown} onclick
 * @param {boolean} [picked]
 */
export function tile(face, onclick, picked = false) {
  const props = { type: "button", key: face.code, vars: colors(face), flags: { picked }, onclick };
  return h("button.tile", props, art(face), h("span.name", {}, face.name));
}

/**
 * A card that cannot be played now, and why.
 * @param {Face} face
 * @param {string} reason
 * @param {() => unknown} onclick
 */
export function barred(face, reason, onclick) {
  const words = h("span", {}, h("b", {}, face.name), " ", h("small", {}, reason));
  return h("button.barred", { type: "button", key: face.code, vars: colors(face), onclick }, art(face), words);
}

/**
 * The whole card, which heads a sheet.
 * @param {Face} face
 * @param {Content} corner
 */
export function wholeCard(face, corner) {
  const stats = face.stats.map(([label, value]) => h("div", {}, h("dt", {}, label), h("dd", {}, value)));
  const paragraphs = face.text.split("\n").filter((line) => line.trim());
  return h(
    "div.card",
    { vars: colors(face) },
    h("div.card-head", {}, h("span.code", {}, face.code), h("h2", { id: "sheet-title" }, face.name), corner),
    h("div.card-middle", {}, art(face), stats.length > 0 && h("dl", {}, stats)),
    paragraphs.map((line) => h("p", {}, line)),
  );
}
