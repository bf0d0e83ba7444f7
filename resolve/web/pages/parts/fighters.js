// How each fighter stands, and where.

import { fighterOf, nameOf, now } from "../core/app.js";
import { h } from "../kit/dom.js";
import { listing, shortened } from "./controls.js";

/** @import {Content} from "../kit/dom.js" */
/** @import {Fighter} from "../core/types.js" */

const MOST_PIPS = 6;

/** @param {Fighter} me */
export const teamColor = (me) => ({ team: `var(--team-${me.team % 5})` });

/** The game's own word for it, to start a label. */
export const healthTitle = () => now.view.words.health.replace(/^./u, (first) => first.toUpperCase());

/** @param {Fighter} me */
export function healthBar({ health, max_health }) {
  if (health === null || max_health === null) return h("span.bar.unknown", {});
  const share = health / max_health;
  return h("span.bar", { vars: { share }, flags: { low: share <= 0.34 } });
}

/** @param {Fighter} me */
export function healthNumber({ health, max_health }) {
  if (health === null) return h("span.health", { role: "img", "aria-label": `${healthTitle()} hidden` }, "?");
  const label = `${healthTitle()} ${health} of ${max_health}`;
  return h("span.health", { role: "img", "aria-label": label }, health, h("small", {}, `/${max_health}`));
}

/** @param {Fighter} me */
export function kiPips({ ki, ki_pool }) {
  if (!ki_pool) return null;
  const pips = Array.from({ length: Math.min(ki_pool, MOST_PIPS) }, (_, at) => h("i", { flags: { full: at < ki } }));
  const props = { role: "img", "aria-label": `Ki ${ki} of ${ki_pool}` };
  return h("span.ki", props, "Ki ", ki_pool > MOST_PIPS ? `${ki}/${ki_pool}` : pips);
}

/** @param {Fighter} me */
export function tags(me) {
  return [
    !me.down && me.figure && h("span.tag", {}, me.figure),
    me.notes.map((text) => h("span.tag.note", {}, text)),
  ].flat();
}

/**
 * A card face down for one who has picked, and its empty place for one who has not.
 * @param {Fighter} me
 */
function marker(me) {
  const { view } = now;
  if (view.over || me.down) return h("span.marker", {});
  if (view.up) {
    const place = view.fighters.filter((each) => !each.down).indexOf(me) + 1;
    const up = view.up === me.key;
    return h("span.marker.place", up ? { role: "img", "aria-label": "Their turn" } : {}, place);
  }
  if (view.waiting.includes(me.key)) return h("span.marker.empty", { role: "img", "aria-label": "Has not picked" });
  return h("span.marker.back", { role: "img", "aria-label": me.auto ? "Played by the program" : "Has picked" });
}

/**
 * In the order of play.
 * @param {(me: Fighter) => Content} [controls]
 */
export function fighterList(controls) {
  const rows = now.view.fighters.map((me) =>
    h(
      "li.fighter",
      { key: me.key, vars: teamColor(me), flags: { down: me.down, up: now.view.up === me.key } },
      marker(me),
      h(
        "div.standing",
        {},
        h(
          "div.who",
          {},
          h("b", { title: me.name }, shortened(me.name)),
          h("span.tags", {}, kiPips(me), tags(me)),
          healthNumber(me),
        ),
        healthBar(me),
      ),
      controls?.(me),
    ),
  );
  return h("ol.fighters", { "aria-label": "Fighters", key: "fighters" }, rows);
}

export function ground() {
  const places = now.view.ground.flatMap(({ gap, gap_name, fighters }) => {
    const names = fighters.map(fighterOf).map((me) => me && h("span", { vars: teamColor(me) }, me.name));
    return [gap > 0 && h("div.gap", { vars: { gap } }, h("span", {}, gap_name)), h("div.spot", {}, names)];
  });
  const props = { role: "group", "aria-label": "The ground", tabindex: 0, key: "ground" };
  return places.length > 0 && h("div.ground", props, places);
}

/** The round, or how the fight ended. */
export function headline() {
  const { over, round, next_round, winner } = now.view;
  if (!over) return `Round ${next_round}`;
  if (!round) return now.view.between || !now.view.fighters.length ? "Between fights" : "Before the fight";
  return winner ? `Victory: ${winner}` : "Nobody is left standing";
}

/** Whom the fight waits for. */
export function awaited() {
  const { over, round, up, waiting } = now.view;
  if (now.view.between) return now.view.fighters.length ? "The party is resting" : "The party has no heroes yet";
  if (over && !round && now.view.role === "referee") {
    return now.view.fighters.length ? "A fight needs two sides that stand" : "Begin with a party";
  }
  if (over) return round ? `After ${round} ${round === 1 ? "round" : "rounds"}` : "The referee is setting up";
  if (!waiting.length) return up ? `${nameOf(up)} is next, when the referee plays on` : "Waiting for the referee";
  return up ? `${nameOf(up)}’s turn` : `Waiting for ${listing(waiting.map(nameOf))}`;
}
