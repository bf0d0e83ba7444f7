// Making elements, and bringing those on the page up to date in place, so that news never interrupts a tap or a word.

/** @typedef {Node | string | number | null | undefined | false} Part */
/** @typedef {Part | (Part | Part[])[]} Content */

const HANDLERS = /** @type {const} */ (["onclick", "oninput", "onchange", "onsubmit"]);

/**
 * A string is always text. `vars` are CSS variables; `key` marks an element that is made anew when its key changes.
 * @param {string} name A tag and any classes, as in "p.quiet".
 * @param {Record<string, unknown> & {vars?: Record<string, string | number>}} props
 * @param {Content[]} content
 */
export function h(name, props = {}, ...content) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  const { vars = {}, key, flags = {}, ...attributes } = props;
  const set = Object.entries(/** @type {object} */ (flags)).filter(([, on]) => on);
  for (const each of [...classes, ...set.map(([flag]) => flag)]) element.classList.add(each);
  for (const [variable, value] of Object.entries(vars)) element.style.setProperty(`--${variable}`, String(value));
  if (key !== undefined) element.dataset.key = String(key);
  for (const [attribute, value] of Object.entries(attributes)) {
    if (typeof value === "function") Object.assign(element, { [attribute]: value });
    else if (attribute.startsWith("aria-") && value !== undefined) element.setAttribute(attribute, String(value));
    else if (value !== false && value !== null && value !== undefined) {
      element.setAttribute(attribute, value === true ? "" : String(value));
    }
  }
  element.append(...nodes(content));
  return element;
}

/** @param {Content[]} content */
function nodes(content) {
  const parts = content.flat(2).filter((part) => part !== null && part !== undefined && part !== false && part !== "");
  return parts.map((part) => (part instanceof Node ? part : document.createTextNode(String(part))));
}

/**
 * @param {Element} parent
 * @param {Content} content
 */
export function fill(parent, content) {
  const wanted = nodes([content]);
  const keyOf = (/** @type {Node} */ node) => (node instanceof HTMLElement ? node.dataset.key : undefined);
  const keys = new Set(wanted.map(keyOf));
  for (const old of [...parent.childNodes]) if (keyOf(old) !== undefined && !keys.has(keyOf(old))) old.remove();
  wanted.forEach((fresh, place) => {
    const rest = [...parent.childNodes].slice(place);
    const old = rest.find((node) => node.nodeName === fresh.nodeName && keyOf(node) === keyOf(fresh));
    if (!old) return void parent.insertBefore(fresh, rest[0] ?? null);
    for (const passed of rest.slice(0, rest.indexOf(old))) passed.remove();
    update(old, fresh);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
}

/**
 * @param {Node} old
 * @param {Node} fresh
 */
function update(old, fresh) {
  if (!(old instanceof HTMLElement && fresh instanceof HTMLElement)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of old.getAttributeNames())
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) === value) continue;
    if (name === "style") old.style.cssText = fresh.style.cssText;
    else old.setAttribute(name, value);
  }
  for (const handler of HANDLERS) Object.assign(old, { [handler]: fresh[handler] });
  if (old instanceof HTMLInputElement && fresh instanceof HTMLInputElement && old.value !== fresh.value) {
    old.value = fresh.value;
  }
  fill(old, [...fresh.childNodes]);
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}
