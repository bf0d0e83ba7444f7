// A job's progress, and the links to its files.

import { downloadAddress, make } from "../core/jobs.js";
import { fill, h } from "../kit/dom.js";
import { notesView, problemList } from "./face.js";
import { remedyFrom } from "./remedies.js";
import { glyph } from "./widgets.js";

/** @import { Job, Progress, Switch } from "../core/types.js" */

export function progressView() {
  const bar = h("progress", { "aria-label": "Progress" });
  const words = h("span", {}, "Starting…");
  return {
    root: h("div", { class: "progress" }, bar, words),
    /** @param {Progress} progress */
    show([task, done, total]) {
      words.textContent = total
        ? `${task}: ${done.toLocaleString("en")} of ${total.toLocaleString("en")}`
        : "Starting…";
      if (total) Object.assign(bar, { max: total, value: done });
    },
  };
}

/**
 * @param {Job} job
 * @param {number} index
 * @param {string} label
 */
export const downloadLink = (job, index, label, kind = "primary") =>
  h(
    "a",
    { class: `button ${kind}`, href: downloadAddress(job, index), download: job.files[index].name },
    glyph("download"),
    label,
  );

/**
 * Makes the files, showing how far it is, and downloads them.
 * @param {HTMLElement} place
 * @param {object} order
 * @param {(wanted: Switch) => unknown} [print] sets a choice that a problem asks for
 */
export async function makeAndDownload(place, order, print) {
  const progress = progressView();
  fill(place, progress.root);
  const job = await make(order, progress.show).catch((error) => {
    fill(place);
    throw error;
  });
  if (!job || !progress.root.isConnected) return; // it was withdrawn meanwhile
  const links = job.files.map((file, index) => downloadLink(job, index, file.name, ""));
  const notes = job.files.map((file) => h("p", { class: "quiet" }, file.summary));
  const errors = job.problems.filter(({ severity }) => severity === "error");
  const listed = problemList(errors.length ? errors : job.problems, (problem) => remedyFrom(problem, print));
  if (links.length) fill(place, links, notes, notesView(job.problems.length + job.more, listed));
  else fill(place, h("p", {}, h("b", {}, errors.length ? "Mend this first." : "Nothing needs printing.")), listed);
  place.scrollIntoView({ block: "nearest" });
  links[0]?.click();
}
