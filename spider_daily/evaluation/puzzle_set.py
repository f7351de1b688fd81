"""The puzzles as a test set. A strategy is handed each table as a game in progress, and is not told the goal."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from random import Random

from spider_daily.evaluation.faults import Idle
from spider_daily.evaluation.outcomes import Outcome
from spider_daily.game import Strategy, View, run_strategy
from spider_daily.puzzles import Puzzle, shipped
from spider_daily.puzzles.puzzle import tables_along
from spider_daily.rules.actions import Action, Move


class _Over(Exception):
    """Ends an attempt, also in the middle of a list of actions."""


def suits_a_strategy(puzzle: Puzzle) -> bool:
    """A few solutions play on past a card that stays face down, and no game has such a table."""
    tables = tables_along(puzzle.mode, puzzle.table, puzzle.solution[:-1])
    return not any(hidden and not cards for table in tables for hidden, cards in table.columns)


class Puzzles:
    unit, slug = "puzzle", "puzzles"

    def play(self, strategy: Strategy, seed: str, note: Callable[[Action], None]) -> None:
        """Until the goal, the last move allowed, a new card, or an action that is no move."""
        puzzle = shipped()[seed]
        game = puzzle.view.sample(Random(0))

        def play(action: Action) -> View:
            game.play(action)
            note(action)
            if not isinstance(action, Move) or game.hidden < puzzle.table.hidden:
                raise _Over
            # No shorter line reaches the goal, so it need not be looked for sooner.
            if game.moves == puzzle.moves:
                raise _Over
            return game.view

        # To see no move at once is a miss here, and no sign of a missing `return`.
        with suppress(_Over, Idle):
            run_strategy(strategy, game.view, play)

    def outcome(self, seed: str, actions: Sequence[Action], seconds: float) -> Outcome:
        solved = all(isinstance(each, Move) for each in actions) and shipped()[seed].is_solved_by(actions)
        return Outcome(seed, solved, runs=0, hidden=0, moves=len(actions), undos=0, seconds=seconds)
