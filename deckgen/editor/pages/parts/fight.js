// Starting a fight, which has pages of its own.

import { ask } from "../core/api.js";
import { fill, h } from "../kit/dom.js";
import { dialog } from "./dialogs.js";
import { button, labelled, options } from "./widgets.js";

/** @param {number} serial of the deck whose rules to play by, or 0 */
export async function offerFight(serial) {
  /** @type {{rosters: string[], url: string}} */
  const { rosters, url } = await ask("fights");
  const named = rosters.map((name) => /** @type {[string, string]} */ ([name, name]));
  const who = h(
    "select",
    {},
    options([["", "Choose on the referee's page"], ["\n", "Go on with the last fight"], ...named], url ? "\n" : ""),
  );
  const phones = h("input", { type: "checkbox" });
  const said = h("div.made", { "aria-live": "polite" });
  /** @param {string} href */
  const link = (href) => h("a.button", { href, target: "_blank", rel: "noopener" }, "Open the referee's page");
  async function start() {
    fill(said, "Starting…");
    try {
      const body = { serial, name: who.value.trim(), resume: who.value === "\n", phones: phones.checked };
      const anchor = link((await ask("fight", body)).url);
      fill(said, anchor);
      anchor.click();
    } catch (reason) {
      fill(said, h("p.wrong", {}, reason instanceof Error ? reason.message : ""));
    }
  }
  if (url) fill(said, h("p", {}, "A fight is running. Starting another ends it, and it stays saved."), link(url));
  dialog(
    "Run a fight",
    labelled("Who fights", who),
    h(
      "label.option",
      {},
      phones,
      h(
        "span",
        {},
        h("b", {}, "Let phones on this Wi-Fi join"),
        h("small", {}, "To let them in later, come back here and go on with the fight. Traffic is not encrypted."),
      ),
    ),
    h("div.actions", {}, button("Start", start, { kind: "primary" })),
    said,
  );
}
