// Which puzzle is on the table, and what its tries do to the rating and the streak.
/** @import { Choice } from "../board/dialogs.js" */
/** @import { KeptPack } from "../offline/pack.js" */
/** @import { Schemas } from "../shared/types.js" */
/** @import { Effort } from "./effort.js" */
/** @import { Puzzle } from "./puzzle.js" */
import { tell } from "../board/messages.js";
import { share } from "../board/sharing.js";
import { deliverAttempts, keepAttempt, onAttemptResult } from "../offline/attempts.js";
import { amendPack, bestPack, keptPack } from "../offline/pack.js";
import { addressOf } from "../shared/addresses.js";
import { api, asProblem } from "../shared/api.js";
import { element } from "../shared/dom.js";
import { modeTitle } from "../shared/format.js";
import { _, language, locale, ngettext } from "../shared/language.js";
import { keepEffort, takeUp } from "./effort.js";
import { showMistake } from "./mistake.js";
import { setFailure, setHeading, setTask } from "./panel.js";
import { playPuzzle } from "./puzzle.js";

const WAITING = {
  sent: "",
  offline: _("It is rated when the network is back."),
  "signed out": _("You are signed out, so it counts only once you sign in."),
};
const theme = new URLSearchParams(location.search).get("theme") ?? undefined;
/** @type {Choice} */
const NEXT = { label: _("Next puzzle"), style: "primary", act: showNext };
/** @type {(puzzle: string, result: Schemas["AttemptResult"]) => void} */
let hearResult = () => {};
let fetching = false;
/** Mistakes alternate with puzzles, and a skipped one waits for the next visit. */
let mayShowMistake = !theme;
const offeredMistakes = new Set();

onAttemptResult((puzzle, result) => hearResult(puzzle, result));

export function showNext() {
  return whenFetched(showNext, bestPack, (pack) => {
    const mistake = pack.mistakes.find(({ game, after }) => !offeredMistakes.has(`${game} ${after}`));
    const [puzzle] = pack.puzzles;
    if (mistake && pack.isFresh && mayShowMistake) {
      mayShowMistake = false;
      offeredMistakes.add(`${mistake.game} ${mistake.after}`);
      return showMistake(mistake.game, mistake.after, NEXT);
    }
    mayShowMistake = !theme;
    if (puzzle) return startPuzzle(puzzle);
    const text = pack.isFresh
      ? _("You have tried every puzzle of this kind.")
      : _("You have tried every puzzle that this device keeps. More come when the network is back.");
    setTask({ text, choices: [{ label: _("Learn"), path: "/learn" }] });
  });
}

export const showDaily = () => whenFetched(showDaily, bestPack, (pack) => startPuzzle(pack.daily, pack));

/** @param {string} id */
export function showPuzzleWithId(id) {
  const fetchPuzzle = async () =>
    keptPack()?.puzzles.find((puzzle) => puzzle.id === id) ??
    api("GET", "/api/v1/puzzles/{puzzle_id}", { path: { puzzle_id: id }, query: { solution: true } });
  return whenFetched(() => showPuzzleWithId(id), fetchPuzzle, startPuzzle);
}

/**
 * One fetch at a time, so that a second press skips no puzzle.
 * @template T
 * @param {() => void} again
 * @param {(theme?: string) => Promise<T>} fetch
 * @param {(fetched: T) => unknown} show
 */
async function whenFetched(again, fetch, show) {
  if (fetching) return;
  fetching = true;
  try {
    await show(await fetch(theme));
  } catch (error) {
    setFailure(error, again);
  } finally {
    fetching = false;
  }
}

/**
 * @param {Puzzle} puzzle
 * @param {KeptPack} [daily] the pack whose daily puzzle it is
 */
