// Starting a translation, or bringing one up to date.

import { ask } from "../core/api.js";
import { make } from "../core/jobs.js";
import { state, takeDeck } from "../core/state.js";
import { h } from "../kit/dom.js";
import { askWords, dialog } from "./dialogs.js";
import { problemList } from "./face.js";

const NEXT =
  "Open this file in a spreadsheet program, fill in its translation column, and save it as CSV UTF-8. " +
  "Then choose the Language here.";

/** @param {() => unknown} onwritten */
export function translate(onwritten) {
  /** @param {string} language */
  async function write(language) {
    const job = await make({ what: "translate", choices: { language } }, () => {});
    if (!job) return;
    if (!job.lines.length) throw new Error(`${job.problems[0].message} ${job.problems[0].fix}`);
    takeDeck((await ask("deck")).deck);
    onwritten();
    const [path, summary] = job.lines;
    const words = [h("p.path", {}, h("b", {}, path)), h("p", {}, NEXT), h("p", {}, summary)];
    dialog("The file to translate", ...words, problemList(job.problems));
  }
  askWords("Translate", "The language's tag, such as fr or de", "Write the file", write, state.deck?.languages[0]);
}
