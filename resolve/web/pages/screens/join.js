// What a player sees after scanning the code.

import { now, takeSeat } from "../core/app.js";
import { h } from "../kit/dom.js";
import { teamColor } from "../parts/fighters.js";

export function joinScreen() {
  const { fighters, free, seated, door_open, title } = now.view;
  // A taken seat can still be tapped: it may be this phone's own, if the answer to its first tap was lost.
  const seats = fighters
    .filter((me) => free.includes(me.key) || seated.includes(me.key))
    .map((me) => {
      const taken = seated.includes(me.key);
      const props = {
        type: "button",
        key: me.key,
        vars: teamColor(me),
        flags: { taken },
        onclick: () => takeSeat(me.key),
      };
      return h("button.seat", props, h("b", {}, me.name), " ", h("small", {}, taken ? "taken" : me.side));
    });
  let help = "Tap your name. You can take more fighters afterwards.";
  if (!free.length)
    help = seats.length ? "Every seat is taken. The referee can free one." : "The referee is setting up.";
  if (!door_open) help = "The referee has shut the door. Ask them to open it.";
  return h(
    "main.join",
    { key: "join" },
    h("div.fan", {}, h("span.marker.back", {}), h("span.marker.back", {}), h("span.marker.back", {})),
    h("p.label", {}, title),
    h("h1", {}, "Who are you?"),
    h("p.quiet", {}, help),
    h("div.seats", {}, seats),
  );
}
