import { addressOf } from "../shared/addresses.js";
import { byId, element } from "../shared/dom.js";
import { _ } from "../shared/language.js";
import { isSecondPress } from "./double-press.js";
import { rescueFocus } from "./surface.js";

/** @typedef {{label: string, style?: "primary" | "danger", act?: () => unknown, path?: string}} Choice */

export const CLOSE = { label: _("Close") };
const question = byId("question", HTMLDialogElement);
let asking = new AbortController();

export const isDialogOpen = () => Boolean(document.querySelector("dialog[open]"));

/** @param {() => void} listener hears when the table is in view again */
export const onDialogsClosed = (listener) =>
  document.addEventListener("close", () => isDialogOpen() || listener(), true);

/** @param {string} id */
export function showDialog(id) {
  closeDialogs();
  const dialog = byId(id, HTMLDialogElement);
  dialog.showModal();
  // Focusing its main button has scrolled a tall one.
  dialog.scrollTop = 0;
}

export function closeDialogs() {
  asking.abort();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/**
 * Put a question with its answers. The first answer has the focus, so it should be the harmless one.
 * @param {string} title
 * @param {string} text
 * @param {Choice[]} choices
 * @returns {AbortSignal} aborted once this question is no longer on show
 */
export function ask(title, text, choices) {
  byId("question-title").textContent = title;
  byId("question-text").textContent = text;
  byId("question-choices").replaceChildren(...choices.map((choice) => buttonFor(choice, closeDialogs)));
  showDialog("question");
  asking = new AbortController();
  return asking.signal;
}

/** @type {(choice: Choice, first: () => void) => HTMLElement} */
export function buttonFor({ label, style, act, path }, first) {
  const attributes = { class: `button ${style ?? ""}` };
  if (path) return element("a", { ...attributes, href: addressOf(path) }, label);
  const button = element("button", { ...attributes, type: "button" }, label);
  button.addEventListener("click", () => {
    first();
    act?.();
  });
  return button;
}

question.addEventListener("close", () => question.open || asking.abort());
onDialogsClosed(() => setTimeout(rescueFocus));
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener("click", ({ target, clientX: x, clientY: y }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    const onBackdrop = target === dialog && !isSecondPress() && (x < left || x > right || y < top || y > bottom);
    if (onBackdrop || (target instanceof Element && target.closest(".close"))) dialog.close();
  });
}
