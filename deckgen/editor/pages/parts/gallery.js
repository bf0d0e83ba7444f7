// The grid of cards. Only those in view exist, so that any number of them scrolls.

import { ask } from "../core/api.js";
import { choose, state } from "../core/state.js";
import { afterPause, inTurn } from "../core/tasks.js";
import { h, patch } from "../kit/dom.js";
import { faceView } from "./face.js";

/** @import { Listed, Sides } from "../core/types.js" */

const GAP = 18;
const CAPTION = 34;
const CARD = "application/x-deckgen-card";

/**
 * @param {number} id
 * @param {string[]} sides
 */
function tileView(id, sides) {
  const views = sides.map(() => faceView());
  const name = h("span", { class: "name", dir: "auto" });
  const badge = h("span", { class: "badge" });
  const more = h("span", { class: "more" });
  const root = h(
    "div",
    { class: "tile", role: "option", id: `card-${id}`, "data-card": id, draggable: "true" },
    h("span", { class: "sides" }, ...views.map((view) => view.root)),
    h("span", { class: "caption" }, badge, name, more),
  );
  let [copies, parts] = [1, 1];
  const drawMore = () => {
    const said = [parts > 1 && `on ${parts} cards`, copies > 1 && `×${copies}`, !copies && "left out"];
    more.textContent = said.filter(Boolean).join(" · ");
  };
  return {
    root,
    revision: -1,
    /** @param {Listed} listed */
    label([, label, , count]) {
      patch(name, label || "No name"); // the same words, set again, would be laid out again at every key
      copies = count;
      root.classList.toggle("left-out", !count);
      drawMore();
    },
    /**
     * @param {Sides} card
     * @param {number} width
     */
    show(card, width) {
      views.forEach((view, index) => view.show(sides[index] === "back" ? card.back : card.fronts[0], width));
      const problems = [card, card.back, ...card.fronts].flatMap((each) => each.problems ?? []);
      const worst = problems.find((problem) => problem.severity === "error") ?? problems[0];
      badge.className = `badge ${worst?.severity ?? ""}`;
      badge.replaceChildren(...(worst ? [h("span", { class: "unseen" }, `${worst.severity}: `)] : []));
      root.title = worst ? `${worst.message} ${worst.fix}` : "";
      parts = card.fronts.length;
      drawMore();
    },
    remove() {
      views.forEach((view) => view.drop());
      root.remove();
    },
  };
}

