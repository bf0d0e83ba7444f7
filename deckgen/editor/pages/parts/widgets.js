// Glyphs, buttons and other small controls.

import { fill, h } from "../kit/dom.js";

/** @type {Record<string, string>} */
const GLYPHS = {
  try: "M7 4v16l13-8z",
  undo: "M9 5 4 10l5 5M4 10h10a5.5 5.5 0 0 1 0 11h-3",
  redo: "m15 5 5 5-5 5M20 10H10a5.5 5.5 0 0 0 0 11h3",
  add: "M12 5v14M5 12h14",
  copy: "M9 8h11v13H9zM5 16H4V3h11v1",
  remove: "M4 7h16M9 7V4h6v3M6.5 7l1 13h9l1-13",
  left: "m14 6-6 6 6 6",
  right: "m10 6 6 6-6 6",
  earlier: "M4 5v14M20 12H9m4-5-5 5 5 5",
  later: "M20 5v14M4 12h11m-4-5 5 5-5 5",
  up: "m6 14 6-6 6 6",
  down: "m6 10 6 6 6-6",
  close: "m6 6 12 12M18 6 6 18",
  download: "M12 4v11m-5-4 5 5 5-5M5 20h14",
  upload: "M12 16V5M7 9l5-5 5 5M5 20h14",
  file: "M6 3h8l5 5v13H6zM13 3v6h6",
  cards: "M4 4h6v7H4zM14 4h6v7h-6zM4 14h6v7H4zM14 14h6v7h-6z",
  design: "M6 3h12v18H6zM9 7h6v5H9zM9 16h6",
  print: "M7 9V3h10v6M7 17H4V9h16v8h-3M7 14h10v7H7z",
  cells: "M3 5h18v14H3zM3 10h18M3 14.5h18M9 5v14",
  groups: "M3 7h9v13H3zM7 7V4h9v7M17.5 13a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7",
  rules: "M5 5h14v14H5zM9 9h.01M15 15h.01M12 12h.01M15 9h.01M9 15h.01",
  rulebook: "M12 6c-2-1.5-5-2-8-1.5v14c3-.5 6 0 8 1.5 2-1.5 5-2 8-1.5v-14c-3-.5-6 0-8 1.5v14",
  box: "m4 8 4-4h12v13l-4 4H4zM4 8h12v13M16 8l4-4",
  more: "M5 12h.01M12 12h.01M19 12h.01",
  ticks: "M3 9h5v6H3zM10 9h5v6h-5zM17 12l2 2 3-5",
  break: "M4 12h3m3 0h4m3 0h3",
  text: "M6 6h12M12 6v13",
  art: "M4 5h16v14H4zM4 16l5-5 4 4 2-2 5 5",
  icon: "m12 4 2.4 5.2 5.6.6-4.2 3.8 1.2 5.6-5-2.9-5 2.9 1.2-5.6L4 9.8l5.6-.6z",
  shape: "M5 6h14v12H5z",
  stats: "M6 19v-6M12 19V6M18 19v-9",
  track: "M3 9h18v6H3zM9 9v6M15 9v6",
  table: "M4 5h16v14H4zM4 10h16M10 5v14",
};

/** @param {string} name */
export function glyph(name) {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  svg.classList.add("glyph");
  path.setAttribute("d", GLYPHS[name] ?? GLYPHS.shape);
  svg.append(path);
  return svg;
}

