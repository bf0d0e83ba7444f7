// Sends changes to the server, one at a time. What was typed is kept here until it is in the file or is given up.

import { ask, Refusal } from "./api.js";
import { catchUp, on, state, takeDeck, tell } from "./state.js";

/** @import { Subject, Switch } from "./types.js" */

/**
 * `was` is the value that it replaces. It is `refused` if it is no value for its field, and `waiting` if the file
 * cannot take it just now.
 * @typedef {{subject: Subject, key: string, label: string, value: string | null, was: string, serial?: number,
 *   onsaved: (value: string) => void}} Typed
 * @typedef {Typed & {stage: "saving" | "refused" | "waiting" | "clash", reason: string, theirs: string,
 *   switch?: Switch}} Edit
 */

const CAN_WAIT = ["offline", "broken", "disk", "overtaken"];
const TRY_EVERY = 2000; // a file that another program held may be free again, with no news of it

/** @type {Map<string, Edit>} */
export const unsaved = new Map();
/** `saved` counts the changes that the server has answered, and `pausing` holds the fields that are about to send. */
export const traffic = { busy: 0, saved: 0, pausing: new Set() };
/** `refusal` is that of the last change that was not typed. `change` is the last that was saved, as the `step`. */
export const latest = {
  /** @type {Refusal | null} */
  refusal: null,
  step: 0,
  /** @type {{do?: string, what?: string, subject?: Subject, key?: string, side?: string}} */
  change: {},
};
/** `wanted` names the card that is on show, if any is, so that the answer to typing brings its picture. */
export const onShow = { wanted: () => ({}) };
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

/** All that has been sent so far is answered. */
export const settled = () => queue;

/**
 * A change other than typing. Throws a `Refusal`.
 * @param {"change" | "undo" | "redo"} route
 * @param {{change?: object, step?: number}} [body]
 * @returns {Promise<{card?: number, step: number}>}
 */
export function attempt(route, body = {}) {
  const serial = state.deck?.serial;
  return enqueue(async () => {
    const answer = await ask(route, { serial, ...body });
    saved(answer.step, body.change ?? {});
    if (answer.card) state.card = answer.card;
    takeDeck(answer.deck);
    return answer;
  });
}

/**
 * As `attempt`, but a refusal is shown on the page, and gives null.
 * @param {Parameters<typeof attempt>} request
 */
const shown = (...request) =>
  attempt(...request).catch((error) => {
    if (!(error instanceof Refusal)) throw error;
    latest.refusal = error;
    tell("edits");
    return null;
  });

/** @param {object} change */
export const act = (change) => shown("change", { change });
/** @param {number} [step] by default the last */
export const undo = (step) => shown("undo", { step });
export const redo = () => shown("redo");

/**
 * @param {number | undefined} step
 * @param {typeof latest.change} change
 */
function saved(step, change) {
  traffic.saved += 1;
  Object.assign(latest, { refusal: null, step: step ?? 0, change });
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
    const change = { do: "set", subject, key, value, was };
    const answer = await ask("change", { serial, change, ...onShow.wanted() });
    saved(answer.step, change);
    edit.was = answer.value;
    if (edit.value === value) unsaved.delete(editKey(subject, key));
    else retry(edit);
    edit.onsaved(answer.value);
    takeDeck(answer.deck);
    retryThoseBeside(edit);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    Object.assign(edit, { reason: error.message, theirs: error.theirs, switch: error.switch });
    if (error.kind === "clash") edit.stage = "clash";
    else if (CAN_WAIT.includes(error.kind)) edit.stage = "waiting";
    else if (edit.value === value) edit.stage = "refused";
    else retry(edit);
  }
}

/**
 * A value may have been refused only for what another field of its form held.
 * @param {Edit} edit
 */
function retryThoseBeside({ subject, serial }) {
  for (const other of unsaved.values()) {
    const isBeside = other.serial === serial && editKey(other.subject, "") === editKey(subject, "");
    if (isBeside && other.stage === "refused") retry(other);
  }
}

/** @param {Edit} edit */
const isKept = (edit) => unsaved.get(editKey(edit.subject, edit.key)) === edit;

function retryThoseWaiting() {
  if (!state.isOnline || state.deck?.broken.length || traffic.busy) return;
  for (const edit of unsaved.values()) {
    if (edit.stage === "waiting") enqueue(async () => edit.stage === "waiting" && isKept(edit) && save(edit));
  }
}

let shownSerial = 0;
on("deck", () => {
  if (shownSerial !== state.deck?.serial) latest.refusal = null; // it was another deck's
  shownSerial = state.deck?.serial ?? 0;
});
on("deck", retryThoseWaiting);
on("online", retryThoseWaiting);
setInterval(retryThoseWaiting, TRY_EVERY);
addEventListener("beforeunload", (event) => {
  if (unsaved.size || traffic.busy || traffic.pausing.size) event.preventDefault();
});