/** @param {{move: (card: number, to: number) => void, remove: () => void, open: () => void}} actions */
export function galleryView(actions) {
  const grid = h("div", { class: "grid" });
  const root = h("div", { class: "gallery", role: "listbox", "aria-label": "Cards", tabindex: 0 }, grid);
  /** @type {Map<number, ReturnType<typeof tileView>>} */
  const tiles = new Map();
  /** @type {Listed[]} */
  let cards = [];
  let sides = ["front"];
  let laidOut = "";
  let size = { columns: 1, width: 0, height: 0 };

  function measure() {
    const room = root.clientWidth - GAP;
    const aspect = Math.max(0.55, Math.min(1.6, state.deck?.aspect ?? 0.7));
    const least = (room < 520 ? 130 : 178) * sides.length * Math.max(1, aspect);
    const columns = Math.max(1, Math.floor(room / (least + GAP)));
    const width = room / columns - GAP;
    size = { columns, width, height: width / sides.length / aspect + CAPTION };
    grid.style.height = `${Math.ceil(cards.length / columns) * (size.height + GAP) + GAP}px`;
    grid.style.setProperty("--width", `${width}px`);
    grid.style.setProperty("--height", `${size.height}px`);
  }

  /** The first card in view or near it, and the one after the last. */
  function inView() {
    const pitch = size.height + GAP;
    const first = Math.max(0, Math.floor(root.scrollTop / pitch - 0.5)) * size.columns;
    const last = Math.ceil((root.scrollTop + root.clientHeight) / pitch + 0.5) * size.columns;
    return [first, last];
  }

  function layOut() {
    const [[first, last], pitch] = [inView(), size.height + GAP];
    laidOut = String([first, last]);
    const shown = root.clientWidth ? cards.slice(first, last) : [];
    const wanted = new Set(shown.map(([id]) => id));
    for (const [id, tile] of tiles) {
      if (wanted.has(id)) continue;
      tile.remove();
      tiles.delete(id);
    }
    shown.forEach((listed, offset) => {
      const [id, index] = [listed[0], first + offset];
      const tile = tiles.get(id) ?? tileView(id, sides);
      tiles.set(id, tile);
      if (grid.children[offset] !== tile.root) grid.insertBefore(tile.root, grid.children[offset] ?? null);
      const [left, top] = [(index % size.columns) * (size.width + GAP), Math.floor(index / size.columns) * pitch];
      tile.root.style.transform = `translate(${left + GAP}px, ${top + GAP}px)`;
      tile.root.setAttribute("aria-posinset", String(index + 1));
      tile.root.setAttribute("aria-setsize", String(cards.length));
      tile.root.setAttribute("aria-selected", String(id === state.card));
      tile.label(listed);
    });
    if (tiles.has(state.card)) root.setAttribute("aria-activedescendant", `card-${state.card}`);
    else root.removeAttribute("aria-activedescendant");
    drawSoon();
  }

  const draw = inTurn(async () => {
    const revision = state.deck?.revision ?? 0;
    const stale = [...tiles].filter(([, tile]) => tile.revision !== revision).map(([id]) => id);
    if (!stale.length) return;
    /** @type {Record<number, Sides>} */
    const found = await ask("faces", { cards: stale });
    for (const [id, tile] of tiles) {
      if (!found[id]) continue;
      tile.revision = revision;
      tile.show(found[id], size.width / sides.length);
    }
  });
  // The card that is being changed is drawn first, and those that are scrolled past not at all.
  const drawSoon = afterPause(130, draw);

  function reveal() {
    const index = cards.findIndex(([id]) => id === state.card);
    const top = Math.floor(index / size.columns) * (size.height + GAP);
    const least = top + size.height + 2 * GAP - root.clientHeight;
    if (index >= 0) root.scrollTop = Math.min(top, Math.max(root.scrollTop, least));
    layOut();
  }

  /** @param {Event} event */
  const cardAt = (event) =>
    Number(event.target instanceof Element && event.target.closest(".tile")?.getAttribute("data-card"));

  root.addEventListener("scroll", () => laidOut === String(inView()) || layOut(), { passive: true });
  root.addEventListener("click", (event) => {
    if (cardAt(event)) choose(cardAt(event));
    if (cardAt(event) && matchMedia("(max-width: 760px)").matches) actions.open();
  });
  root.addEventListener("dblclick", actions.open);
  root.addEventListener("dragstart", (event) => event.dataTransfer?.setData(CARD, String(cardAt(event))));
  root.addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes(CARD) && cardAt(event)) event.preventDefault();
  });
  root.addEventListener("drop", (event) => {
    const card = Number(event.dataTransfer?.getData(CARD));
    if (card && cardAt(event) && card !== cardAt(event)) actions.move(card, cardAt(event));
  });
  root.addEventListener("keydown", (event) => {
    const page = size.columns * Math.max(1, Math.floor(root.clientHeight / size.height));
    /** @type {Record<string, number>} */
    const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -size.columns, ArrowDown: size.columns };
    Object.assign(steps, { PageUp: -page, PageDown: page, Home: -cards.length, End: cards.length });
    const index = cards.findIndex(([id]) => id === state.card) + steps[event.key];
    const other = cards[Math.max(0, Math.min(cards.length - 1, index))]?.[0];
    if (event.key === "Enter") actions.open();
    else if (event.key === "Delete") void (event.repeat || actions.remove());
    else if (other && event.shiftKey) actions.move(state.card, other);
    else if (other) choose(other);
    else return;
    event.preventDefault();
  });
  new ResizeObserver(() => {
    measure();
    layOut();
  }).observe(root);

  return {
    root,
    reveal,
    cardAt,
    /**
     * @param {Listed[]} listed
     * @param {string[]} wantedSides
     */
    show(listed, wantedSides) {
      if (String(wantedSides) !== String(sides)) {
        tiles.forEach((tile) => tile.remove());
        tiles.clear();
      }
      [cards, sides] = [listed, wantedSides];
      measure();
      layOut();
    },
  };
}
