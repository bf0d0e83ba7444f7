// A form that the server describes. It follows the file, but never over what is being typed.

import { ask } from "../core/api.js";
import { editKey, giveUp, traffic, type, unsaved } from "../core/edits.js";
import { on, tell } from "../core/state.js";
import { inTurn } from "../core/tasks.js";
import { fill, h } from "../kit/dom.js";
import { controlFor } from "./controls.js";
import { plainName, removePart, renamePart } from "./names.js";
import { button, newId } from "./widgets.js";

/** @import { Field, Section, Subject } from "../core/types.js" */

const PAUSE = 450; // before a colour or a number that may be half typed is saved
const AT_EACH_LETTER = /^(name|type|cost|text|flavor|heading|note|title|subtitle|fields\.(?!box_art).*)$/;
const FULL_WIDTH =
  /^(name|stats|when|deck\.name|deck\.font|deck\.back\.name|counters|note|header|row|heading|title|subtitle|footer|caption|fields\.tagline|.*\.about|.*\.attributes)$/;

/** @type {Map<string, boolean>} */
const folds = new Map();

on("edits", () => {
  for (const element of document.querySelectorAll(".field[data-key]")) element.dispatchEvent(new Event("edits"));
});

/** @param {string} help in which `code` is marked so */
const helpText = (help) => help.split("`").map((part, index) => (index % 2 ? h("code", {}, part) : part));

/**
 * @param {Subject} subject
 * @param {Field} first
 * @param {(key: string) => string} sibling
 */
function fieldView(subject, first, sibling) {
  const id = newId();
  let field = first;
  let seen = first.value; // the file's value, as far as this field knows
  let timer = 0;
  let hasEdit = false;
  const edit = () => unsaved.get(editKey(subject, field.key));
  /** @param {string | null} value */
  const save = (value) => {
    clearTimeout(timer);
    timer = 0;
    traffic.pausing.delete(id);
    if (value === seen && !edit()) return void tell("edits");
    /** @param {string} saved */
    const onsaved = (saved) => {
      seen = saved;
      if (value === null || document.activeElement !== control.input) showValue();
    };
    type({ subject, key: field.key, label: field.label, value, was: seen, onsaved });
  };
  /** @param {string} value */
  const typed = (value) => {
    clearTimeout(timer);
    if (value.trim() && AT_EACH_LETTER.test(field.key)) return save(value);
    timer = setTimeout(() => save(value), PAUSE);
    traffic.pausing.add(id);
    tell("edits");
  };
  const control = controlFor(first, { id, card: subject.card ?? 0, typed, chosen: save, sibling });
  const showValue = () => timer || control.show(edit()?.value ?? seen, field);
  const reset = button("Reset", () => save(null), { kind: "link" });
  reset.setAttribute("aria-label", `Reset: ${first.label}`);
  const [what, name] = first.part ?? ["", ""];
  /** @type {(label: string, task: () => unknown) => HTMLElement} */
  const link = (label, task) =>
    Object.assign(button(label, task, { kind: "link" }), { ariaLabel: `${label}: ${first.label}` });
  const links = first.part && [
    link("Rename", () => renamePart(what, name)),
    !(what === "stat" && name === "health") && link("Remove", () => removePart(what, name)),
  ];
  const help = h("p", { class: "help", id: newId() });
  const error = h("p", { class: "wrong", id: newId(), role: "alert" });
  const isWide = FULL_WIDTH.test(first.key) || !["text", "number", "choice", "switch"].includes(first.kind);
  const root = h(
    "div",
    {
      class: `field ${isWide || first.value.length > 16 ? "wide" : ""}`,
      "data-kind": first.kind,
      "data-key": first.key,
    },
    h("div", { class: "label" }, h("label", { for: id }, first.label), h("span.links", {}, reset, links)),
    control.root,
    help,
    error,
  );
  control.input.setAttribute("aria-describedby", `${help.id} ${error.id}`);
  control.input.addEventListener("keydown", (event) => {
    const refused = edit();
    if (event.key === "Escape" && refused?.stage === "refused") giveUp(refused);
  });
  const showEdit = () => {
    const own = edit();
    if (own?.stage !== "saving") error.textContent = own?.stage === "refused" ? `Not saved. ${own.reason}` : "";
    control.input.setAttribute("aria-invalid", String(Boolean(error.textContent)));
    if (hasEdit && !own) {
      seen = field.value; // it was given up
      showValue();
    }
    hasEdit = own !== undefined && own.stage !== "saving";
  };
  root.addEventListener("edits", showEdit);
  return {
    root,
    save,
    /** @param {Field} latest */
    update(latest) {
      field = latest;
      reset.hidden = !latest.own;
      root.title = latest.kind === "role" ? "" : latest.help.replaceAll("`", "");
      fill(help, ...(latest.key.endsWith("name") && latest.kind === "text" ? [] : helpText(latest.help)));
      showEdit();
      if (timer) return;
      const isTyping = document.activeElement === control.input && latest.value === seen;
      if (!edit()) seen = latest.value;
      if (!isTyping) showValue();
    },
  };
}

