/** @import { Refusal } from "./judge.js" */
import { byId, element } from "../shared/dom.js";
import { mark, nodesOf } from "./table/table.js";
import { spoken } from "./table/words.js";

const toast = byId("toast");
const log = byId("announcements");
let fading = 0;

/**
 * Say something to screen readers alone. Each text is a new node, so none cuts off the one before.
 * @param {string} text
 */
export function announce(text) {
  log.append(element("p", {}, spoken(text)));
  if (log.childElementCount > 8) log.firstElementChild?.remove();
}

/**
 * Show something for long enough to read it, and announce it.
 * @param {string} text
 */
export function tell(text) {
  clearMessage();
  toast.textContent = text;
  announce(text);
  fading = setTimeout(clearMessage, 2500 + 45 * text.length);
}

/** @param {Refusal} refusal */
export function refuse({ message, columns }) {
  tell(message);
  mark(
    "refused",
    columns.flatMap((column) => nodesOf(column)),
  );
}

export function clearMessage() {
  clearTimeout(fading);
  toast.textContent = "";
  mark("refused", []);
  mark("hinted", []);
}
