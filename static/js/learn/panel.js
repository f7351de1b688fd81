// The heading of an exercise, and the panel that gives its task and its choices.
/** @import { Choice } from "../board/dialogs.js" */
import { buttonFor } from "../board/dialogs.js";
import { announce } from "../board/messages.js";
import { rescueFocus } from "../board/surface.js";
import { asProblem } from "../shared/api.js";
import { byId, setText, setTitle } from "../shared/dom.js";
import { _ } from "../shared/language.js";

/** @typedef {{text: string, note?: string, good?: boolean, choices?: Choice[]}} Task */

const choices = byId("task-choices");

/** @type {(title: string, kind: string | Node) => void} */
export function setHeading(title, kind) {
  setText(byId("title"), title);
  byId("kind").replaceChildren(kind);
  setTitle(title);
}

/** @param {Task} task */
export function setTask({ text, note = "", good = false, choices: offered = [] }) {
  const news = [byId("task-text").textContent === text ? "" : text, byId("task-note").textContent === note ? "" : note];
  if (news.some(Boolean)) announce(news.join(" ").trim());
  setText(byId("task-text"), text);
  setText(byId("task-note"), note);
  byId("task").dataset.mood = good ? "good" : "";
  setChoices(offered);
}

/** @param {Choice[]} offered */
function setChoices(offered) {
  const before = [...choices.children];
  const buttons = offered.map((choice) => buttonFor(choice, () => {}));
  const labelsOf = (/** @type {Element[]} */ nodes) => nodes.map((node) => node.textContent).join();
  const focused = before.find((node) => node === document.activeElement);
  const isNew = labelsOf(before) !== labelsOf(buttons);
  choices.replaceChildren(...buttons);
  // The focus stays on its button, or goes to a new main one, so that Enter goes on.
  const toFocus =
    (isNew && buttons.find((node) => node.matches(".primary"))) ||
    buttons.find((node) => node.textContent === focused?.textContent);
  if (toFocus) toFocus.focus({ preventScroll: true });
  else if (focused) rescueFocus();
}

/**
 * Say why something could not be fetched.
 * @type {(error: unknown, again: () => void) => void}
 */
export function setFailure(error, again) {
  const { message, retryable, code } = asProblem(error);
  const [label, act] = code === "network_login" ? [_("Reload"), () => location.reload()] : [_("Try again"), again];
  const retry = retryable ? [{ label, style: /** @type {const} */ ("primary"), act }] : [];
  setTask({ text: message, choices: [...retry, { label: _("Learn"), path: "/learn" }] });
}
