"""Where two lines part in what matters. Each function gives an index in the better line, and one in the other."""

from collections.abc import Callable

from spider_daily.rules.modes import Mode
from spider_daily.rules.positions import Position
from spider_engine.expert.coaching.tables import Course, joins

KeyMoves = Callable[[Course, Course], tuple[int, int]]
Measure = Callable[[Mode, Position], int]
"""More is better."""


def first_difference(better: Course, other: Course) -> tuple[int, int]:
    return _own_plays(better, other)[0], _own_plays(other, better)[0]


def parting_and_detour(better: Course, other: Course) -> tuple[int, int]:
    """The better line's move where the two first part, against the other's first that it does without."""
    pairs = enumerate(zip(better.plays, other.plays, strict=False))
    parting = next((index for index, (ours, theirs) in pairs if ours != theirs), len(better.plays) - 1)
    return parting, _own_plays(other, better)[0]


def last_plays(better: Course, other: Course) -> tuple[int, int]:
    return len(better.plays) - 1, len(other.plays) - 1


def turn_and_irreversible_move(better: Course, other: Course) -> tuple[int, int]:
    """The better line's last move, against a move of the other's that could not be undone."""
    own = _own_plays(other, better)
    return len(better.plays) - 1, next(filter(other.is_irreversible, own), own[0])


def join_and_deal(better: Course, other: Course) -> tuple[int, int]:
    """The move after which the better line has more joins for good, against the other's deal."""
    key, _ = by_measure(lambda _mode, table: joins(table))(better, other)
    return key, len(other.plays) - 1


def by_measure(measure: Measure) -> KeyMoves:
    """The move that puts the better line ahead for good, against the other's last that lowered the measure."""

    def key_moves(better: Course, other: Course) -> tuple[int, int]:
        ours, theirs = ([measure(line.mode, table) for table in line.tables] for line in (better, other))
        behind = [index for index in range(len(better.plays)) if ours[index] <= theirs[-1]]
        own, others = _own_plays(better, other), _own_plays(other, better)
        # A move that both lines make is not what separates them.
        key = max((index for index in own if behind and index <= behind[-1]), default=own[0])
        return key, max((index for index in others if theirs[index + 1] < theirs[index]), default=others[-1])

    return key_moves


def _own_plays(line: Course, other: Course) -> list[int]:
    """Those that the other line does not make as often. If there are none, the last."""
    left, own = [_identity(other, index) for index in range(len(other.plays))], []
    for index in range(len(line.plays)):
        if (play := _identity(line, index)) in left:
            left.remove(play)
        else:
            own.append(index)
    return own or [len(line.plays) - 1]


def _identity(line: Course, index: int) -> tuple[str | None, str | None]:
    """The same card onto the same card, whichever columns they are in."""
    return line.moved_card(index), line.covered_card(index)
