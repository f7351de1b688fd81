"""Where a game was lost: the last action after which the solver still finds a win."""

from app.rules.actions import Command
from app.rules.history import replay
from app.rules.positions import opening
from app.rules.records import Record
from app.solver.attempts import Puzzle, Workbench
from app.solver.budget import Budget
from app.solver.jobs import TIDYING_SECONDS
from app.solver.outcomes import Review, Solution
from app.solver.search import decide, shorten

_FIRST_PROBE_SECONDS = 0.02


def review(bench: Workbench, record: Record, seconds: float) -> Review:
    """Bisect the game with quick searches, then again with ever longer ones beyond the last win found."""
    line, budget = _main_line(record), Budget(seconds)
    searching = budget.part(max(seconds / 2, seconds - TIDYING_SECONDS))
    won, lost = -1, len(line)
    solution: Solution | None = None
    probe_seconds = _FIRST_PROBE_SECONDS
    while won + 1 < lost and not searching.spent:
        # The end comes first: a game that was given up can often still be won.
        failed, probe = lost, lost - 1
        while won < probe and not searching.spent:
            outcome = decide(bench, line[probe][1], searching.part(probe_seconds))
            if outcome.verdict == "winnable":
                won, solution = probe, outcome.solution
            else:
                failed, lost = probe, probe if outcome.verdict == "unwinnable" else lost
            probe = (won + failed) // 2
        probe_seconds *= 4

    if solution is None:
        return Review(None, None, None)
    actions, puzzle = line[won]
    solution = shorten(bench, puzzle, solution, budget.part(TIDYING_SECONDS))
    if won == len(line) - 1:
        return Review(actions, solution, None)
    return Review(actions, solution, "unwinnable" if lost == won + 1 else "unknown")


def _main_line(record: Record) -> list[tuple[int, Puzzle]]:
    """The positions that were never undone, each with the number of actions when the player last stood there.

    All later play went on from the next of them, so a loss there is a loss for the rest of the game.
    """
    variant, layout = record.mode.variant, record.layout
    line = [(0, Puzzle(variant, layout, opening(layout)))]
    for state, entry in replay(variant, layout, record.actions):
        if entry.action is Command.UNDO:
            del line[-2:]
        line.append((state.moves, Puzzle(variant, layout, state.position)))
    return line
