// One side of a card as the printer will draw it, and its problems.

import { pictureAddress } from "../core/api.js";
import { fill, h } from "../kit/dom.js";
import { counted } from "./widgets.js";

/** @import { Face, Problem, Rect } from "../core/types.js" */

/**
 * @param {HTMLElement} element
 * @param {Rect} rect
 * @param {{width: number, height: number}} within
 */
export function place(element, [left, top, width, height], within) {
  element.style.left = `${(100 * left) / within.width}%`;
  element.style.top = `${(100 * top) / within.height}%`;
  element.style.width = `${(100 * Math.max(0, width)) / within.width}%`;
  element.style.height = `${(100 * Math.max(0, height)) / within.height}%`;
  return element;
}

/**
 * An outline round each box that has a problem.
 * @param {Face} face
 */
export const faultMarks = (face) =>
  (face.problems ?? []).flatMap(({ rect, severity, message }) =>
    rect ? [place(h("span", { class: `fault ${severity}`, title: message }), rect, face)] : [],
  );

/** It is as large as fits its holder. The old picture stays until the new one has come. */
export function faceView(alt = "") {
  const image = h("img", { alt, draggable: "false" });
  const marks = h("span", { class: "marks" });
  const sheet = h("span", { class: "face", hidden: true }, image, marks);
  const root = h("span", { class: "holder" }, sheet);
  image.addEventListener("load", () => sheet.classList.add("drawn"));
  return {
    root,
    /**
     * @param {Face} face
     * @param {number} width on the screen, at the most
     */
    show(face, width) {
      const source = face.drawn ?? pictureAddress(face.picture, width);
      if (image.getAttribute("src") !== source) image.src = source;
      sheet.hidden = false;
      sheet.dataset.shape = face.shape === "hexagon" && face.width > face.height ? "flat-hexagon" : face.shape;
      sheet.style.setProperty("--aspect", String(face.width / face.height));
      fill(marks, ...faultMarks(face));
      return image;
    },
    /** Calls off a picture that has not come. */
    drop: () => image.removeAttribute("src"),
  };
}

/**
 * @param {Face} face
 * @param {number} width
 */
export function stillFace(face, width) {
  const view = faceView();
  view.show(face, width);
  return view.root;
}

/**
 * @param {Problem[]} problems
 * @param {(problem: Problem) => HTMLElement | false} [actionFor]
 */
export function problemList(problems, actionFor = () => false) {
  const items = problems.map((problem) => {
    const where = [problem.card, problem.place].filter(Boolean).join(" · ");
    return h(
      "li",
      { class: problem.severity },
      h("span", { class: "unseen" }, `${problem.severity}: `),
      where && h("small", {}, where),
      h("span", {}, problem.message, " ", h("span", { class: "fix" }, problem.fix)),
      actionFor(problem),
    );
  });
  return items.length > 0 && h("ul", { class: "problems" }, ...items);
}

/**
 * Problems that stopped nothing, folded away.
 * @param {number} count
 * @param {HTMLElement | false} list
 */
export const notesView = (count, list) =>
  list && h("details.notes", {}, h("summary", {}, counted(count, "note")), list);
