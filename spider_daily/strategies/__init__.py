"""The two house players that need only plain Python, as strategies. They never undo."""

from spider_daily.game import View, mode_of_view
from spider_daily.rules.actions import Play
from spider_daily.strategies import beginner, lookahead

__all__ = ["level_1", "level_2"]


def level_1(view: View) -> Play | None:
    """The most obvious move, with no plan."""
    return beginner.hint(mode_of_view(view), view.position)


def level_2(view: View) -> Play | None:
    """A short search with fixed costs."""
    return lookahead.hint(mode_of_view(view), view.position)
