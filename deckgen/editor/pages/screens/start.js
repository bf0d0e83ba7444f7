// The start page: drop in files, open a deck, begin a new one, print a built-in kit, or run a fight.

import { ask, PICTURES, send } from "../core/api.js";
import { enter } from "../core/state.js";
import { inTurn } from "../core/tasks.js";
import { fill, h } from "../kit/dom.js";
import { askWords, toast } from "../parts/dialogs.js";
import { stillFace } from "../parts/face.js";
import { offerFight } from "../parts/fight.js";
import { lookTitle } from "../parts/looks.js";
import { progressView } from "../parts/making.js";
import { button, counted, fileButton, glyph, takeFiles } from "../parts/widgets.js";

/** @import { Face } from "../core/types.js" */
/** @typedef {{name: string, title: string, count: number, faces: Face[]}} Sample */

const LISTS = ".csv,.tsv,.txt,.xlsx,.xlsm,.xls,.ods,.json,.jsonl,.yaml,.yml";

/**
 * @param {Sample} sample
 * @param {string} title
 * @param {string} words
 * @param {() => unknown} onclick
 */
const offer = (sample, title, words, onclick) =>
  h(
    "button",
    { type: "button", class: "offer", onclick },
    h("span", { class: "fan" }, ...sample.faces.map((face) => stillFace(face, 104)).reverse()),
    h("b", {}, title),
    h("small", {}, words),
  );

/** @type {(title: string, words: string, content: HTMLElement) => HTMLElement} */
const section = (title, words, content) =>
  h("section", {}, h("h2", {}, title), h("p", { class: "quiet" }, words), content);

/** @param {string} name of a look or a game, or nothing */
const begin = (name) =>
  askWords(
    "Name your game",
    "It gets a folder of this name",
    "Make the deck",
    (words) => enter("new", { name, words }, "cards"),
    "My deck",
  );

export function startScreen() {
  const status = h("div", { "aria-live": "polite" });
  const waiting = h(
    "div",
    { class: "offers" },
    ...Array.from({ length: 5 }, () => h("span", { class: "offer waiting" })),
  );
  const lists = h("div", {}, section("Loading…", "", waiting));

  /** @param {File[]} files */
  async function take(files) {
    const isPicture = (/** @type {File} */ file) =>
      PICTURES.split(",").some((end) => file.name.toLowerCase().endsWith(end));
    const [list, ...spare] = files.filter((file) => !isPicture(file));
    const wanted = [...(list ? [list] : []), ...files.filter(isPicture)];
    const words = list ? list.name.replace(/\.[^.]*$/, "") : "pictures";
    const progress = progressView();
    const refused = spare.map((file) => `${file.name} was left out: a deck starts from one list.`);
    let [folder, source] = ["", ""];
    fill(status, progress.root);
    for (const [index, file] of wanted.entries()) {
      progress.show(["Reading", index, wanted.length]);
      try {
        const kept = await send("drop", file, { folder, words });
        folder = kept.folder;
        source ||= list ? kept.path : kept.folder;
      } catch (error) {
        refused.unshift(error instanceof Error ? error.message : "");
        if (file === list) break;
      }
    }
    fill(status, !source && h("p", { class: "wrong" }, refused[0]));
    if (!source) return;
    await enter("open", { name: source }, list ? "cards/columns" : "cards");
    toast(
      refused.length ? refused.slice(0, 3).join(" ") : `Copied into the folder "${folder}". Changes are saved there.`,
    );
  }

  const zone = h(
    "div",
    { class: "drop" },
    h("p", {}, h("b", {}, "Drop a spreadsheet or pictures here")),
    h("p", { class: "quiet" }, "Excel, LibreOffice or CSV, with a row for each card. Or a picture for each card."),
    fileButton("Choose files", { accept: `${LISTS},${PICTURES}`, multiple: true }, take),
    status,
  );
  const pitch = h(
    "div",
    {},
    h("h2", {}, "From a list to a deck in your hand"),
    h(
      "p",
      {},
      "See every card as it will print, change it, and download sheets that are ready to cut. Your files stay on this computer, in formats that you can open anywhere.",
    ),
    h(
      "div.actions",
      {},
      button("Start from nothing", () => begin(""), { glyph: "add" }),
      button("Run a fight", () => offerFight(0), { glyph: "rules" }),
    ),
  );
  const root = h(
    "div",
    { class: "screen start scroll" },
    h("div", { class: "page" }, h("div", { class: "hero" }, pitch, zone), lists),
  );
  takeFiles(root, take);

  const refresh = inTurn(async () => {
    /** @type {{folder: string, kits: Sample[], looks: Sample[], games: Sample[], decks: {path: string, changed: number}[]}} */
    const { folder, kits, looks, games, decks } = await ask("start");
    const rows = decks.map(({ path, changed }) => {
      const day = new Date(changed * 1000).toLocaleDateString(undefined, { dateStyle: "medium" });
      const onclick = () => enter("open", { name: path }, "cards");
      const [file, ...folders] = path.split("/").reverse();
      const about = [folders.reverse().join("/"), day].filter(Boolean).join(" · ");
      const words = h("span", {}, h("b", {}, file), h("small", {}, about));
      return h("button", { type: "button", title: path, onclick }, glyph("file"), words);
    });
    const lookOffers = looks.map((look) => offer(look, lookTitle(look.name), "A new deck", () => begin(look.name)));
    const gameOffers = games.map((game) => {
      const words = game.name === "game" ? "One attack and one foe" : `A copy of the ${game.name} game`;
      return offer(game, game.title, words, () => begin(game.name));
    });
    const kitOffers = kits.map((kit) =>
      offer(kit, kit.title, counted(kit.count, "card"), () => enter("open", { name: kit.name }, "print")),
    );
    fill(
      lists,
      section(
        "Open a deck",
        `${decks.length ? "In" : "There is none yet in"} ${folder}`,
        h("div", { class: "decks" }, ...rows),
      ),
      section(
        "Start from a look",
        "Each comes with a few cards to change.",
        h("div", { class: "offers" }, ...lookOffers),
      ),
      section(
        "Start from a game with rules",
        "Its cards, its rules page and its fights all follow what you change.",
        h("div", { class: "offers" }, ...gameOffers),
      ),
      section(
        "Print a built-in kit",
        "Ready to play, or to make your own with house rules.",
        h("div", { class: "offers" }, ...kitOffers),
      ),
    );
  });

  return { root, refresh };
}
