// Sends changes to the server, one at a time. What was typed is kept here until it is in the file or is given up.

import { ask, Refusal } from "./api.js";
import { catchUp, on, state, takeDeck, tell } from "./state.js";

/** @import { Subject } from "./types.js" */

/**
 * `was` is the value that it replaces. It is `refused` if it is no value for its field, and `waiting` if the file
 * cannot take it just now.
 * @typedef {{subject: Subject, key: string, label: string, value: string | null, was: string, serial?: number,
 *   onsaved: (value: string) => void}} Typed
 * @typedef {Typed & {stage: "saving" | "refused" | "waiting" | "clash", reason: string, theirs: string}} Edit
 */

const CAN_WAIT = ["offline", "broken", "disk", "gone", "overtaken", "fault"];

/** @type {Map<string, Edit>} */
export const unsaved = new Map();
/** `saved` counts the changes that the server has answered. */
export const traffic = { busy: 0, saved: 0 };
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * @param {Subject} subject
 * @param {string} key
 */
export const editKey = (subject, key) => JSON.stringify([subject, key]);

/**
 * @template T
 * @param {() => Promise<T>} request
 */
function enqueue(request) {
  traffic.busy += 1;
  tell("edits");
  const done = queue.then(request).finally(() => {
    traffic.busy -= 1;
    tell("edits");
    if (!traffic.busy && state.isOnline) catchUp();
  });
  queue = done.catch(() => {});
  return done;
}

/**
 * A change other than typing. Throws a `Refusal`.
 * @param {"change" | "undo" | "redo"} route
 * @param {object} [change]
 * @returns {Promise<{card?: number}>}
 */
export function act(route, change) {
  const serial = state.deck?.serial;
  return enqueue(async () => {
    const answer = await ask(route, { serial, change });
    traffic.saved += 1;
    if (answer.card) state.card = answer.card;
    takeDeck(answer.deck);
    return answer;
  });
}

/** @param {Typed} typed */
export function type(typed) {
  const edit = unsaved.get(editKey(typed.subject, typed.key));
  if (edit) {
    Object.assign(edit, { value: typed.value, onsaved: typed.onsaved });
    if (edit.stage !== "saving" && edit.stage !== "clash") retry(edit);
    return;
  }
  /** @type {Edit} */
  const fresh = { ...typed, serial: state.deck?.serial, stage: "saving", reason: "", theirs: "" };
  unsaved.set(editKey(typed.subject, typed.key), fresh);
  retry(fresh);
}

/** @param {Edit} edit */
export function retry(edit) {
  edit.stage = "saving";
  enqueue(() => save(edit));
}

/** @param {Edit} edit */
export function giveUp(edit) {
  unsaved.delete(editKey(edit.subject, edit.key));
  tell("edits");
}

/** @param {Edit} edit */
async function save(edit) {
  const { subject, key, value, was, serial } = edit;
  try {
    const answer = await ask("change", { serial, change: { do: "set", subject, key, value, was } });
    traffic.saved += 1;
    edit.was = answer.value;
    if (edit.value === value) unsaved.delete(editKey(subject, key));
    else retry(edit);
    edit.onsaved(answer.value);
    takeDeck(answer.deck);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    Object.assign(edit, { reason: error.message, theirs: error.theirs });
    if (error.kind === "clash") edit.stage = "clash";
    else if (CAN_WAIT.includes(error.kind)) edit.stage = "waiting";
    else if (edit.value === value) edit.stage = "refused";
    else retry(edit);
  }
}

function retryThoseWaiting() {
  if (!state.isOnline || state.deck?.broken.length) return;
  for (const edit of unsaved.values()) if (edit.stage === "waiting") retry(edit);
}

on("deck", retryThoseWaiting);
on("online", retryThoseWaiting);
addEventListener("beforeunload", (event) => {
  if (unsaved.size || traffic.busy) event.preventDefault();
});
