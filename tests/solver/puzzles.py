"""Puzzles for the solver's tests."""

from app.rules.actions import Command
from app.rules.history import state_after
from app.rules.seeds import layout_for
from app.rules.variants import MODES
from app.solver.attempts import Puzzle

FIVE_DEALS = (Command.DEAL,) * 5
# plspider could not win this one either, so a search of it lasts as long as it is allowed to.
HARD_SEED = "pysol:14934"


def dealt(seed, slug="spider-4", actions=()):
    mode = MODES[slug]
    layout = layout_for(seed, mode.suits)
    return Puzzle(mode.variant, layout, state_after(mode.variant, layout, actions).position)


def wins(puzzle, actions):
    """Whether `actions` win from the puzzle's opening, as a game on the server would play them."""
    return state_after(puzzle.variant, puzzle.layout, actions).position.won