function startPuzzle(puzzle, daily) {
  const effort = takeUp(puzzle.id, Boolean(daily), Boolean(daily?.daily_solved));
  /** @type {Schemas["AttemptResult"] | null} */
  let result = null;
  let waiting = "";
  const title = daily ? _("Daily puzzle") : _("Puzzle");
  // One that was opened before midnight still counts for its day.
  const isOnItsDay = Boolean(daily && Date.now() < daily.keptUntil);

  /** @param {string[] | null} actions */
  function noted(actions) {
    keepEffort();
    if (!actions) return;
    keepAttempt(puzzle.id, { actions, nudged: effort.nudged, day: isOnItsDay ? daily?.day : null });
    amendPack({ puzzles: keptPack()?.puzzles.filter(({ id }) => id !== puzzle.id) });
    if (daily && isOnItsDay && effort.solved) {
      Object.assign(daily, { daily_solved: true, streak: daily.streak + 1 });
      if (keptPack()?.day === daily.day) amendPack({ daily_solved: true, streak: daily.streak });
    }
    deliverAttempts().then((delivery) => {
      waiting = WAITING[delivery];
      rewrite();
    }, asProblem);
  }

  /** The puzzle's idea is named only now, since it would give the solution away. */
  function afterwards() {
    setHeading(title, element("a", { href: addressOf(`/principles/${puzzle.themes.at(-1)}`) }, puzzle.idea ?? ""));
    const streak = result?.streak ?? daily?.streak ?? 0;
    const notes = [
      daily?.daily_solved &&
        ngettext("That makes %(count)s daily puzzle in a row.", "That makes %(count)s daily puzzles in a row.", streak),
      daily && effort.revealed && _("It does not count for the streak, since you have seen the solution."),
      result ? ratingText(result) : waiting,
    ];
    const note = notes.filter(Boolean).join(" ");
    if (!daily?.daily_solved) return { note, choices: [NEXT] };
    const sharing = () => share(shareLine(daily.day, puzzle, effort, streak), _("Copied. It gives no move away."));
    /** @type {Choice[]} */
    const choices = [
      { label: _("Share"), style: "primary", act: sharing },
      { label: _("Next"), act: showNext },
    ];
    return { note, choices };
  }

  const query = theme ? `?${new URLSearchParams({ theme })}` : "";
  history.replaceState(null, "", addressOf(daily ? "/puzzles/daily" : `/puzzles/${puzzle.id}${query}`));
  setHeading(title, daily ? `${dayName(daily.day)} · ${modeTitle(puzzle)}` : modeTitle(puzzle));
  const rewrite = playPuzzle(puzzle, { effort, noted, afterwards, isDaily: isOnItsDay });
  if (daily && !isOnItsDay) tell(_("This is an earlier day’s puzzle. Today’s comes when the network is back."));
  hearResult = (id, heard) => {
    if (id !== puzzle.id) return;
    result = heard;
    rewrite();
  };
}

/** @param {Schemas["AttemptResult"]} result */
function ratingText({ rating, rating_change: change, first_try_solved: isClean }) {
  const values = {
    rating: String(rating),
    change: new Intl.NumberFormat(language, { signDisplay: "always" }).format(change),
  };
  return isClean
    ? _("Your puzzle rating is %(rating)s (%(change)s).", values)
    : _("Your puzzle rating is %(rating)s (%(change)s), after a miss or a nudge.", values);
}

/** @param {string} day */
const dayName = (day) =>
  new Date(day).toLocaleDateString(locale, {
    day: "numeric",
    month: "long",
    timeZone: "UTC",
  });

/** @type {(day: string, puzzle: Puzzle, effort: Effort, streak: number) => string} */
function shareLine(day, { goal }, { tries, nudged }, streak) {
  const site = document.querySelector("meta[name=application-name]")?.getAttribute("content") ?? "";
  const marks = "⬜".repeat(Math.min(Math.max(tries - 1, 0), 9)) + (nudged ? "🟨" : "🟩");
  const heading = ngettext(
    "%(site)s, puzzle of %(day)s, %(count)s move",
    "%(site)s, puzzle of %(day)s, %(count)s moves",
    goal.moves,
    { site, day: dayName(day) },
  );
  return [heading, tries ? marks : "", `🔥${streak}`, location.origin + addressOf("/puzzles/daily")]
    .filter(Boolean)
    .join(" ");
}
