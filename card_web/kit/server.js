// What every page knows of the server that sent it.

/** The token in the page's own address. */
export const TOKEN = new URLSearchParams(location.search).get("token") ?? "";

/** A stream of events that is silent for this long is dead, since the server pings every ten seconds. */
export const SILENCE = 25_000;
