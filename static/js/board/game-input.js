// A game as the subject of the pointer and the keyboard.
import { isOver } from "../offline/kept.js";
import { _, list, ngettext } from "../shared/language.js";
import { run } from "./commands.js";
import { hideEnding, showEnding } from "./ending.js";
import { dropHint, hintedAction } from "./hints.js";
import { refuse, tell } from "./messages.js";
import { play, refuseUnknown, shown } from "./session.js";

/** @type {import("./subject.js").Subject} */
export const gameInput = {
  play,
  run: (name) => (name === "dismiss" ? dismiss() : name === "summary" ? summarise() : run(name)),
  takesMoves: () => Boolean(shown && !isOver(shown)),
  whenIdle: (by) => (by === "tap" ? showEnding() : refuse(_("This game is over."))),
  refuseUnknown,
  hintedAction,
  tapChoosesPlace: true,
};

function dismiss() {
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
