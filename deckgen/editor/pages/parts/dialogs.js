// Dialogs, and the line that tells of something and then goes away.

import { fill, h } from "../kit/dom.js";
import { button, newId } from "./widgets.js";

/** @import { Content } from "../kit/dom.js" */

const TOAST_SECONDS = 7;

/**
 * Opens at once, and is removed when it closes.
 * @param {string} title
 * @param {Content[]} content
 */
export function dialog(title, ...content) {
  const id = newId();
  const close = button("Close", () => element.close(), { glyph: "close", bare: true });
  const element = h("dialog", { "aria-labelledby": id }, h("h2", { id }, title), ...content, close);
  close.classList.add("close");
  element.addEventListener("close", () => element.remove());
  document.body.append(element);
  element.showModal();
  return element;
}

/**
 * @param {string} title
 * @param {string} label
 * @param {string} action
 * @param {(words: string) => Promise<unknown>} onanswer what it throws is shown, and the dialog stays
 */
export function askWords(title, label, action, onanswer, usual = "") {
  const input = h("input", { type: "text", value: usual, required: true, maxlength: 60 });
  const error = h("p", { class: "wrong", role: "alert" });
  const submit = async () => {
    try {
      await onanswer(input.value);
      opened.close();
    } catch (reason) {
      error.textContent = reason instanceof Error ? reason.message : "";
    }
  };
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    submit();
  });
  const actions = h("div", { class: "actions" }, button(action, submit, { kind: "primary" }));
  const opened = dialog(
    title,
    h("label", { class: "field" }, h("span", { class: "label" }, label), input),
    error,
    actions,
  );
  input.select();
}

export const toasts = h("div", { class: "toasts", role: "status" });
let timer = 0;

/**
 * @param {string} words
 * @param {HTMLElement} [action]
 */
export function toast(words, action) {
  action?.addEventListener("click", () => fill(toasts));
  fill(toasts, h("div", { class: "toast" }, h("span", {}, words), action));
  clearTimeout(timer);
  timer = setTimeout(() => fill(toasts), TOAST_SECONDS * 1000);
}