// The second half of a double click may land on whatever the first has put there.
addEventListener(
  "click",
  (event) => {
    const isRepeat = event.detail > 1 && event.target instanceof Element;
    if (!isRepeat || !event.target.closest("button:not([data-repeats])")) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

/**
 * A task that is not started again while it is under way.
 * @param {() => unknown} task
 */
export function once(task) {
  let isBusy = false;
  return async () => {
    if (isBusy) return;
    isBusy = true;
    try {
      await task();
    } finally {
      isBusy = false;
    }
  };
}

/**
 * It acts once for clicks that come together, unless it `repeats`.
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {{glyph?: string, bare?: boolean, kind?: string, repeats?: boolean}} [look] a bare one shows only its glyph
 */
export function button(label, onclick, look = {}) {
  const named = look.bare ? { "aria-label": label, title: label } : {};
  const kind = `button ${look.kind ?? ""} ${look.bare ? "bare" : ""}`;
  const acts = look.repeats ? { onclick, "data-repeats": true } : { onclick: once(onclick) };
  return h(
    "button",
    { type: "button", class: kind, ...acts, ...named },
    look.glyph && glyph(look.glyph),
    !look.bare && label,
  );
}

/**
 * @param {string} label
 * @param {HTMLElement} input
 */
export function labelled(label, input) {
  input.id = newId();
  return h("div.field", {}, h("label.label", { for: input.id }, label), input);
}

/**
 * One line of a list from which one thing is chosen.
 * @param {string} icon
 * @param {string} words
 * @param {boolean} isChosen
 * @param {() => unknown} onclick
 * @param {import("../kit/dom.js").Content[]} more
 */
export const listed = (icon, words, isChosen, onclick, ...more) =>
  h(
    "li",
    {},
    h(
      "button",
      { type: "button", "aria-pressed": isChosen, title: words, onclick },
      glyph(icon),
      h("span.words", { dir: "auto" }, words),
      ...more,
    ),
  );

/**
 * Fill a list again, and keep the keyboard on its chosen line.
 * @param {HTMLElement} list
 * @param {import("../kit/dom.js").Content} lines
 */
export function relist(list, lines) {
  const hadFocus = list.contains(document.activeElement);
  fill(list, lines);
  if (hadFocus) /** @type {HTMLElement | null} */ (list.querySelector("[aria-pressed=true]"))?.focus();
}

let made = 0;
export const newId = () => `e${++made}`;

/**
 * A row of radio buttons.
 * @param {string} label
 * @param {[string, string][]} choices
 * @param {string} chosen
 * @param {(value: string) => unknown} onchoose
 */
export function segments(label, choices, chosen, onchoose) {
  const name = newId();
  const radios = choices.map(([value, words]) => {
    const input = h("input", {
      type: "radio",
      name,
      value,
      checked: value === chosen,
      onchange: () => onchoose(value),
    });
    return h("label", {}, input, h("span", {}, words));
  });
  return h("div", { class: "segments", role: "radiogroup", "aria-label": label }, ...radios);
}

/**
 * @param {[string, string][]} choices
 * @param {string} chosen
 */
export const options = (choices, chosen) =>
  choices.map(([value, words]) => h("option", { value, selected: value === chosen }, words));

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/**
 * @param {HTMLElement} target is marked while files are held over it
 * @param {(files: File[], event: DragEvent) => unknown} ondrop
 */
export function takeFiles(target, ondrop) {
  target.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    target.classList.add("dropping");
  });
  target.addEventListener("dragleave", () => target.classList.remove("dropping"));
  target.addEventListener("drop", (event) => {
    target.classList.remove("dropping");
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    event.stopPropagation();
    ondrop([...event.dataTransfer.files], event);
  });
}

/**
 * @param {string} label
 * @param {{accept: string, multiple?: boolean}} kinds
 * @param {(files: File[]) => unknown} onchoose
 */
export function fileButton(label, kinds, onchoose) {
  const input = h("input", { type: "file", class: "unseen", ...kinds });
  input.addEventListener("change", () => {
    const files = [...(input.files ?? [])];
    input.value = "";
    if (files.length) onchoose(files);
  });
  return h("label", { class: "button primary" }, glyph("upload"), label, input);
}

/**
 * The panel on a screen's left, which lists what can be chosen.
 * @param {string} label
 * @param {import("../kit/dom.js").Content} head
 * @param {import("../kit/dom.js").Content[]} content
 */
export const listPanel = (label, head, ...content) =>
  h("aside.panel.layers", { "aria-label": label }, h("div.panel-head", {}, h("div", {}, head)), ...content);
