// Adding, renaming and removing what has a name: a field, a group, a stat, a pool, a condition or a foe.

import { attempt } from "../core/edits.js";
import { state } from "../core/state.js";
import { actWithUndo, askWords } from "./dialogs.js";

/** @type {Record<string, string>} */
const EXAMPLES = { field: "Range", stat: "Luck", pool: "Mana", condition: "Dazed", foe: "Bandit", keyword: "Burn" };

/**
 * @param {string} what
 * @param {(name: string) => unknown} [onadded]
 */
export const addPart = (what, onadded) =>
  askWords(`Add a ${what}`, `Its name, such as ${EXAMPLES[what]}`, "Add", async (to) => {
    await attempt("change", { change: { do: "add part", what, to, card: state.card } });
    setTimeout(() => onadded?.(to.trim())); // once the dialog has given the keyboard back
  });

/**
 * @param {string} what
 * @param {string} name
 * @param {(name: string) => unknown} [onrenamed]
 */
export const renamePart = (what, name, onrenamed) =>
  askWords(
    `Rename the ${what}`,
    "Its new name, wherever it is used",
    "Rename",
    async (to) => {
      await attempt("change", { change: { do: "rename part", what, name, to } });
      onrenamed?.(to.trim());
    },
    name,
  );

/**
 * @param {string} what
 * @param {string} name
 */
export const removePart = (what, name, more = what === "field" ? ", from every card" : "") =>
  actWithUndo({ do: "remove part", what, name }, `Removed the ${what} ${name}${more}.`);

/** @param {string} name in the form in which names match */
export const plainName = (name) => name.toLowerCase().replace(/[\s_-]+/g, " ");
