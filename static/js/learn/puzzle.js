// One puzzle on the table. Undo and retry are free, and the first try that is finished is the rated one.
/** @import { Choice } from "../board/dialogs.js" */
/** @import { Schemas } from "../shared/types.js" */
/** @import { Effort } from "./effort.js" */
import { ask } from "../board/dialogs.js";
import { table } from "../board/surface.js";
import { UNKNOWN, parseMove } from "../rules/cards.js";
import { legalMoves } from "../rules/judge.js";
import { reaches } from "../rules/puzzles.js";
import { _, label, ngettext } from "../shared/language.js";
import { rankName } from "../table/words.js";
import { Line } from "./line.js";
import { setTask } from "./panel.js";
import { showSolution } from "./solution.js";

/**
 * @typedef {Schemas["PuzzleView"]} Puzzle
 * @typedef {object} Sitting what the page does around a puzzle
 * @property {Effort} effort which this changes as the player goes on
 * @property {boolean} isDaily
 * @property {(actions: string[] | null) => void} noted hears of each change, with the try if the server needs it
 * @property {() => {note: string, choices: Choice[]}} afterwards
 */

/**
 * @type {(puzzle: Puzzle, sitting: Sitting) => () => void} gives a function that writes the panel again
 */
export function playPuzzle(puzzle, { effort, noted, afterwards, isDaily }) {
  const { columns, flags, goal } = puzzle;
  const steps = puzzle.steps ?? [];
  const start = { columns, flags, stock_rows: 0, completed: [] };
  let showsSolution = false;
  /** @type {Line} */
  const line = new Line(start, {
    changed,
    whyNot: (action) => (action === "deal" ? _("A puzzle has no deal.") : null),
    commands: { undo: () => line.undo(), hint: () => line.isOpen && nudge() },
  });
  const isSolved = () => reaches(goal.kind, start, line.position);
  const movesLeft = () => goal.moves - line.actions.length;
  const undo = { label: _("Undo"), act: () => line.undo() };
  const solution = { label: _("Solution"), act: confirmReveal };

  function changed() {
    const stuck = ![...legalMoves(flags, line.position)].some(
      ({ from }) => line.position.columns[from].cards[0] !== UNKNOWN,
    );
    line.isOpen = !isSolved() && movesLeft() > 0 && !stuck;
    if (!line.isOpen) finish(isSolved());
    write();
  }

  /** @param {boolean} solved */
  function finish(solved) {
    if (effort.solved || effort.revealed) return;
    const counts = solved || !effort.tries;
    Object.assign(effort, { tries: effort.tries + 1, solved });
    noted(counts ? [...line.actions] : null);
  }

  function write(note = ngettext("%(count)s move left.", "%(count)s moves left.", movesLeft())) {
    if (line.isOpen) {
      const nudging = { label: _("Nudge"), act: nudge };
      setTask({ text: goalText(puzzle), note, choices: [undo, nudging, solution] });
    } else if (isSolved()) {
      const { note: standing, choices } = afterwards();
      setTask({ text: _("Solved!"), good: true, note: standing, choices: [...choices, solution] });
    } else {
      const retry = { label: _("Try again"), style: /** @type {const} */ ("primary"), act: restart };
      const text = movesLeft() ? _("No move is left.") : _("The moves have run out.");
      setTask({ text, note: goalText(puzzle), choices: [retry, undo, solution] });
    }
  }

  function restart() {
    line.rewind(0);
    write();
  }

  /** From a line that has left the solution's, it starts again. */
  function nudge() {
    const strayed = line.actions.some((action, index) => action !== steps[index].action);
    if (strayed) line.rewind(0);
    const move = parseMove(steps[line.actions.length].action);
    if (!move) return;
    const [card] = line.position.columns[move.from].cards.slice(-move.count);
    const values = { name: puzzle.suits > 1 ? label(card) : rankName(card), column: move.from };
    effort.nudged ||= !effort.solved;
    noted(null);
    table.mark("hinted", table.nodesOf(move.from, move.count));
    write(
      strayed
        ? _("Back to the start. Move the %(name)s in column %(column)s first.", values)
        : _("Move the %(name)s in column %(column)s next.", values),
    );
  }

  function confirmReveal() {
    if (!isDaily || effort.solved || effort.revealed) return reveal();
    ask(_("See the solution?"), _("The daily puzzle will then not count for your streak."), [
      { label: _("Keep trying"), style: "primary" },
      { label: _("Show it"), act: reveal },
    ]);
  }

  function reveal() {
    const givesUp = !effort.tries && !effort.solved;
    effort.revealed ||= !effort.solved;
    effort.tries += Number(givesUp);
    noted(givesUp ? [] : null);
    showsSolution = true;
    showSolution(start, steps, { text: _("That reaches the goal."), choices: afterwards().choices });
  }

  if (effort.solved) for (const { action } of steps) line.push(action);
  line.isOpen = !effort.solved;
  write();
  return () => !showsSolution && isSolved() && write();
}

/** @param {Puzzle} puzzle */
function goalText({ goal: { kind, moves }, columns }) {
  const hasEmpty = columns.some(({ cards }) => !cards.length);
  if (kind === "run") return ngettext("Complete a run in %(count)s move.", "Complete a run in %(count)s moves.", moves);
  if (kind === "empty_column")
    return hasEmpty
      ? ngettext("Win one more empty column in %(count)s move.", "Win one more empty column in %(count)s moves.", moves)
      : ngettext("Empty a column in %(count)s move.", "Empty a column in %(count)s moves.", moves);
  return hasEmpty
    ? ngettext(
        "Uncover a face-down card in %(count)s move, and end with as many empty columns.",
        "Uncover a face-down card in %(count)s moves, and end with as many empty columns.",
        moves,
      )
    : ngettext("Uncover a face-down card in %(count)s move.", "Uncover a face-down card in %(count)s moves.", moves);
}
