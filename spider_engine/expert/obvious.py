"""The line that a simple strategy would play, as far as it can be foreseen."""

from collections.abc import Callable

from spider_daily.rules.actions import Command, Play
from spider_daily.rules.modes import Mode
from spider_daily.rules.positions import Position
from spider_daily.rules.steps import preview
from spider_daily.strategies import beginner
from spider_engine.expert.lines import turning_columns

LONGEST = 30

Strategy = Callable[[Mode, Position], Play | None]


def obvious_line(mode: Mode, start: Position, strategy: Strategy = beginner.hint) -> tuple[Play, ...]:
    """Empty if the strategy comes to no new card and no run."""
    plays: list[Play] = []
    table = start
    while len(plays) < LONGEST and (play := strategy(mode, table)):
        plays.append(play)
        table = preview(table, [play])
        if play is Command.DEAL or turning_columns(table) or table.completed != start.completed:
            return tuple(plays)
    return ()
