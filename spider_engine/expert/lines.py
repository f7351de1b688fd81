"""A line is the plays from a position to the next new card. This spells the search's steps out as legal moves."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from spider_daily.rules.actions import Command, Move, Play
from spider_daily.rules.cards import RANK_OF
from spider_daily.rules.modes import Mode
from spider_daily.rules.positions import Position, group_size
from spider_daily.rules.steps import preview


class Forecast(NamedTuple):
    """The network's, for a line's end. `Expert.chance` and `Expert.moves_to_win` give the calibrated figures."""

    wins: float
    moves: float


@dataclass(frozen=True, slots=True)
class Line:
    start: Position
    steps: tuple[Move, ...]
    """A step may carry a sequence of mixed suits, which takes several moves."""
    end: Position
    """Before any new card: a column with hidden cards and none face up is about to turn one."""
    deals: bool
    value: float
    """It is no chance: it also falls with each move that a win will still take."""
    forecast: Forecast
    price: float = 0.0
    """What its number of moves takes off the value."""
    caution: float = 0.0
    """The weight of the risk of losing in its score."""
    plays: tuple[Play, ...] | None = None
    """What `Expert.plays` gives, if that has been worked out."""

    @property
    def score(self) -> float:
        """What lines are chosen by. The win counts for more while it is in doubt, and its moves once it is not."""
        return self.value - self.price - self.caution * (1 - self.forecast.wins) ** 2

    @property
    def turning(self) -> list[int]:
        return turning_columns(self.end)

    @property
    def aim(self) -> tuple[str, tuple[int, ...]]:
        """Lines from one stretch with the same aim are the same idea."""
        removes = self.end.completed != self.start.completed
        return self.end.completed, () if removes else tuple(self.turning)


def turning_columns(position: Position) -> list[int]:
    return [index for index, (hidden, cards) in enumerate(position.columns) if hidden and not cards]


def empty_columns(position: Position) -> list[int]:
    return [index for index, (hidden, cards) in enumerate(position.columns) if not hidden and not cards]


def same_table(first: Position, second: Position) -> bool:
    """Whether they have the same columns, in any order."""
    return sorted(first.columns) == sorted(second.columns)


def plays_of(mode: Mode, line: Line) -> list[Play]:
    """Legal plays, which stop at the first new card even if parked cards are still to be fetched back."""
    plays: list[Play] = []
    position = line.start
    for step in line.steps:
        for move in single_moves(mode, position, step):
            plays.append(move)
            position = preview(position, [move])
            if not position.columns[move.source].cards and position.columns[move.source].hidden:
                return plays
    return [*plays, Command.DEAL] if line.deals else plays


def single_moves(mode: Mode, position: Position, step: Move) -> list[Move]:
    """Park the upper parts of a sequence on cards one higher, move the lowest, and fetch the others back."""
    cards = position.columns[step.source].cards[-step.count :]
    if group_size(mode, cards) == step.count:
        return [step]
    hosts = {RANK_OF[pile[-1]]: index for index, (_, pile) in enumerate(position.columns) if pile}
    spare = [index for index in empty_columns(position) if index != step.target]
    parked: list[tuple[list[int], int]] = []
    groups: list[int] = []
    while cards:
        groups.append(group_size(mode, cards))
        host, cards = hosts.get(RANK_OF[cards[-groups[-1]]] + 1), cards[: -groups[-1]]
        if cards and host is not None:
            parked.append((groups, host))
            groups = []
    return [
        *(move for part, host in parked for move in _carry(part, step.source, host, spare)),
        *_carry(groups, step.source, step.target, spare),
        *(move for part, host in reversed(parked) for move in _carry(part, host, step.target, spare)),
    ]


def _carry(groups: Sequence[int], source: int, target: int, spare: Sequence[int]) -> Iterator[Move]:
    """Move groups of these sizes, top one first, by way of empty columns, as in the Tower of Hanoi."""
    if len(groups) == 1:
        yield Move(source, target, groups[0])
        return
    waiting, *others = spare
    upper = max(1, len(groups) - 2 ** len(others))
    yield from _carry(groups[:upper], source, waiting, others)
    yield from _carry(groups[upper:], source, target, others)
    yield from _carry(groups[:upper], waiting, target, others)
