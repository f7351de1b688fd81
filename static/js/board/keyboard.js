import { describeColumn } from "../table/words.js";
import { isDialogOpen } from "./dialogs.js";
import { announce } from "./messages.js";
import { choose, picked, putBack, resize, sendToBest } from "./selection.js";
import { onTable, subject } from "./subject.js";
import { cursor, table } from "./surface.js";

/** @type {Record<string, string>} */
const COMMAND_KEYS = {
  d: "deal",
  u: "undo",
  z: "undo",
  r: "redo",
  y: "redo",
  h: "hint",
  n: "new",
  m: "menu",
  s: "summary",
  "?": "help",
};

/** @type {Record<string, () => void>} */
const TABLE_KEYS = {
  ArrowLeft: () => table.columns[(cursor + table.columnCount - 1) % table.columnCount].focus(),
  ArrowRight: () => table.columns[(cursor + 1) % table.columnCount].focus(),
  Home: () => table.columns[0].focus(),
  End: () => table.columns[table.columnCount - 1].focus(),
  ArrowUp: () => resize(cursor, 1),
  ArrowDown: () => resize(cursor, -1),
  Escape: () => (picked ? putBack() : subject.run("dismiss")),
};

/** @param {KeyboardEvent} event */
function press(event) {
  if (!onTable || event.altKey || isDialogOpen()) return;
  // There these keys scroll.
  if (/^(Arrow|Home|End)/.test(event.key) && document.activeElement?.closest("#ending")) return;
  const act = actionOf(event);
  if (!act) return;
  event.preventDefault();
  // A key held down must not deal the whole stock, or spend a ranked game's moves.
  if (!event.repeat || event.key.startsWith("Arrow")) act();
}

/** @param {KeyboardEvent} event */
function actionOf({ key, code, ctrlKey, metaKey, shiftKey }) {
  // A letter of another script stands for the Latin one in its place.
  const placed = /^[^ -~]\p{M}*$/u.test(key) && /^Key(.)$/.exec(code)?.[1];
  const name = key.length === 1 || placed ? (placed || key).toLowerCase() : key;
  if (ctrlKey || metaKey)
    return name === "z" || name === "y" ? () => subject.run(name === "y" || shiftKey ? "redo" : "undo") : null;
  if (name in COMMAND_KEYS) return () => subject.run(COMMAND_KEYS[name]);
  // By place as well as by name, for keyboards whose digits need Shift.
  const typedDigit = /^\d$/.test(key);
  const digit = typedDigit ? key : /^Digit(\d)$/.exec(code)?.[1];
  if (!digit) return TABLE_KEYS[name];
  const column = (Number(digit) + 9) % 10;
  if (column >= table.columnCount) return null;
  if (shiftKey && !typedDigit) return () => onTable && announce(describeColumn(onTable.columns[column], column));
  return () => (picked?.from === column ? sendToBest(column, picked.count) : choose(column));
}

export function listenToKeyboard() {
  addEventListener("keydown", press);
  // Enter and Space arrive as clicks without a click count.
  table.columns.forEach((node, column) => node.addEventListener("click", (event) => event.detail || choose(column)));
}
