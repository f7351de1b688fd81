// A lesson: small tables on which the player makes every move.
/** @import { Choice } from "../board/dialogs.js" */
/** @import { Lesson } from "../board/first-visits.js" */
import { onRefused } from "../board/messages.js";
import { fetchPack } from "../offline/pack.js";
import { addressOf } from "../shared/addresses.js";
import { asProblem } from "../shared/api.js";
import { byId, setText } from "../shared/dom.js";
import { _ } from "../shared/language.js";
import { remember } from "../shared/storage.js";
import { describeAdvice } from "../table/words.js";
import { LAYOUT, LESSONS } from "./lesson-tables.js";
import { Line } from "./line.js";
import { setHeading, setTask } from "./panel.js";

/** The right move is marked after so long without one, or sooner after a wrong one. */
const [THINKING_MS, AFTER_SLIP_MS] = [9000, 1200];
const FIRST_GAMES = { first: "/play?suits=1&difficulty=easy", "black-widow": "/play?variant=black_widow&suits=2" };
let marking = 0;

/** @param {Lesson} lesson */
export function giveLesson(lesson) {
  const next = pathAskedFor();
  remember(`lesson.${lesson}`, true);
  setText(byId("leave"), _("Skip"));
  byId("leave").setAttribute("href", addressOf(next ?? FIRST_GAMES[lesson]));
  /** @type {Choice[]} */
  const onwards = next
    ? [{ label: _("On to your game"), style: "primary", path: next }]
    : [
        {
          label: lesson === "first" ? _("Play an easy game") : _("Play Black Widow"),
          style: "primary",
          path: FIRST_GAMES[lesson],
        },
        { label: _("Daily puzzle"), path: "/puzzles/daily" },
      ];
  showTable(lesson, 0, onwards);
  // So that the puzzles that follow need no network.
  if (lesson === "first") fetchPack().catch(asProblem);
}

/** Only a path of this site is accepted, since anyone can make a link with a `next`. */
function pathAskedFor() {
  const path = new URLSearchParams(location.search).get("next");
  return path && /^\/(play|games\/\w+)(\?|$)/.test(path) ? path : null;
}

/** @type {(lesson: Lesson, index: number, onwards: Choice[]) => void} */
function showTable(lesson, index, onwards) {
  const tables = LESSONS[lesson];
  const { start, action, task, correction, praise } = tables[index];
  const line = new Line(start, {
    layout: LAYOUT,
    whyNot: (tried) => (tried === action ? null : correction),
    commands: { hint: mark },
    changed() {
      clearTimeout(marking);
      line.isOpen = false;
      const next = {
        label: _("Next"),
        style: /** @type {const} */ ("primary"),
        act: () => showTable(lesson, index + 1, onwards),
      };
      const isLast = index === tables.length - 1;
      byId("leave").hidden = isLast;
      setTask({ text: praise, good: true, choices: isLast ? onwards : [next] });
    },
  });

  function mark() {
    if (!line.isOpen || line.hintedAction()) return;
    line.pointOut(action);
    setTask({ text: task, note: describeAdvice(action, start) });
  }

  /** @param {number} ms */
  function markAfter(ms) {
    clearTimeout(marking);
    marking = setTimeout(mark, ms);
  }

  const progress = _("Table %(number)s of %(total)s", { number: index + 1, total: tables.length });
  setHeading(
    lesson === "first" ? _("The first lesson") : _("How Black Widow differs"),
    tables.length > 1 ? progress : "",
  );
  setTask({ text: task });
  onRefused(() => markAfter(AFTER_SLIP_MS));
  markAfter(THINKING_MS);
}
