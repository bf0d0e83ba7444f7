// The referee changes a fighter's sheet, or makes a new hero.

import { closeSheet, fighterOf, now, openSheet, redraw, rule, send } from "../core/app.js";
import { h } from "../kit/dom.js";
import { itemWords } from "../parts/character.js";
import { button, chip, field, group, oneOf, onEnter, sheetHead } from "../parts/controls.js";
import { healthTitle } from "../parts/fighters.js";

/** @import {Sheet} from "../core/types.js" */

/** @typedef {{drafts: Record<string, string>, save: () => unknown}} Typing */

/**
 * What is typed is kept until it has been saved. One that is worked out by the rules shows its result.
 * @param {Typing} typing
 * @param {{key: string, label: string, written: string, shown?: string}} stat
 */
function box({ drafts, save }, { key, label, written, shown }) {
  const isWorkedOut = /[a-z_]{3}.*[-+*/]|[-+*/].*[a-z_]{3}/.test(written) && key !== "name";
  const typed = drafts[key] ?? (isWorkedOut ? "" : written);
  /** @param {string} text */
  function change(text) {
    drafts[key] = text;
    if (text.trim() === written) delete drafts[key];
  }
  return h(
    "form.pair",
    { key, onsubmit: (/** @type {Event} */ event) => (event.preventDefault(), save()) },
    field(label, typed, change, { placeholder: isWorkedOut ? `${shown}, by the rules` : "" }),
    drafts[key]?.trim() && h("button.button.primary", { type: "submit", "aria-label": `Save ${label}` }, "Save"),
  );
}

/**
 * Saves all that has been typed, one after another, and a new name last.
 * @param {() => string} fighter
 * @returns {Typing}
 */
function typingFor(fighter) {
  /** @type {Record<string, string>} */
  const drafts = {};
  let isSaving = false;
  async function save() {
    if (isSaving) return;
    isSaving = true;
    let revision = now.view.revision;
    for (;;) {
      const typed = Object.keys(drafts).filter((key) => drafts[key].trim());
      const key = typed.find((each) => each !== "name") ?? typed.at(0);
      if (!key) break;
      const [value, ruling] = [drafts[key], key === "name" ? "rename" : "set"];
      const reply = await send("/api/ruling", { revision, ruling, fighter: fighter(), detail: key, value });
      if (!reply) break;
      revision = reply.revision;
      if (drafts[key] === value) delete drafts[key];
    }
    isSaving = false;
    redraw();
  }
  return { drafts, save };
}

/**
 * @param {string} fighter
 * @param {Sheet} sheet
 * @param {{item: string, count: string}} draft
 */
function itemRows(fighter, sheet, draft) {
  const offered = (now.view.referee?.items ?? []).filter((code) => !sheet.items.some((item) => item.key === code));
  const all = [...sheet.items, ...offered.map((key) => ({ key, label: now.faces.cards[key].name, count: 0 }))];
  const chips = all.map((item) =>
    chip(
      item.count ? itemWords(item) : h("small", {}, item.label),
      draft.item === item.label,
      () => (draft.item = item.label),
    ),
  );
  /** @param {string} label */
  function move(label) {
    const parts = { fighter, value: draft.item, detail: draft.count };
    const act = async () => {
      if (await rule(label.toLowerCase().replace("to each hero", "all"), parts))
        Object.assign(draft, { item: "", count: "" });
      redraw();
    };
    return button(label, act, "", { disabled: !draft.item.trim() });
  }
  return group(
    "Items and money",
    chips,
    h(
      "div.pair",
      {},
      field("Item", draft.item, (text) => (draft.item = text)),
      field("How many", draft.count, (text) => (draft.count = text), { inputmode: "numeric", placeholder: "1" }),
    ),
    ["Give", "Take", "Give to each hero"].map(move),
  );
}

/**
 * @param {string} fighter
 * @param {Sheet} sheet
 * @param {{die: string}} draft
 */
