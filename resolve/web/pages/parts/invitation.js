// The code that players scan.

import { FILES, now } from "../core/app.js";
import { h } from "../kit/dom.js";

export function invitation() {
  const invited = now.view.invitation;
  if (!invited) return null;
  if (!invited.reaches_phones) {
    const how =
      "For phones to join, click Run a fight on the start page and tick Let phones on this Wi-Fi join; or start ";
    return h("p.quiet", { key: "no-lan" }, how, h("code", {}, "resolve serve --lan"));
  }
  const src = `${FILES}/invitation?for=${encodeURIComponent(new URL(invited.url).host)}`;
  const caption = h("figcaption", {}, "Scan to join");
  return h("figure.invitation", { key: "code" }, h("img", { src, alt: "The QR code for players" }), caption);
}
