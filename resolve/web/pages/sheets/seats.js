// Who sits where: the referee's view of it, and a player's.

import { mayJoin, nameOf, now, openSheet, sendOnce, takeSeat } from "../core/app.js";
import { h } from "../kit/dom.js";
import { button, chip, group, oneOf, sheetHead } from "../parts/controls.js";
import { invitation } from "../parts/invitation.js";
import { openHandover } from "./handover.js";

/** @param {object} changes */
const settle = (changes) => sendOnce("/api/settings", changes);
/** @param {string} fighter */
const free = (fighter) => sendOnce("/api/free", { fighter });

const TROUBLE = [
  "It must be on the same Wi-Fi as this computer, with no VPN.",
  "This computer’s firewall must let Python through.",
  "Guest and public Wi-Fi often keep devices apart. A phone’s hotspot does not.",
];

export function openPlayers() {
  openSheet(() => {
    const { referee, seated, door_open, invitation: invited } = now.view;
    if (!referee || !invited) return null;
    const addresses = referee.addresses.map((each) => /** @type {[string, string]} */ ([each, new URL(each).host]));
    return [
      sheetHead("Players"),
      invitation(),
      h("a.address", { href: invited.url, target: "_blank", rel: "noopener" }, invited.url),
      addresses.length > 1 &&
        group(
          "The code leads to",
          oneOf(addresses, referee.address, (address) => settle({ address })),
        ),
      group(
        "Settings",
        chip("Door shut", !door_open, () => settle({ door_open: !door_open })),
        chip(`Enemies’ ${now.view.words.health} hidden`, referee.hide_health, () => settle({ hide_health: !referee.hide_health })),
      ),
      seated.length > 0 &&
        group(
          "Seats",
          seated.map((key) => button(`Free ${nameOf(key)}`, () => free(key))),
        ),
      referee.handover && group("The referee", button("Use another device", openHandover)),
      invited.reaches_phones &&
        h(
          "details.more",
          {},
          h("summary", {}, "A phone cannot connect"),
          h(
            "ul",
            {},
            TROUBLE.map((text) => h("li", {}, text)),
          ),
        ),
    ];
  });
}

export function openOwnSeats() {
  openSheet(() => {
    const { yours, free: others, door_open } = now.view;
    const offered = door_open && mayJoin() ? others : [];
    return [
      sheetHead("Your fighters"),
      offered.length > 0 &&
        group(
          "Also play",
          offered.map((key) => button(nameOf(key), () => takeSeat(key))),
        ),
      yours.length > 0 &&
        group(
          "Leave a seat",
          yours.map((key) => button(`Give up ${nameOf(key)}`, () => free(key))),
        ),
    ];
  });
}
