// The whole story, line by line, and mending any line of it.

import { closeSheet, fetchJson, now, openSheet, say, send, sendOnce } from "../core/app.js";
import { randomWord } from "../core/memory.js";
import { h } from "../kit/dom.js";
import { button, field, sheetHead } from "../parts/controls.js";

/** @typedef {{number: number, line: string, told: string[]}} Line */

/** @returns {Promise<Line[]>} */
async function fetchLines() {
  const { status, json } = await fetchJson("/api/lines");
  if (status !== 200) say(json.error);
  return json.lines ?? [];
}

/** @param {Line} old */
function mend(old) {
  const draft = { line: old.line };
  /** @param {Event} event */
  async function submit(event) {
    event.preventDefault();
    const reply = await send("/api/line", { line: `fix #${old.number} ${draft.line}`, tap: randomWord() });
    if (!reply) return;
    const done = button("Done", closeSheet, ".primary.wide");
    openSheet(() => [sheetHead(`Line ${old.number} is mended`), h("pre", { tabindex: 0 }, reply.message), done]);
  }
  const disabled = () => draft.line.trim() === old.line || !draft.line.trim();
  openSheet(() => [
    sheetHead(`Line ${old.number}`),
    h(
      "ul.told",
      {},
      old.told.map((text) => h("li", {}, text)),
    ),
    h(
      "form.pair",
      { onsubmit: submit, key: "form" },
      field("As it should have been", draft.line, (text) => (draft.line = text)),
      h("button.button.primary", { type: "submit", disabled: disabled() }, "Mend"),
    ),
    h("p.quiet", {}, "The later lines are played again, with the same dice. If one cannot be, nothing changes."),
  ]);
}

/** @param {number} number */
export async function openLine(number) {
  const line = (await fetchLines()).find((each) => each.number === number);
  if (line) mend(line);
}

export async function openStory() {
  const [lines, revision] = [await fetchLines(), now.view.revision];
  const rows = lines.reverse().map((each) => {
    const words = [
      h("b", {}, `${each.number}. ${each.told[0] ?? each.line}`),
      h("small", {}, each.told.slice(1).join(" · ")),
    ];
    return h("li", { key: each.number }, h("button.entry", { type: "button", onclick: () => mend(each) }, words));
  });
  const help = h(
    "p.quiet",
    {},
    rows.length ? "Tap a line to mend it. The latest is first." : "Nothing has happened yet.",
  );
  const back = now.view.between && button("Back to the last fight", () => sendOnce("/api/reopen", {}), ".wide");
  const sheet = [sheetHead("The story"), help, h("ul.foes", {}, rows), back];
  openSheet(() => (now.view.revision === revision ? sheet : null));
}
