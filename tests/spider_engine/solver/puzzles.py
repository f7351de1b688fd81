"""Deals for the solver's tests."""

from spider_daily.rules.actions import Command
from spider_daily.rules.history import state_after
from spider_daily.rules.modes import MODES
from spider_daily.rules.seeds import layout_for
from spider_engine.solver.attempts import OpenTable
from spider_engine.solver.budget import Budget

FIVE_DEALS = (Command.DEAL,) * 5
# plspider could not win this one either, so a search of it lasts as long as it is allowed to.
HARD_SEED = "pysol:14934"


def counted(seconds):
    """A budget whose clock stands still, so that a busy machine changes nothing."""
    return Budget(seconds, clock=lambda: 0)


def dealt(seed, slug="spider-4", actions=()):
    mode = MODES[slug]
    layout = layout_for(seed, mode.suits)
    return OpenTable(mode, layout, state_after(mode, layout, actions).position)


def wins(start, actions):
    """Whether `actions` win from the start's opening, as a game on the server would play them."""
    return state_after(start.mode, start.layout, actions).position.won
