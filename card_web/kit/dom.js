// Making elements and putting them on the page. A string is only ever set as text.

/** @typedef {Node | string | number | null | undefined | false} Part */
/** @typedef {Part | (Part | Part[])[]} Content */
/**
 * @template {string} Name
 * @typedef {(Name extends `${infer Tag}.${string}` ? Tag : Name) extends infer Tag extends keyof HTMLElementTagNameMap
 *   ? HTMLElementTagNameMap[Tag] : HTMLElement} ElementOf
 */

const HANDLERS = /** @type {const} */ (["onclick", "oninput", "onchange", "onsubmit", "onkeydown"]);

/**
 * An attribute that is false, null or undefined is left out, and one that is a function listens.
 * `flags` are classes that are on or off, and `vars` CSS variables. `patch` makes an element anew when its `key` changes.
 * @template {string} Name
 * @param {Name} name A tag and any classes, as in "p.quiet".
 * @param {Record<string, unknown> & {vars?: Record<string, string | number>}} props
 * @param {Content[]} content
 */
export function h(name, props = {}, ...content) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  const { vars = {}, key, flags = {}, ...attributes } = props;
  for (const [attribute, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      // A handler that returned false would cancel its event.
      Object.assign(element, { [attribute]: (/** @type {Event} */ event) => void value(event) });
    } else if (attribute.startsWith("aria-") && value !== undefined) element.setAttribute(attribute, String(value));
    else if (value !== false && value !== null && value !== undefined) {
      element.setAttribute(attribute, value === true ? "" : String(value));
    }
  }
  const set = Object.entries(/** @type {object} */ (flags)).filter(([, on]) => on);
  for (const each of [...classes, ...set.map(([flag]) => flag)]) element.classList.add(each);
  for (const [variable, value] of Object.entries(vars)) element.style.setProperty(`--${variable}`, String(value));
  if (key !== undefined) element.dataset.key = String(key);
  fill(element, ...content);
  return /** @type {ElementOf<Name>} */ (element);
}

/** @param {Content[]} content */
function nodes(content) {
  const parts = content.flat(2).filter((part) => part !== null && part !== undefined && part !== false && part !== "");
  return parts.map((part) => (part instanceof Node ? part : document.createTextNode(String(part))));
}

/**
 * Put these very nodes in place of an element's children.
 * @param {Element} parent
 * @param {Content[]} content
 */
export function fill(parent, ...content) {
  parent.replaceChildren(...nodes(content));
}

/**
 * Make an element's children like these, keeping those that are there, so that news never interrupts a tap or a word.
 * @param {Element} parent
 * @param {Content} content
 */
export function patch(parent, content) {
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
  patch(old, [...fresh.childNodes]);
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}
