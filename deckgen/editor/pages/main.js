// Puts the page together, and shows the screen that its address names.

import { Refusal } from "./core/api.js";
import { traffic } from "./core/edits.js";
import { listen, on, state } from "./core/state.js";
import { fill, h } from "./kit/dom.js";
import { toast, toasts } from "./parts/dialogs.js";
import { drawHeader, header } from "./parts/header.js";
import { notices } from "./parts/notices.js";
import { boxScreen } from "./screens/box.js";
import { cardsScreen } from "./screens/cards.js";
import { cellsScreen } from "./screens/cells.js";
import { designScreen } from "./screens/design.js";
import { groupsScreen } from "./screens/groups.js";
import { playtestScreen } from "./screens/playtest.js";
import { printScreen } from "./screens/print.js";
import { questionsScreen } from "./screens/questions.js";
import { rulebookScreen } from "./screens/rulebook.js";
import { rulesScreen } from "./screens/rules.js";
import { startScreen } from "./screens/start.js";

/** @import { Deck, Part } from "./core/types.js" */
/** @typedef {Part & {checked?: () => void, entered?: () => void}} Screen */

/** @type {Record<string, (deck: Deck) => Screen>} */
const DECK_SCREENS = {
  cards: cardsScreen,
  cells: cellsScreen,
  groups: groupsScreen,
  design: designScreen,
  rules: rulesScreen,
  rulebook: rulebookScreen,
  box: boxScreen,
  try: playtestScreen,
  print: printScreen,
  questions: questionsScreen,
};

const screen = h("div", { class: "shown" }, h("div", { class: "empty" }, h("p", {}, "Opening…")));
/** @type {Map<string, Screen>} */
const made = new Map();
/** @type {Screen | undefined} */
let current;
let serial = 0;

function show() {
  if (!state.isLoaded) return;
  const deck = state.deck;
  const asked = location.hash.slice(1).split("/")[0];
  let name = Object.hasOwn(DECK_SCREENS, asked) ? asked : "cards";
  if (name === "rules" && !deck?.system) name = "cards";
  if (!deck || asked === "start") name = "start";
  if (deck && deck.serial !== serial) {
    for (const each of Object.keys(DECK_SCREENS)) made.delete(each);
    serial = deck.serial;
  }
  current = made.get(name) ?? (deck && name !== "start" ? DECK_SCREENS[name](deck) : startScreen());
  made.set(name, current);
  if (screen.firstChild !== current.root) {
    fill(screen, current.root);
    current.entered?.();
  }
  drawHeader(name);
  current.refresh();
}

document.body.append(header, h("main", {}, notices, screen, toasts));
drawHeader("start");
on("deck", show);
on("card", show);
on("checked", () => current?.checked?.());
addEventListener("hashchange", show);
addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refusal)) return;
  event.preventDefault();
  // A part may ask for a card just as it goes. The next news puts that right.
  if (event.reason.kind !== "gone") toast(event.reason.message);
});
// A file that is dropped beside a target would else take the place of the page.
for (const name of ["dragover", "drop"])
  addEventListener(name, (event) => {
    if (event instanceof DragEvent && event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
listen(() => traffic.busy > 0);
