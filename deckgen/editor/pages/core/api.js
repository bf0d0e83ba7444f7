// Requests to the server that started this page.

import { TOKEN } from "../kit/server.js";

/** @import { Switch } from "./types.js" */

const KEPT = `deck/${TOKEN}`;
const MOST_FILE_BYTES = 50 * 2 ** 20;

export const PICTURES = ".png,.jpg,.jpeg,.webp,.gif,.bmp,.svg";

/** Each tab keeps to the deck that it opened, also when it is reloaded. */
export const tab = {
  get serial() {
    return Number(sessionStorage.getItem(KEPT));
  },
  set serial(serial) {
    sessionStorage.setItem(KEPT, String(serial));
  },
};

/** Why the server would not do something. `theirs` is the file's value in a clash. */
export class Refusal extends Error {
  /** @param {{kind?: string, error: string, fix?: string, theirs?: string, switch?: Switch}} said */
  constructor(said) {
    super(`${said.error} ${said.fix ?? ""}`.trim());
    this.kind = said.kind ?? "offline";
    this.theirs = said.theirs ?? "";
    this.switch = said.switch;
  }
}

/**
 * @param {string} path
 * @param {Record<string, string | number | boolean>} [query]
 */
export function address(path, query = {}) {
  const pairs = Object.entries({ ...query, token: TOKEN }).map(([key, value]) => [key, String(value)]);
  return `${path}?${new URLSearchParams(pairs)}`;
}

/**
 * @param {string} url
 * @param {BodyInit} body
 * @returns {Promise<any>}
 */
async function post(url, body) {
  const response = await fetch(url, { method: "POST", body }).catch(() => {
    throw new Refusal({ error: "The editor is not running." });
  });
  const said = await response.json().catch(() => ({ kind: "fault", error: "The editor failed at this." }));
  if (!response.ok) throw new Refusal(response.status === 413 ? { ...said, kind: "limit" } : said);
  return said;
}

/**
 * @param {string} route
 * @param {object} [body]
 */
export const ask = (route, body = {}) =>
  post(address(`/api/${route}`), JSON.stringify({ serial: tab.serial, ...body }));

/**
 * @param {string} route
 * @param {File} file
 * @param {Record<string, string | number>} query
 */
export async function send(route, file, query) {
  if (file.size > MOST_FILE_BYTES) {
    throw new Refusal({ kind: "limit", error: `${file.name} is past the limit of 50 MiB.`, fix: "Make it smaller." });
  }
  return post(address(`/api/${route}`, { ...query, name: file.name }), file);
}

/** @param {number} width on the screen */
export const pixelsFor = (width) => Math.ceil((width * Math.max(1.5, devicePixelRatio)) / 80) * 80;

/**
 * @param {string} name
 * @param {number} width on the screen
 */
export const pictureAddress = (name, width, bleed = false) =>
  address("/api/picture", { name, pixels: pixelsFor(width), bleed });
