"""Where a game was lost: the last action after which the solver still finds a win."""

from spider_daily.rules.actions import Command
from spider_daily.rules.history import replay
from spider_daily.rules.positions import opening
from spider_daily.rules.records import Record
from spider_engine.solver.answers import Review, Solution
from spider_engine.solver.attempts import OpenTable, SearchMemory
from spider_engine.solver.budget import Budget
from spider_engine.solver.proving import SHORTENING_SECONDS
from spider_engine.solver.search import decide, shorten

_FIRST_PROBE_SECONDS = 0.02


def review(memory: SearchMemory, record: Record, budget: Budget) -> Review:
    """Bisect the game with quick searches, then again with ever longer ones beyond the last win found."""
    line, seconds = _main_line(record), budget.seconds
    searching = budget.part(max(seconds / 2, seconds - SHORTENING_SECONDS))
    won, lost = -1, len(line)
    solution: Solution | None = None
    probe_seconds = _FIRST_PROBE_SECONDS
    while won + 1 < lost and not searching.spent:
        # The end comes first: a game that was given up can often still be won.
        failed, probe = lost, lost - 1
        while won < probe and not searching.spent:
            found = decide(memory, line[probe][1], searching.part(probe_seconds))
            if found.verdict == "winnable":
                won, solution = probe, found.solution
            else:
                failed, lost = probe, probe if found.verdict == "unwinnable" else lost
            probe = (won + failed) // 2
        probe_seconds *= 4

    if solution is None:
        return Review(None, None, None)
    actions, table = line[won]
    solution = shorten(memory, table, solution, budget.part(SHORTENING_SECONDS))
    if won == len(line) - 1:
        return Review(actions, solution, None)
    return Review(actions, solution, "unwinnable" if lost == won + 1 else "unknown")


def _main_line(record: Record) -> list[tuple[int, OpenTable]]:
    """The positions that were never undone, each with the number of actions when the player last stood there.

    All later play went on from the next of them, so a loss there is a loss for the rest of the game.
    """
    mode, layout = record.mode, record.layout
    line = [(0, OpenTable(mode, layout, opening(layout)))]
    for state, entry in replay(mode, layout, record.actions):
        if entry.action is Command.UNDO:
            del line[-2:]
        line.append((state.moves, OpenTable(mode, layout, state.position)))
    return line
