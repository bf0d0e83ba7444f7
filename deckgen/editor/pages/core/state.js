// What every part of the page shares, kept in step with the server by its stream of news.

import { SILENCE } from "../kit/server.js";
import { mayStream } from "../kit/streams.js";
import { address, ask, tab } from "./api.js";
import { inTurn } from "./tasks.js";

/** @import { Deck, News } from "./types.js" */

export const state = {
  /** @type {Deck | null} */
  deck: null,
  /** The id of the chosen card, or 0. */
  card: 0,
  isLoaded: false,
  isOnline: true,
  /** @type {News["jobs"]} */
  jobs: {},
};

/** @typedef {"deck" | "checked" | "card" | "online" | "jobs" | "edits"} Happening */
const happenings = new EventTarget();

/**
 * @param {Happening} name
 * @param {() => unknown} listener
 * @returns {() => void} stops listening
 */
export function on(name, listener) {
  happenings.addEventListener(name, listener);
  return () => happenings.removeEventListener(name, listener);
}

/** @param {Happening} name */
export const tell = (name) => happenings.dispatchEvent(new Event(name));

/** @param {number} card */
export function choose(card) {
  state.card = card;
  tell("card");
}

/**
 * An answer that was overtaken by a later one is dropped. If the chosen card has gone, the one in its place is chosen.
 * @param {Deck | null} deck
 */
export function takeDeck(deck) {
  const old = state.deck;
  const isSame = old && deck && old.serial === deck.serial;
  if (deck && (isSame ? deck.revision < old.revision : tab.serial && deck.serial !== tab.serial)) return;
  tab.serial = deck?.serial ?? tab.serial;
  if (isSame && !deck.checked) deck.troubled = { ...old.troubled, ...deck.troubled };
  state.deck = deck;
  state.isLoaded = true;
  if (deck && !deck.cards.some(([id]) => id === state.card)) {
    const place = isSame ? old.cards.findIndex(([id]) => id === state.card) : deck.cards.findIndex((card) => card[3]);
    state.card = deck.cards[Math.max(0, Math.min(place, deck.cards.length - 1))]?.[0] ?? 0;
  }
  tell(isSame && deck.revision === old.revision ? "checked" : "deck");
}

/**
 * @param {"open" | "new"} route
 * @param {object} body
 * @param {string} screen where to go, unless its list has questions
 */
export async function enter(route, body, screen) {
  /** @type {{deck: Deck}} */
  const { deck } = await ask(route, body);
  tab.serial = deck.serial;
  history.pushState(null, "", `#${deck.questions ? "questions" : screen}`);
  state.deck = null;
  takeDeck(deck);
}

/** @param {number} card */
export const labelOf = (card) => state.deck?.cards.find(([id]) => id === card)?.[1] ?? "";

/** @param {boolean} isOnline */
function setOnline(isOnline) {
  if (state.isOnline === isOnline) return;
  state.isOnline = isOnline;
  tell("online");
}

/** @type {News["decks"]} */
let heard = {};

/** Fetch the deck, if the news is of a later one than the page has. */
export const catchUp = inTurn(async () => {
  const deck = state.deck;
  const [revision, isChecked] = (deck && heard[deck.serial]) ?? [Infinity, false];
  if (deck && deck.revision >= revision && (deck.checked || !isChecked || deck.revision > revision)) return;
  if (!deck && state.isLoaded) return;
  takeDeck((await ask("deck")).deck);
});

/** @param {() => boolean} isSaving the answer to a change brings the deck with it */
export function listen(isSaving) {
  let silence = 0;
  const hear = () => {
    setOnline(true);
    clearTimeout(silence);
    silence = setTimeout(() => setOnline(false), SILENCE);
  };
  /** @param {News} news */
  const take = (news) => {
    hear();
    heard = news.decks;
    state.jobs = news.jobs;
    tell("jobs");
    if (!isSaving()) catchUp();
  };
  if (!mayStream()) {
    const askForNews = () => fetch(address("/news")).then(async (answer) => take(await answer.json()));
    setInterval(() => askForNews().catch(() => setOnline(false)), 1000);
    return;
  }
  const stream = new EventSource(address("/events"));
  stream.addEventListener("ping", hear);
  stream.addEventListener("error", () => setOnline(false));
  stream.addEventListener("message", (event) => take(JSON.parse(event.data)));
}
