// Giving the referee's page to another device, and taking it back.

import { FILES, now, openSheet, redraw, send } from "../core/app.js";
import { randomWord } from "../core/memory.js";
import { h } from "../kit/dom.js";
import { button, sheetHead } from "../parts/controls.js";

const CAUTION = "The first device to scan the code gets every power over the fight. Keep it from the players.";
const TAKEN = "Another device has the referee’s page, until you take it back or stop the server.";

export function openHandover() {
  /** The code is shown only to whoever has just asked for it. */
  let offered = { url: "", src: "" };

  async function offer() {
    const answer = await send("/api/handover", { open: true });
    if (answer) offered = { url: answer.url, src: `${FILES}/handover?${randomWord()}` };
    redraw();
  }

  openSheet(() => {
    const stage = now.view.referee?.handover;
    if (!stage) return null;
    const code = stage === "offered" && offered.url;
    return [
      sheetHead("Referee from another device"),
      h("p", { role: "status" }, stage === "taken" ? TAKEN : CAUTION),
      code && h("figure.invitation", { key: code }, h("img", { src: offered.src, alt: "The referee’s QR code" })),
      code && h("p.address", {}, code),
      h(
        "div.chips",
        { key: "steps" },
        !code && button(stage === "none" ? "Show the code" : "Show a new code", offer, ".primary", { key: "offer" }),
        stage !== "none" && button("Take it back", () => send("/api/handover", { open: false }), "", { key: "back" }),
      ),
    ];
  });
}
