// The referee's page: everything that the prompt can do, by tapping or by typing.

import { fighterOf, nameOf, now, openSheet, redraw, rule, send, sendOnce } from "../core/app.js";
import { randomWord } from "../core/memory.js";
import { h } from "../kit/dom.js";
import { button, field, listing, sheetHead } from "../parts/controls.js";
import { awaited, fighterList, ground, headline } from "../parts/fighters.js";
import { followUps, hand } from "../parts/hand.js";
import { lately } from "../parts/story.js";
import { openNewHero } from "../sheets/hero.js";
import { openStory } from "../sheets/mend.js";
import { askAgain, makeCamp, openNote, openParties, recapLink } from "../sheets/party.js";
import { openHand, openRuling } from "../sheets/ruling.js";
import { openPlayers } from "../sheets/seats.js";
import { openFoes, openSetup } from "../sheets/setup.js";

/** @import {Fighter} from "../core/types.js" */

// `tap` tells the server a line that was typed again from one that was sent twice.
const prompt = { line: "", tap: randomWord(), answer: "", revision: -1 };

/** @param {{message?: string, revision: number, asks?: string}} reply */
function keepAnswer({ message, revision, asks }) {
  Object.assign(prompt, { answer: message ?? "", revision });
  if (asks) askAgain(asks);
}

/** @param {Event} event */
async function submit(event) {
  event.preventDefault();
  const { line, tap } = prompt;
  const before = now.view.revision;
  const reply = line.trim() && (await send("/api/line", { line, tap }));
  if (!reply) return;
  Object.assign(prompt, { line: prompt.line === line ? "" : prompt.line, tap: randomWord(), answer: "" });
  if (reply.message && reply.revision === before && !/^(undo|fix)\b/i.test(line.trim())) {
    openSheet(() => [sheetHead(line), h("pre", { tabindex: 0 }, reply.message)]);
  } else keepAnswer(reply);
  redraw();
}

/** @param {string} ruling */
async function rewrite(ruling) {
  const reply = await rule(ruling);
  if (reply) keepAnswer(reply);
  redraw();
}

function promptBar() {
  const placeholder = `${now.view.between ? "give ana gold 20" : now.view.referee?.example}, or help`;
  const answer =
    prompt.answer && prompt.revision === now.view.revision && h("pre", { key: "answer", tabindex: 0 }, prompt.answer);
  const input = field("Type a line", prompt.line, (text) => (prompt.line = text), {
    placeholder,
    enterkeyhint: "send",
  });
  const play = h("button.button.primary", { type: "submit" }, "Play");
  return h("footer.prompt", {}, answer, h("form", { onsubmit: submit, key: "form" }, input, play));
}

/** @param {Fighter} me */
function controls(me) {
  const { movers, words, seated } = now.view;
  const [mayPlay, verb] = [movers.includes(me.key), words.verb];
  const phone = h("span.phone", seated.includes(me.key) ? { role: "img", "aria-label": "On a phone" } : {});
  return h(
    "span.controls",
    {},
    phone,
    mayPlay && button(verb, () => openHand(me.key), ".small", { "aria-label": `${verb} for ${me.name}`, key: "play" }),
    button("•••", () => openRuling(me.key), ".small", { "aria-label": `Rule on ${me.name}`, key: "rule" }),
  );
}

/** The one thing that the fight most needs of the referee now. */
function nextStep() {
  const { over, waiting, seated, words, fighters } = now.view;
  if (now.view.between) {
    const any = fighters.length > 0;
    return [
      any && button("Set up a fight", openSetup, ".primary"),
      button("A new hero", openNewHero, any ? "" : ".primary"),
      any && button("Short rest", () => rule("rest")),
      any && button("Long rest", () => rule("rest", { value: "long" })),
      any && button("A level for all", () => rule("level all")),
      recapLink(),
    ];
  }
  if (over && !fighters.length)
    return [button("Choose a party", openParties, ".primary"), button("Set up a fight", openSetup)];
  if (over)
    return [
      button("Back to the party", () => makeCamp(), ".primary"),
      button("Set up a fight", openSetup),
      recapLink(),
      h("p.quiet", {}, "Mend any slip before you change the party."),
    ];
  if (!waiting.length) return [button("Play on", () => rule("play on"), ".primary")];
  const late = words.late && waiting.every((key) => seated.includes(key));
  return [late && button(`${words.late} for ${listing(waiting.map(nameOf), 2)}`, () => sendOnce("/api/late", {}))];
}

function ownPicks() {
  const words = now.view.picks.map(({ key, says }) => `${nameOf(key)}: ${says}`);
  return words.length > 0 && h("p", {}, `Entered by you. ${words.join("; ")}`);
}

export function refereeScreen() {
  const { view } = now;
  const next = fighterOf(view.waiting.find((key) => !view.seated.includes(key)) ?? null);
  const later = view.referee?.coming ?? [];
  const coming = later.length > 0 && h("p.quiet", { key: "coming" }, `Still to come: ${later.join("; ")}.`);
  const steps = nextStep().filter(Boolean);
  return h(
    "div.referee",
    {},
    h(
      "header",
      {},
      h("h1", {}, headline(), h("small", {}, view.title)),
      h(
        "nav.chips",
        { "aria-label": "The referee’s tools" },
        button("Undo", () => rewrite("undo"), ".small", { disabled: !view.referee?.last_line }),
        button("Redo", () => rewrite("redo"), ".small"),
        button("Story", openStory, ".small"),
        button("Note", openNote, ".small"),
        button("Players", openPlayers, ".small"),
        button("Party", openParties, ".small"),
        button("Add a foe", openFoes, ".small", { disabled: view.between }),
        button("New fight", openSetup, ".small"),
        h(
          "a.button.small",
          { href: `/?token=${view.referee?.table_token}`, target: "_blank", rel: "noopener" },
          "Table screen",
        ),
      ),
    ),
    h(
      "main",
      {},
      h(
        "div.column",
        {},
        view.referee?.warnings.map((text) => h("p.refusal", { key: text }, text)),
        lately(3),
        h(
          "section.status",
          { key: "status", flags: { go: next !== undefined } },
          h("div", {}, h("h2", {}, next && !view.up ? `${view.words.verb} for ${next.name}` : awaited()), ownPicks()),
        ),
        steps.length > 0 && h("div.chips", { key: "steps" }, steps),
        view.fighters.filter((me) => !view.seated.includes(me.key)).flatMap(followUps),
        next && h("section", { key: "hand", "aria-label": `${next.name}’s hand` }, hand(next)),
      ),
      view.fighters.length > 0 &&
        h("section.panel", { "aria-label": "The fight" }, fighterList(controls), ground(), coming),
    ),
    promptBar(),
  );
}
