import { addressOf } from "../shared/addresses.js";
import { byId, element } from "../shared/dom.js";
import { _ } from "../shared/language.js";
import { rescueFocus } from "./surface.js";

/** @typedef {{label: string, style?: "primary" | "danger", act?: () => unknown, path?: string}} Choice */

export const CLOSE = { label: _("Close") };
const question = byId("question", HTMLDialogElement);
let asking = new AbortController();

/** Longer than a double tap on the table: nobody reads a dialog and answers it in this time. */
const UNREAD_MS = 450;
const SAME_SPOT_PX = 24;
let [shownAt, lastClick] = [-Infinity, { x: 0, y: 0, time: -Infinity }];

export const isDialogOpen = () => Boolean(document.querySelector("dialog[open]"));

/** @param {() => void} listener hears when the table is in view again */
export const onDialogsClosed = (listener) =>
  document.addEventListener("close", () => isDialogOpen() || listener(), true);

/** @param {string} id */
export function showDialog(id) {
  closeDialogs();
  const dialog = byId(id, HTMLDialogElement);
  dialog.showModal();
  shownAt = performance.now();
  // Focusing its main button has scrolled a tall one.
  dialog.scrollTop = 0;
}

/**
 * For buttons that a tap on the table has just brought up, perhaps under the finger.
 * @param {HTMLElement} node
 */
export function ignoreSecondTap(node) {
  node.classList.add("just-shown");
  setTimeout(() => node.classList.remove("just-shown"), UNREAD_MS);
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

// The second half of a double tap would press whatever the first half put under it, such as "Resign".
addEventListener(
  "click",
  (event) => {
    const [{ x, y, time }, { clientX, clientY, timeStamp, detail }] = [lastClick, event];
    const isSecond = timeStamp - time < UNREAD_MS && Math.hypot(clientX - x, clientY - y) < SAME_SPOT_PX;
    if (!detail || !isSecond || shownAt < time || !isDialogOpen()) {
      lastClick = { x: clientX, y: clientY, time: timeStamp };
      return;
    }
    event.preventDefault();
    event.stopImmediatePropagation();
  },
  true,
);

question.addEventListener("close", () => question.open || asking.abort());
onDialogsClosed(() => setTimeout(rescueFocus));
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener("click", ({ target, detail, clientX: x, clientY: y }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    // The second half of a double click would close what the first half opened.
    const onBackdrop = target === dialog && detail < 2 && (x < left || x > right || y < top || y > bottom);
    if (onBackdrop || (target instanceof Element && target.closest(".close"))) dialog.close();
  });
}
