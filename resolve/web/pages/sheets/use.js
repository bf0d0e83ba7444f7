// Spending Ki by itself.

import { closeSheet, fighterOf, now, openSheet, send } from "../core/app.js";
import { h } from "../kit/dom.js";
import { colors, wholeCard } from "../parts/cards.js";
import { button, closeButton } from "../parts/controls.js";

/**
 * @param {string} key
 * @param {string} code
 */
export function openUse(key, code) {
  const before = fighterOf(key)?.ki;
  async function spend() {
    if (await send("/api/ki", { fighter: key, use: code })) closeSheet();
  }
  openSheet(() => {
    const [face, use] = [now.faces.ki[code], now.view.hands[key]?.ki.find((each) => each.code === code)];
    if (!use || fighterOf(key)?.ki !== before) return null; // it was spent, though the answer may have been lost
    const pay = button(`Spend ${face.cost} of ${before} Ki`, spend, ".primary.wide", { vars: colors(face) });
    return [
      wholeCard(face, closeButton()),
      use.refusal ? h("p.refusal", {}, `${use.refusal}.`) : h("div.confirm", {}, pay),
    ];
  });
}
