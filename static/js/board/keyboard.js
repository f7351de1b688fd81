import { plural } from "./untyped.js";
import { run } from "./commands.js";
import { announce, tell } from "./messages.js";
import { choose, picked, putBack, resize, sendToBest } from "./selection.js";
import { shown } from "./session.js";
import { columnNodes } from "./table/table.js";
import { describeColumn } from "./table/words.js";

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
  "?": "help",
};
let cursor = 0;

/** @type {Record<string, () => void>} */
const TABLE_KEYS = {
  ArrowLeft: () => focusColumn((cursor + 9) % 10),
  ArrowRight: () => focusColumn((cursor + 1) % 10),
  Home: () => focusColumn(0),
  End: () => focusColumn(9),
  ArrowUp: () => resize(cursor, 1),
  ArrowDown: () => resize(cursor, -1),
  Escape: putBack,
  s: summarise,
};

/** @param {KeyboardEvent} event */
function press(event) {
  if (!shown || event.altKey || document.querySelector("dialog[open]")) return;
  const act = actionOf(event);
  if (!act) return;
  event.preventDefault();
  // A key held down must not deal the whole stock, or spend a ranked game's moves.
  if (!event.repeat || event.key.startsWith("Arrow")) act();
}

/** @param {KeyboardEvent} event */
function actionOf({ key, code, ctrlKey, metaKey, shiftKey }) {
  const name = key.length === 1 ? key.toLowerCase() : key;
  if (ctrlKey || metaKey) {
    return name === "z" || name === "y" ? () => run(name === "y" || shiftKey ? "redo" : "undo") : null;
  }
  if (name in COMMAND_KEYS) return () => run(COMMAND_KEYS[name]);
  // By place as well as by name, for keyboards whose digits need Shift.
  const typedDigit = /^\d$/.test(key);
  const digit = typedDigit ? key : /^Digit(\d)$/.exec(code)?.[1];
  if (!digit) return TABLE_KEYS[name];
  const column = (Number(digit) + 9) % 10;
  if (shiftKey && !typedDigit) return () => shown && announce(describeColumn(shown.columns[column], column));
  return () => (picked?.from === column ? sendToBest(column, picked.count) : choose(column));
}

/** @param {number} column */
function focusColumn(column) {
  columnNodes[column].focus();
}

function summarise() {
  if (!shown) return;
  const { columns, completed, stock_rows: rows, moves } = shown;
  const hidden = columns.reduce((sum, column) => sum + column.hidden, 0);
  tell(`${completed.length} of 8 runs, ${plural(rows, "deal")} left, ${hidden} face down, ${plural(moves, "move")}.`);
}

export function listenToKeyboard() {
  addEventListener("keydown", press);
  columnNodes.forEach((node, column) => {
    // Enter and Space arrive as clicks without a click count.
    node.addEventListener("click", (event) => event.detail || choose(column));
    node.addEventListener("focus", () => {
      columnNodes[cursor].tabIndex = -1;
      node.tabIndex = 0;
      cursor = column;
    });
  });
}
