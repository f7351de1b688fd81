// Help from the solver, which sees every card: "Can I still win?" and the all-seeing review.
/** @import { Game } from "../shared/types.js" */
/** @import { Choice } from "./dialogs.js" */
import { received } from "../offline/download.js";
import { keep } from "../offline/kept.js";
import { parseMove } from "../rules/cards.js";
import { api, asProblem } from "../shared/api.js";
import { _, ngettext } from "../shared/language.js";
import { autoplay, declareSolverLine } from "./autoplay.js";
import { isSignedOut } from "./connection.js";
import { CLOSE, ask } from "./dialogs.js";
import { explainFailure } from "./failures.js";
import { tell, withdrawOffer } from "./messages.js";
import { search } from "./searching.js";
import { kept, moment, savedGame } from "./session.js";
import { attempt, branch } from "./start.js";

const SHOW_PACE_MS = 650;

export function analyse() {
  return consult(
    (options) => api("POST", "/api/v1/games/{game_id}/analysis", options),
    ({ verdict, solution }, game) => {
      if (!solution) return explainNoWin(verdict, game);
      const asked = moment();
      const text = ngettext(
        "The solver, which sees every card, wins from here in %(count)s move. Watching it marks this game as assisted.",
        "The solver, which sees every card, wins from here in %(count)s moves. Watching it marks this game as assisted.",
        solution.length,
      );
      ask(_("Yes, you can still win"), text, [
        { label: _("Keep playing"), style: "primary" },
        { label: _("Show me"), act: () => attempt(() => show(solution, asked)) },
      ]);
    },
  );
}

export function review() {
  return consult(
    (options) => api("POST", "/api/v1/games/{game_id}/review", options),
    ({ last_winnable: moves, solution, afterwards, next_action: next }) => {
      if (moves === null || !solution) {
        return ask(
          _("No win found"),
          _("The solver found no win for this deal in the time it has. There may still be one."),
          [CLOSE],
        );
      }
      const title = !afterwards
        ? _("Still winnable as it stands")
        : moves
          ? _("Winnable after move %(moves)s", { moves })
          : _("Winnable from the deal");
      const sentences = [
        ngettext(
          "The solver wins from there in %(count)s move.",
          "The solver wins from there in %(count)s moves.",
          solution.length,
        ),
        ...(afterwards ? describeTurningPoint(moves + 1, next ?? "", afterwards === "unwinnable") : []),
        _("Playing on makes a new, unranked game."),
      ];
      ask(title, sentences.join(" "), [
        { label: _("Play on from there"), style: "primary", act: () => attempt(() => branch(moves)) },
        { label: _("Show me"), act: () => attempt(() => branch(moves).then(() => show(solution, moment()))) },
        CLOSE,
      ]);
    },
  );
}

/** @type {(number: number, action: string, proved: boolean) => string[]} */
function describeTurningPoint(number, action, proved) {
  const move = parseMove(action);
  const what = move
    ? _("Move %(number)s was from column %(from_column)s to column %(to_column)s.", {
        number,
        from_column: move.from,
        to_column: move.to,
      })
    : action === "deal"
      ? _("Move %(number)s was a deal.", { number })
      : _("Move %(number)s was an undo or a redo.", { number });
  return [
    what,
    proved
      ? _("After it, the game could no longer be won.")
      : _("After it, the solver found no win, though there may be one."),
    _("It sees the face-down cards, so that need not have been a mistake."),
  ];
}

/** @type {(solution: string[], asked: string) => Promise<void>} */
async function show(solution, asked) {
  const { id } = await savedGame();
  if (solution.length && moment() === asked) await declareSolverLine(solution);
  const before = kept;
  const marked = await api("POST", "/api/v1/games/{game_id}/assist", { path: { game_id: id } });
  if (marked.version === before.game.version) keep({ ...before, ...received(marked) });
  if (moment() !== asked) return tell(_("The game has moved on since the solver looked. Ask it again."));
  withdrawOffer();
  autoplay(solution, SHOW_PACE_MS);
}

/** @type {(verdict: string, game: Game) => void} */
function explainNoWin(verdict, { can_undo: canUndo }) {
  /** @type {Choice[]} */
  const choices = [{ label: _("Find the last winnable move"), style: "primary", act: review }, CLOSE];
  if (verdict !== "unwinnable") {
    ask(_("The solver cannot tell"), _("It found no win in the time it has. There may still be one."), choices);
  } else {
    const text = canUndo
      ? _("The solver tried every way on, and none wins. Undo may help.")
      : _("The solver tried every way on, and none wins.");
    ask(_("Not from here"), text, choices);
  }
}

/**
 * Ask the solver behind a dialog. Closing the dialog stops the search.
 * @template T
 * @param {(options: {path: {game_id: string}}) => Promise<T>} request
 * @param {(answer: T, game: Game) => unknown} present
 */
async function consult(request, present) {
  const text = _("The solver, which sees every card, is looking for a win. This can take several seconds.");
  const unwanted = ask(_("Thinking…"), text, [{ label: _("Cancel") }]);
  try {
    const game = await savedGame();
    const answer = await search((options) => request({ ...options, path: { game_id: game.id } }), unwanted);
    if (!unwanted.aborted) present(answer, game);
  } catch (error) {
    const problem = asProblem(error);
    if (unwanted.aborted) return;
    if (isSignedOut(problem)) explainFailure(error);
    else ask(_("No answer"), problem.message, [{ label: _("Try again"), act: () => consult(request, present) }, CLOSE]);
  }
}