function levelRow(fighter, sheet, draft) {
  const dice = now.view.referee?.classes.find((each) => each.name === sheet.class)?.rest;
  const label = `${healthTitle()} for a level${dice ? `: the die of ${dice}` : ""}`;
  const props = { inputmode: "numeric", placeholder: dice ? "rolled for you" : "none" };
  async function gain() {
    if (await rule("level", { fighter, value: draft.die })) draft.die = "";
    redraw();
  }
  const die = field(label, draft.die, (text) => (draft.die = text), props, "die");
  return h("div.pair", { key: "level" }, die, button("Gain a level", gain));
}

/** @param {string} key */
export function openHero(key) {
  const seat = now.view.fighters.findIndex((me) => me.key === key);
  const draft = { item: "", count: "", die: "" };
  const typing = typingFor(() => key);
  const count = now.view.fighters.length;
  openSheet(() => {
    const { view, faces } = now;
    const me = fighterOf(key) ?? (view.between && view.fighters.length === count ? view.fighters[seat] : null);
    if (!me || !view.referee) return null;
    key = me.key;
    const [fighter, sheet, { classes, special, spread }] = [me.key, view.sheets[me.key], view.referee];
    const pools = sheet.pools.map((pool) => ({
      ...pool,
      label: `${pool.label}, of ${pool.size}`,
      written: String(pool.left),
    }));
    const learn = (/** @type {string} */ code) => {
      const has = sheet.knows.includes(code);
      return chip(faces.cards[code].name, has, () =>
        rule("adjust", { fighter, detail: "knows", value: (has ? "-" : "+") + code }),
      );
    };
    const kinds = classes.map(({ name }) => /** @type {[string, string]} */ ([name, name]));
    const lasts = view.between
      ? "All that you change here lasts."
      : "Items and levels last. Stats hold for this fight.";
    const latest = view.story[0]?.lines.filter(([, text]) => text.includes(me.name)).at(-1)?.[1];
    const best = classes.find(({ name }) => name === sheet.class)?.best;
    const where = best ? `, with the best in ${best}` : "";
    return [
      sheetHead(sheet.rank ? `${me.name}: ${sheet.rank}` : me.name),
      h("p.quiet", { key: "lasts" }, lasts),
      view.between && box(typing, { key: "name", label: "Name", written: me.name }),
      itemRows(fighter, sheet, draft),
      kinds.length > 0 &&
        group(
          "Class",
          oneOf(kinds, sheet.class, (value) => rule("set", { fighter, detail: "class", value })),
        ),
      levelRow(fighter, sheet, draft),
      sheet.points && h("p", { key: "points" }, `${sheet.points}.`),
      spread && h("p.quiet", { key: "spread" }, `A new hero’s attributes are ${spread}${where}.`),
      h(
        "div.boxes",
        { key: "stats" },
        [...sheet.stats, ...pools].map((stat) => box(typing, stat)),
      ),
      special.length > 0 && group("Knows", special.map(learn)),
      latest && h("div.confirm", { key: "latest", "aria-live": "polite" }, h("p", {}, latest)),
    ];
  }, typing.save);
}

export function openNewHero() {
  const draft = { name: "", kind: "" };
  const before = now.view.fighters.map((me) => me.key);
  let isSent = false;
  async function add() {
    isSent = Boolean(await rule("hero", { value: draft.name, detail: draft.kind }));
    if (isSent) redraw();
  }
  openSheet(() => {
    const added = isSent && now.view.fighters.find((me) => !before.includes(me.key));
    if (added) queueMicrotask(() => (closeSheet(), openHero(added.key)));
    const kinds = (now.view.referee?.classes ?? []).map(({ name, best }) =>
      chip([name, h("small", {}, best)], name === draft.kind, () => (draft.kind = name === draft.kind ? "" : name)),
    );
    return [
      sheetHead("A new hero"),
      field("Name", draft.name, (text) => (draft.name = text), { autocapitalize: "words", onkeydown: onEnter(add) }),
      kinds.length > 0 && group(`Class, which rolls their ${now.view.words.health}`, kinds),
      h("p.quiet", {}, "Their stats come next. To bring back a hero who has left, give just that name."),
      h(
        "div.confirm",
        { key: "confirm" },
        button("Join the party", add, ".primary.wide", { disabled: !draft.name.trim() || isSent }),
      ),
    ];
  });
}
