import { _, list, ngettext } from "../shared/language.js";
import { describeColumn } from "../table/words.js";
import { run } from "./commands.js";
import { isDialogOpen } from "./dialogs.js";
import { hideEnding } from "./ending.js";
import { dropHint } from "./hints.js";
import { announce, tell } from "./messages.js";
import { choose, picked, putBack, resize, sendToBest } from "./selection.js";
import { shown } from "./session.js";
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
  "?": "help",
};

/** @type {Record<string, () => void>} */
const TABLE_KEYS = {
  ArrowLeft: () => table.columns[(cursor + 9) % 10].focus(),
  ArrowRight: () => table.columns[(cursor + 1) % 10].focus(),
  Home: () => table.columns[0].focus(),
  End: () => table.columns[9].focus(),
  ArrowUp: () => resize(cursor, 1),
  ArrowDown: () => resize(cursor, -1),
  Escape: dismiss,
  s: summarise,
};

/** @param {KeyboardEvent} event */
function press(event) {
  if (!shown || event.altKey || isDialogOpen()) return;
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
    return name === "z" || name === "y" ? () => run(name === "y" || shiftKey ? "redo" : "undo") : null;
  if (name in COMMAND_KEYS) return () => run(COMMAND_KEYS[name]);
  // By place as well as by name, for keyboards whose digits need Shift.
  const typedDigit = /^\d$/.test(key);
  const digit = typedDigit ? key : /^Digit(\d)$/.exec(code)?.[1];
  if (!digit) return TABLE_KEYS[name];
  const column = (Number(digit) + 9) % 10;
  if (shiftKey && !typedDigit) return () => shown && announce(describeColumn(shown.columns[column], column));
  return () => (picked?.from === column ? sendToBest(column, picked.count) : choose(column));
}

function dismiss() {
  if (picked) return putBack();
  dropHint();
  hideEnding();
}

function summarise() {
  if (!shown) return;
  const { columns, completed, stock_rows: rows, moves } = shown;
  const hidden = columns.reduce((sum, column) => sum + column.hidden, 0);
  tell(
    list(
      [
        _("%(runs)s of 8 runs", { runs: completed.length }),
        ngettext("%(count)s deal left", "%(count)s deals left", rows),
        ngettext("%(count)s face down", "%(count)s face down", hidden),
        ngettext("%(count)s move", "%(count)s moves", moves),
      ],
      "unit",
    ),
  );
}

export function listenToKeyboard() {
  addEventListener("keydown", press);
  // Enter and Space arrive as clicks without a click count.
  table.columns.forEach((node, column) => node.addEventListener("click", (event) => event.detail || choose(column)));
}
