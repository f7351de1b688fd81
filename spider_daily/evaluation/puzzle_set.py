"""The puzzles as a test set. A strategy is handed each table as a game in progress, and is not told the goal.

So it may take longer than the puzzle allows. Even the strongest house player seldom takes a shortest line, and
that alone would hardly tell strategies apart.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from random import Random

from spider_daily.evaluation.faults import Idle
from spider_daily.evaluation.outcomes import Outcome
from spider_daily.game import Strategy, View, run_strategy
from spider_daily.puzzles import Puzzle, shipped
from spider_daily.puzzles.puzzle import reaches, tables_along
from spider_daily.rules.actions import Action, Move
from spider_daily.rules.steps import preview

MOST_MOVES = 30


class _Over(Exception):
    """Ends an attempt, also in the middle of a list of actions."""


def suits_a_strategy(puzzle: Puzzle) -> bool:
    """A few solutions play on past a card that stays face down, and no game has such a table."""
    tables = tables_along(puzzle.mode, puzzle.table, puzzle.solution[:-1])
    return not any(hidden and not cards for table in tables for hidden, cards in table.columns)


class Puzzles:
    unit, slug = "puzzle", "puzzles"

    def play(self, strategy: Strategy, seed: str, note: Callable[[Action], None]) -> None:
        """Until the goal, `MOST_MOVES`, a new card, or an action that is no move."""
        puzzle = shipped()[seed]
        game = puzzle.view.sample(Random(0))

        def play(action: Action) -> View:
            game.play(action)
            note(action)
            if not isinstance(action, Move) or game.hidden < puzzle.table.hidden:
                raise _Over
            if game.moves == MOST_MOVES or reaches(puzzle.goal, puzzle.table, game.position):
                raise _Over
            return game.view

        # To see no move at once is a miss here, and no sign of a missing `return`.
        with suppress(_Over, Idle):
            run_strategy(strategy, game.view, play)

    def outcome(self, seed: str, actions: Sequence[Action], seconds: float) -> Outcome:
        puzzle = shipped()[seed]
        moves = [each for each in actions if isinstance(each, Move)]
        reached = len(moves) == len(actions) and reaches(
            puzzle.goal, puzzle.table, preview(puzzle.table, moves)
        )
        return Outcome(seed, reached, runs=0, hidden=0, moves=len(actions), undos=0, seconds=seconds)
