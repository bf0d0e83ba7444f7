// The Print screen. The sheets that it shows are the pages of the very PDF that it downloads.

import { address, ask } from "../core/api.js";
import { make } from "../core/jobs.js";
import { state } from "../core/state.js";
import { afterPause } from "../core/tasks.js";
import { fill, h } from "../kit/dom.js";
import { calibrate } from "../parts/calibration.js";
import { notesView, problemList } from "../parts/face.js";
import { downloadLink, makeAndDownload, progressView } from "../parts/making.js";
import { choicesOf, choicesView } from "../parts/print_choices.js";
import { remedyFrom, switchButton } from "../parts/remedies.js";
import { chooseCards } from "../parts/reprint.js";
import { translate } from "../parts/translating.js";
import { button, counted, options } from "../parts/widgets.js";

/** @import { Deck, Job, Switch } from "../core/types.js" */

const PAGES_AT_ONCE = 12;
const EXPORTS = {
  pack: "Print-and-play pack, to share",
  box: "A tuck box",
  "box sleeved": "A tuck box for sleeved cards",
  png: "A PNG of each card",
  cut: "Files for a cutting machine",
  tts: "Tabletop Simulator",
  vtt: "VirtualTabletop, to play online",
  web: "A web site",
  mpc: "MakePlayingCards",
  gamecrafter: "The Game Crafter",
  drivethru: "DriveThruCards",
};

/** @param {Deck} first */
export function printScreen(first) {
  const choices = choicesOf(first);
  let [wanted, asked, isLandscape] = [0, "", false];
  const top = h("div", { class: "bar outcome" });
  const sheets = h("div", { class: "sheets scroll", tabindex: 0, role: "region", "aria-label": "Sheets" });
  const form = h("div");
  const few = h("div.control");
  /** @type {[string, string][]} */
  let rosters = [];
  const made = h("div", { class: "made", "aria-live": "polite" });
  const kinds = h("select", { "aria-label": "Other formats" }, ...options(Object.entries(EXPORTS), "pack"));
  const exportIt = () => {
    const [what, sleeved] = kinds.value.split(" ");
    return makeAndDownload(made, { what, sleeved: Boolean(sleeved), choices }, set);
  };
  const panel = h(
    "aside",
    { class: "panel", "aria-label": "Print settings" },
    h("div", { class: "panel-head" }, h("h2", {}, "Print at home")),
    h(
      "div",
      { class: "scroll" },
      form,
      h(
        "div",
        { class: "block" },
        few,
        button("Line up the backs…", () => calibrate(choices, isLandscape, rebuild)),
        button("Translate…", () => translate(refresh)),
      ),
      h(
        "div",
        { class: "block" },
        h("h3", {}, "Other formats"),
        h("div", { class: "control" }, kinds, button("Make", exportIt)),
        made,
      ),
    ),
  );
  const root = h("div", { class: "screen print" }, panel, h("div", { class: "table" }, top, sheets));

  /**
   * @param {Job} job
   * @param {number} file
   */
  function pagesOf(job, file) {
    const { pages, name, summary } = job.files[file];
    const grid = h("div", { class: "pages" });
    const isPaired = choices.layout === "duplex" && !name.endsWith("-sheets.pdf");
    const more = button("Show more pages", showMore);
    function showMore() {
      const from = grid.childElementCount;
      pages.slice(from, from + PAGES_AT_ONCE).forEach(([width, height], offset) => {
        const page = from + offset;
        const words = isPaired
          ? `Sheet ${Math.floor(page / 2) + 1}, ${page % 2 ? "back" : "front"}`
          : `Page ${page + 1}`;
        const src = address("/api/page", { job: job.number, file, page, pixels: 720 });
        const image = h("img", { alt: "", loading: "lazy", width: Math.round(width), height: Math.round(height), src });
        grid.append(h("figure", {}, image, h("figcaption", {}, words)));
      });
      more.hidden = grid.childElementCount === pages.length;
    }
    showMore();
    return h("div", {}, file > 0 && h("p", { class: "part" }, h("b", {}, name), ` · ${summary}`), grid, more);
  }

  /** @param {Switch} wanted */
  function set({ key, value }) {
    if (key === "calibrate") return calibrate(choices, value === "landscape", rebuild);
    Object.assign(choices, { [key]: value });
    fill(form, choicesView(state.deck ?? first, choices, rosters, rebuild));
    rebuild();
  }

  function drawFew() {
    /** @type {(only: string[], copies: number | null) => void} */
    const take = (only, copies) => {
      Object.assign(choices, { only, copies: only.length ? copies : null });
      rebuild();
    };
    const words = choices.only.length ? `Only ${counted(choices.only.length, "chosen card")}…` : "Reprint a few cards…";
    fill(
      few,
      button(words, () => chooseCards(choices, take)),
      choices.only.length > 0 && button("Print them all", () => take([], null)),
    );
  }

  /** @param {Job} job */
  function show(job) {
    const problems = problemList(job.problems, (problem) => remedyFrom(problem, set));
    if (!job.files.length) {
      const draft = () => {
        choices.draft = true;
        rebuild();
      };
      const canDraft = !choices.draft && job.problems.some((problem) => problem.card && problem.severity === "error");
      const words = h(
        "p",
        {},
        h("b", {}, "This cannot be printed yet. "),
        "Mend what is listed here, so that no card stock is wasted.",
      );
      fill(top, words, canDraft && button("Print a draft, with the faults marked", draft));
      fill(sheets, problems);
      return;
    }
    const [width, height] = job.files[0].pages[0];
    isLandscape = width > height;
    const links = job.files.map((file, index) =>
      index ? downloadLink(job, index, "Sheets", "") : downloadLink(job, index, "Download PDF"),
    );
    fill(top, h("p", {}, job.files[0].summary), switchButton(job.files[0].switch, { print: set }), ...links.reverse());
    const notes = notesView(job.problems.length + job.more, problems);
    fill(sheets, notes, ...job.files.map((_, index) => pagesOf(job, index)));
  }

  async function build() {
    const [own, progress] = [wanted, progressView()];
    fill(top, progress.root);
    const job = await make({ what: "cards", choices }, progress.show);
    if (!job || own !== wanted) return;
    sheets.classList.remove("stale");
    show(job);
  }
  const buildSoon = afterPause(200, () => root.isConnected && build());

  /** The old files are withdrawn at once, so that they cannot be taken for new ones. */
  function rebuild() {
    wanted += 1;
    fill(made);
    drawFew();
    sheets.classList.add("stale");
    fill(top, progressView().root);
    buildSoon();
  }

  async function refresh() {
    wanted += 1;
    fill(made);
    fill(top, progressView().root);
    rosters = await ask("rosters");
    const deck = state.deck ?? first;
    const groups = new Set(deck.cards.map(([, , group]) => group));
    const shape = JSON.stringify([deck.players, deck.languages, [...groups], rosters]);
    choices.skip = choices.skip.filter((group) => groups.has(group));
    choices.only = choices.only.filter((name) => deck.cards.some(([, label]) => label === name));
    if (!choices.only.length) choices.copies = null;
    choices.roster = rosters.find(([path]) => path === choices.roster)?.[0] ?? null;
    choices.draft = false;
    if (shape !== asked) fill(form, choicesView(deck, choices, rosters, rebuild));
    asked = shape;
    rebuild();
  }

  return { root, refresh };
}
