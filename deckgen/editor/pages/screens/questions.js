// A list's questions, one at a time. Each answer is shown as the cards that it would give.

import { ask, Refusal } from "../core/api.js";
import { act } from "../core/edits.js";
import { afterPause, inTurn } from "../core/tasks.js";
import { fill, h } from "../kit/dom.js";
import { stillFace } from "../parts/face.js";
import { button, once } from "../parts/widgets.js";

/** @import { Face } from "../core/types.js" */
/** @typedef {{kind: string, label: string, sample: string, map: string, ticked: boolean}} Tick */
/** @typedef {{question: string, left: number, choices: {label: string, map: string}[], ticks: Tick[]}} Question */

/** @type {Record<string, string>} */
const KINDS = { sheet: "Sheets", column: "Columns", extra: "Also", code: "Codes, and what they stand for" };

/**
 * @param {HTMLElement} place
 * @param {string[]} maps
 */
async function preview(place, maps) {
  try {
    /** @type {{gives: string, faces: Face[]}} */
    const { gives, faces } = await ask("answer", { maps });
    fill(
      place,
      faces.map((face) => stillFace(face, 200)),
    );
    return gives;
  } catch (reason) {
    if (!(reason instanceof Refusal)) throw reason;
    fill(place, h("p.wrong", {}, reason.message));
    return "";
  }
}

/** @param {Tick[]} ticks */
function ownAnswer(ticks) {
  const boxes = ticks.map(({ ticked }) => h("input", { type: "checkbox", checked: ticked }));
  const labels = ticks.map(({ kind, label }, place) =>
    h("input", {
      type: "text",
      dir: "auto",
      placeholder: kind === "code" ? "Stands for" : "Label",
      maxLength: 60,
      "aria-label": kind === "code" ? `${label} stands for` : `Label for ${label}`,
      oninput: () => (boxes[place].checked = true),
    }),
  );
  const maps = () =>
    ticks.flatMap(({ kind, label: code, map }, place) => {
      const label = labels[place].value.trim();
      if (kind === "code" && !boxes[place].checked) return [`legend=${code} as`];
      if (kind === "code") return label ? [`legend=${code} as ${label}`] : [];
      if (!boxes[place].checked) return [];
      return label ? [map, `${map.replace("show=", "labels=")}:${label}`] : [map];
    });
  const [cards, gives] = [h("div.sides"), h("b")];
  const show = inTurn(async () => (gives.textContent = await preview(cards, maps())));
  const lines = ticks.flatMap(({ kind, label, sample }, place) => [
    kind !== ticks[place - 1]?.kind && h("p.quiet", {}, KINDS[kind]),
    h(
      "div.tick",
      {},
      h("label", { dir: "auto" }, boxes[place], h("span", {}, label, " ", h("small", {}, sample))),
      ["column", "code"].includes(kind) && labels[place],
    ),
  ]);
  const use = button("Use what is ticked", () => act({ do: "answer", maps: maps() }), { kind: "primary" });
  show();
  return h(
    "section.own",
    { oninput: afterPause(150, show) },
    h("fieldset.ticks.many", {}, h("legend", {}, h("b", {}, "Or tick what belongs, and label it")), lines),
    h("div.answer", {}, cards, h("div.actions", {}, use, gives)),
  );
}

export function questionsScreen() {
  const page = h("div.page");
  let drawn = "";
  const refresh = inTurn(async () => {
    /** @type {Question | null} */
    const asked = await ask("question");
    if (!asked) return void (location.hash === "#questions" && location.replace("#cards/columns"));
    if (drawn === JSON.stringify(asked)) return;
    drawn = JSON.stringify(asked);
    const places = asked.choices.map(() => h("span.sides"));
    const answers = asked.choices.map(({ label, map }, place) =>
      h(
        "button.answer",
        { type: "button", onclick: once(() => act({ do: "answer", maps: [map] })) },
        places[place],
        h("b", { dir: "auto" }, label),
      ),
    );
    const about = `Choose the cards that look right.${asked.left > 1 ? ` ${asked.left - 1} more to come.` : ""} `;
    fill(
      page,
      h(
        "div",
        {},
        h("h2", { dir: "auto" }, asked.question),
        h("p.quiet", {}, about, h("a", { href: "#cards" }, "Decide later")),
      ),
      h("div.answers", {}, answers),
      asked.ticks.length > 0 && ownAnswer(asked.ticks),
    );
    for (const [place, { map }] of asked.choices.entries()) await preview(places[place], [map]);
  });
  return { root: h("div.screen.start.questions.scroll", {}, page), refresh };
}