/** @param {() => Subject | null} subjectNow */
export function formView(subjectNow) {
  const root = h("div", { class: "form" });
  /** @type {Map<string, ReturnType<typeof fieldView>>} */
  const views = new Map();
  /** @type {Field[]} */
  let fields = [];
  let built = "";
  let shown = "";
  /** @type {string | null | undefined} */
  let focused;
  const noteFocus = () => (focused ??= root.querySelector(".field:focus-within")?.getAttribute("data-key"));

  /** Until the fields of another subject arrive, typing would change the one before. */
  function guard() {
    const isStale = shown !== JSON.stringify(subjectNow());
    if (isStale) noteFocus();
    root.inert = isStale;
    root.ariaDisabled = isStale ? "true" : null;
  }

  /**
   * @param {Subject} subject
   * @param {Section[]} sections
   */
  function build(subject, sections) {
    noteFocus();
    const sibling = (/** @type {string} */ key) => fields.find((field) => field.key === key)?.value ?? "";
    views.clear();
    const parts = sections.map((section) => {
      const fold = `${subject.form} ${section.title}`;
      for (const field of section.fields) views.set(field.key, fieldView(subject, field, sibling));
      const part = h(
        "details",
        { open: folds.get(fold) ?? section.open },
        h("summary", {}, section.title),
        h("p", { class: "note" }),
        h("div", { class: "fields" }, ...section.fields.map((field) => views.get(field.key)?.root)),
      );
      part.addEventListener("toggle", () => folds.set(fold, part.open));
      return part;
    });
    fill(root, ...parts);
  }

  async function load() {
    const [subject, saved] = [subjectNow(), traffic.saved];
    /** @type {Section[]} */
    const all = subject ? await ask("form", { subject }) : [];
    if (saved !== traffic.saved || JSON.stringify(subject) !== JSON.stringify(subjectNow())) return void refresh();
    const sections = all.filter((section) => section.fields.length || section.note);
    fields = sections.flatMap((section) => section.fields);
    const named = fields.map(({ key, label }) => [key, label]);
    const shape = JSON.stringify([subject, sections.map(({ title }) => title), named]);
    if (shape !== built) build(subject ?? { form: "" }, sections);
    [built, shown] = [shape, JSON.stringify(subject)];
    guard();
    root.querySelectorAll(".note").forEach((note, index) => (note.textContent = sections[index].note));
    for (const field of fields) views.get(field.key)?.update(field);
    if (focused && document.activeElement === document.body) focus(focused);
    focused = null;
  }

  /** @param {string} key or the name that it ends with */
  function focus(key) {
    const view = (views.get(key) ?? [...views].find(([each]) => plainName(each).endsWith(`.${plainName(key)}`))?.[1])
      ?.root;
    view?.closest("details")?.setAttribute("open", "");
    /** @type {HTMLElement | null | undefined} */ (view?.querySelector("[aria-describedby]"))?.focus();
  }

  const reload = inTurn(load);
  const refresh = () => {
    guard();
    return reload();
  };
  return { root, refresh, focus, guard };
}

/**
 * Give a field that is not on the page a value, whatever it has.
 * @param {Subject} subject
 * @param {string} key
 * @param {string | null} value
 */
export async function setField(subject, key, value) {
  /** @type {Section[]} */
  const sections = await ask("form", { subject });
  const field = sections.flatMap((section) => section.fields).find((each) => each.key === key);
  type({ subject, key, label: field?.label ?? "The change", value, was: field?.value ?? "", onsaved: () => {} });
}
