"""What the coach says of a game, and finding the coach. It needs the engine, so only the whole project has one."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib.metadata import EntryPoint, entry_points
from typing import TypeAlias

from spider_daily.rules.positions import Position


class NoCoach(Exception):
    """The text says what to install."""


@dataclass(frozen=True, slots=True)
class Line:
    """What the coach would play from a table, up to the next new card."""

    table: Position
    actions: tuple[str, ...]
    reason: str
    steps: tuple[str, ...]
    """A sentence for each action. Columns count from 0, as in actions."""


@dataclass(frozen=True, slots=True)
class Mistake:
    """A decision that had a better line."""

    move: int
    """The number of its first action, counted from 1."""
    played: tuple[str, ...]
    better: Line
    principle: str | None
    principle_title: str | None
    chance: float
    """Of winning with the better line."""
    trusted: bool
    """False where the coach has seen too few such games for `chance` to be more than a rough figure."""
    lost: float
    moves_lost: int
    """0 in a game that was not won, since only wins are ranked by their moves first."""
    cost: float
    """`lost` and `moves_lost` as one figure, to sort by."""


@dataclass(frozen=True, slots=True)
class Explanation:
    summary: str
    advice: str
    accuracy: float | None
    opening: float
    """`opening + cards - play - chance_left` is 1 for a win, and otherwise 0."""
    cards: float
    play: float
    chance_left: float
    chance_left_trusted: bool
    mistakes: tuple[Mistake, ...]
    """The costliest first."""
    next_line: Line | None
    """From the last table, unless the game is won or nothing leads to a new card."""


Coach: TypeAlias = Callable[[str], Explanation]
"""Takes a record as text."""


def find_coach() -> EntryPoint:
    """Its `load` gives a `Coach`. That takes seconds, and half a minute the first time."""
    for offered in entry_points(group="spider_daily.coach"):
        return offered
    raise NoCoach(
        "the coach needs Numba and comes with the whole project. Install that in place of the library: "
        'pip install "git+$REPO", which is the same address without #subdirectory=library'
    )
