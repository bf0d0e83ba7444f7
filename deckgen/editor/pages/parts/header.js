// The bar at the top: the deck's name, its screens, undo and redo, and whether all is saved.

import { act, traffic, unsaved } from "../core/edits.js";
import { on, state } from "../core/state.js";
import { h } from "../kit/dom.js";
import { button, glyph } from "./widgets.js";

const SCREENS = { cards: "Cards", design: "Design", print: "Print" };

const title = h("h1");
const file = h("span", { class: "file" });
const saved = h("span", { class: "saved" });
const undo = button("Undo", () => act("undo"), { glyph: "undo", bare: true });
const redo = button("Redo", () => act("redo"), { glyph: "redo", bare: true });
const links = Object.entries(SCREENS).map(([name, label]) => h("a", { href: `#${name}` }, glyph(name), label));
const nav = h("nav", { "aria-label": "Screens" }, ...links);
const history = h("div", { class: "history" }, saved, undo, redo);
const mark = h("img", { alt: "All decks", src: new URL("../mark.svg", import.meta.url).href });
const home = h("a", { href: "#start", class: "home", title: "All decks" }, mark);

export const header = h("header", {}, h("div", { class: "named" }, home, h("div", {}, title, file)), nav, history);

function drawSaved() {
  const isHeld = [...unsaved.values()].some((edit) => edit.stage !== "saving");
  let words = traffic.busy ? "Saving…" : "Saved";
  if (isHeld) words = "Not saved";
  else if (!state.deck?.file && !traffic.busy) words = "";
  saved.textContent = words;
  saved.classList.toggle("held", isHeld);
}

/** @param {string} screen */
export function drawHeader(screen) {
  const deck = screen === "start" ? null : state.deck;
  title.textContent = deck?.name ?? "deckgen";
  file.textContent = deck ? deck.file || "Built in. A change makes a house kit." : "";
  document.title = deck ? `${deck.name} · deckgen` : "deckgen";
  nav.hidden = history.hidden = !deck;
  for (const link of links) link.setAttribute("aria-current", link.hash === `#${screen}` ? "page" : "false");
  undo.disabled = !deck?.undo;
  redo.disabled = !deck?.redo;
  undo.title = `Undo ${deck?.undo ?? ""}`;
  redo.title = `Redo ${deck?.redo ?? ""}`;
  drawSaved();
}

on("edits", drawSaved);

addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || !["z", "y"].includes(key)) return;
  // Outside the deck's own fields, and in one that is not saved, the keys undo the typing as they usually do.
  const input =
    event.target instanceof Element && event.target.closest("input[type=text], input[type=search], textarea");
  if (history.hidden || (input && (!input.closest(".form") || input.getAttribute("aria-invalid") === "true"))) return;
  event.preventDefault();
  act(key === "y" || event.shiftKey ? "redo" : "undo");
});
