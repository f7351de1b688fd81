/** @import { Choice } from "./dialogs.js" */
import { afterPaint, byId, element, setText } from "../shared/dom.js";
import { spoken } from "../table/words.js";
import { buttonFor, isDialogOpen, onDialogsClosed } from "./dialogs.js";
import { setVisible, table } from "./surface.js";

const toast = byId("toast");
const notice = byId("notice");
const log = byId("announcements");
let fading = 0;
/** What was said while a dialog hid the table. */
let unread = "";
let afterRefusal = () => {};

/** @param {() => void} listener */
export const onRefused = (listener) => (afterRefusal = listener);

/**
 * Say something to screen readers alone. Each text is a new node, so none cuts off the one before.
 * @param {string | (() => string)} text a function, to put off the wording too
 */
export function announce(text) {
  afterPaint(() => {
    log.append(element("p", {}, spoken(typeof text === "string" ? text : text())));
    if (log.childElementCount > 8) log.firstElementChild?.remove();
  });
}

/**
 * Show something for long enough to read it, and announce it.
 * @param {string} text
 */
export function tell(text) {
  clearMessage();
  if (isDialogOpen()) {
    unread = text;
    return;
  }
  toast.textContent = text;
  announce(text);
  fading = setTimeout(clearMessage, 2500 + 45 * text.length);
}

/**
 * @param {string} text
 * @param {number[]} [columns] to mark
 */
export function refuse(text, columns = []) {
  tell(text);
  table.mark(
    "refused",
    columns.flatMap((column) => table.nodesOf(column)),
  );
  afterRefusal();
}

export function clearMessage() {
  clearTimeout(fading);
  unread = "";
  setText(toast, "");
  table.mark("refused", []);
}

/**
 * Say something that stays until the next move, with buttons.
 * @type {(text: string, ...choices: Choice[]) => void}
 */
export function offer(text, ...choices) {
  notice.replaceChildren(element("p", {}, text), ...choices.map((choice) => buttonFor(choice, withdrawOffer)));
  notice.hidden = false;
  announce(text);
}

export const withdrawOffer = () => setVisible(notice, false);

onDialogsClosed(() => unread && tell(unread));
