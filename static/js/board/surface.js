// The board's own table, and the keyboard's place on it.
import { byId } from "../shared/dom.js";
import { _ } from "../shared/language.js";
import { Table } from "../table/table.js";

export const table = new Table(byId("table"), { playable: true });
export let cursor = 0;

table.stock.title = _("Deal a row (D)");
table.columns.forEach((node, column) => {
  node.tabIndex = column ? -1 : 0;
  node.setAttribute("aria-pressed", "false");
  node.addEventListener("focus", () => {
    table.columns[cursor].tabIndex = -1;
    node.tabIndex = 0;
    cursor = column;
  });
});

// The table is also given the focus when a dialog closes, and to a finger its ring looks like a hint.
for (const type of ["pointerdown", "keydown"])
  addEventListener(type, () => document.body.classList.toggle("pointing", type === "pointerdown"), true);

/** When what had the focus has gone, the table takes it, or the keyboard would have to start from the top. */
export function rescueFocus() {
  const focused = document.activeElement;
  if (focused && focused !== document.body && !focused.closest("[hidden], dialog:not([open])")) return;
  const ending = document.querySelector("#ending:not([hidden])");
  const [heir] = [...document.querySelectorAll("dialog[open], #start:not([hidden])"), ending ?? table.columns[cursor]];
  /** @type {HTMLElement} */ (heir).focus({ preventScroll: true });
}

/** @type {(node: HTMLElement, visible: boolean) => void} */
export function setVisible(node, visible) {
  if (node.hidden !== visible) return;
  const losesFocus = node.contains(document.activeElement);
  node.hidden = !visible;
  if (losesFocus) rescueFocus();
}
