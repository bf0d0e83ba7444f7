// What has changed since an earlier version, with its patch notes, and the naming of this one.

import { address, ask } from "../core/api.js";
import { make } from "../core/jobs.js";
import { state } from "../core/state.js";
import { inTurn } from "../core/tasks.js";
import { fill, h } from "../kit/dom.js";
import { askWords } from "./dialogs.js";
import { problemList } from "./face.js";
import { downloadLink, makeAndDownload, progressView } from "./making.js";
import { choicesOf } from "./print_choices.js";
import { button, labelled, options } from "./widgets.js";

/** @import { Deck } from "../core/types.js" */

/** A version is of every card, as it is written. */
const WHOLE = { skip: [], only: [], copies: null, roster: null, language: null, draft: false };

/** @param {Deck} deck */
export function versionsView(deck) {
  const since = h("select", { onchange: () => refresh() });
  const [told, made, pages] = [h("div", { "aria-live": "polite" }), h("div.made"), h("div.leaves")];
  let compared = "";
  /** @param {object} more */
  const print = (more) => makeAndDownload(made, { what: "cards", choices: { ...choicesOf(deck), ...WHOLE, ...more } });
  const name = () =>
    askWords("Print and name this version", "Such as Playtest 2", "Print it", async (version) => {
      print({ version }).then(() => ((compared = ""), refresh()));
    });

  const refresh = inTurn(async () => {
    if (compared === String([state.deck?.revision, since.value])) return;
    if (compared) fill(made); // those files are withdrawn
    compared = String([state.deck?.revision, since.value]);
    /** @type {string[]} */
    const versions = await ask("versions");
    const named = versions.map((title) => /** @type {[string, string]} */ ([title, title]));
    fill(since, options([["", "What was last printed"], ...named], since.value));
    const progress = progressView();
    fill(told, progress.root);
    fill(pages);
    const job = await make({ what: "changes", since: since.value || null, choices: choicesOf(deck) }, progress.show);
    if (!job) return;
    const reprint = () => print({ changed_since: job.since });
    fill(
      told,
      job.lines.map((line) => h("p", { dir: "auto" }, line)),
      problemList(job.problems.filter(({ severity }) => severity === "error")),
      job.files.length > 0 &&
        h("div.actions", {}, button("Print only what changed", reprint), downloadLink(job, 0, "Patch notes", "")),
    );
    const picture = (/** @type {number} */ page) => address("/api/page", { job: job.number, page, pixels: 1000 });
    fill(
      pages,
      job.files[0]?.pages.map((_, page) => h("img", { alt: `Page ${page + 1}`, loading: "lazy", src: picture(page) })),
    );
  });

  const side = h(
    "div.scroll",
    {},
    h("div.choices", {}, labelled("Since", since), button("Print and name this version…", name)),
    made,
    told,
  );
  return {
    root: h(
      "div.holdings",
      {},
      side,
      h("div.scroll", { tabindex: 0, role: "region", "aria-label": "Patch notes" }, pages),
    ),
    refresh,
  };
}
