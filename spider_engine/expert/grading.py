"""How hard a deal is for someone who cannot see its cards."""

from statistics import fmean

from spider_daily.rules.layouts import STOCK_ROWS, Layout
from spider_daily.rules.modes import Mode
from spider_daily.rules.positions import opening
from spider_engine.expert.answers import Grade
from spider_engine.expert.player import Expert
from spider_engine.expert.sight import Shown

BUDGETS = (1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 18, 22, 27, 33, 40, 50, 64, 80)
"""One game at each strength. The weakest lose even with one suit."""
MOVE_COST = 0.0002
"""So little that any win is above any loss. It tells apart the deals that are always won."""


def grade(expert: Expert, mode: Mode, layout: Layout) -> Grade:
    """Each grade is about a third of the mode's deals."""
    score = ease(expert, mode, layout)
    bounds = expert.calibration
    return "hard" if score < bounds.hard_below else "easy" if score > bounds.easy_above else "medium"


def ease(expert: Expert, mode: Mode, layout: Layout) -> float:
    """The mean result: nearly 1 for a win, less if it is long, and a little for the progress of a loss.

    The games are by the ordinary rules, so that a deal has one grade whatever the options.
    """
    position = opening(layout)
    expert.set_game(mode.ordinary, position, all_shown(layout))
    games = (expert.play_through(position, budget) for budget in BUDGETS)
    return fmean(result * (1 - MOVE_COST * moves) for result, moves in games)


def all_shown(layout: Layout) -> Shown:
    """Every face-down and stock card, for `Expert.play_through` to deal from."""
    piles = enumerate(layout.columns)
    hidden = frozenset(
        (column, depth, card) for column, pile in piles for depth, card in enumerate(pile[:-1])
    )
    rows = frozenset((left, tuple(layout.next_row(left + 1))) for left in range(STOCK_ROWS))
    return Shown(hidden, rows)
