// What this browser remembers. Where it allows no storage, the tab's history entry still outlasts a reload.

/** @param {string} name */
export function recall(name) {
  try {
    return localStorage.getItem(name) ?? "";
  } catch {
    return String(history.state?.[name] ?? "");
  }
}

/**
 * @param {string} name
 * @param {string} value Empty forgets it.
 */
export function remember(name, value) {
  try {
    if (value) localStorage.setItem(name, value);
    else localStorage.removeItem(name);
  } catch {
    history.replaceState({ ...history.state, [name]: value }, "");
  }
}

export function randomWord() {
  return [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}
