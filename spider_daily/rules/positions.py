"""A position is what a player sees. It counts the face-down cards but does not know them."""

from collections.abc import Callable
from functools import cache, lru_cache
from operator import itemgetter
from typing import NamedTuple

from spider_daily.rules.actions import Move
from spider_daily.rules.cards import RANK_OF, RUNS_TO_WIN, Card
from spider_daily.rules.layouts import OPENING_HEIGHTS, STOCK_ROWS, Layout
from spider_daily.rules.modes import Mode


class Column(NamedTuple):
    hidden: int
    cards: tuple[Card, ...]
    """Face up, bottom card first. Empty only in an empty column."""


_EMPTY = Column(0, ())
_HIDDEN: Callable[[Column], int] = itemgetter(0)
# There are few different moves, and looking one up is much faster than making it.
_move = cache(Move)


class Position(NamedTuple):
    columns: tuple[Column, ...]
    stock_rows: int
    completed: str
    """The suit of each removed run, in the order removed."""

    @property
    def won(self) -> bool:
        return len(self.completed) == RUNS_TO_WIN

    @property
    def hidden(self) -> int:
        return sum(map(_HIDDEN, self.columns))

    @property
    def on_table(self) -> int:
        return sum(hidden + len(cards) for hidden, cards in self.columns)

    def to_text(self) -> str:
        """The stored form: stock rows and removed runs, then each column's hidden count and cards."""
        columns = "|".join([f"{hidden}{' '.join(cards)}" for hidden, cards in self.columns])
        return f"{self.stock_rows}{self.completed}|{columns}"

    @classmethod
    def from_text(cls, text: str) -> "Position":
        head, *columns = text.split("|")
        return cls(
            tuple([Column(int(column[0]), tuple(column[1:].split())) for column in columns]),
            int(head[0]),
            head[1:],
        )


def opening(layout: Layout) -> Position:
    columns = tuple(
        Column(height - 1, (layout.card_at(column, height - 1),))
        for column, height in enumerate(OPENING_HEIGHTS)
    )
    return Position(columns, STOCK_ROWS, "")


def can_deal(mode: Mode, position: Position) -> bool:
    return position.stock_rows > 0 and (mode.deal_on_empty or _EMPTY not in position.columns)


def group_size(mode: Mode, cards: tuple[Card, ...]) -> int:
    """How many cards from the top of a column may move together."""
    return sequence_size(cards, any_suits=mode.variant.moves_mixed_groups)


# Cached, since a move leaves eight of the ten columns as they were.
@lru_cache(maxsize=1024)
def sequence_size(cards: tuple[Card, ...], *, any_suits: bool) -> int:
    """How many cards from the top of a column descend by one."""
    size = 0
    for card in reversed(cards):
        if size and not (
            RANK_OF[card] == RANK_OF[cards[-size]] + 1 and (any_suits or card[1] == cards[-1][1])
        ):
            break
        size += 1
    return size


def legal_moves(mode: Mode, position: Position) -> list[Move]:
    """Every count to every column, empty ones included."""
    # By the rank that a column takes; the empty ones are under -1.
    takers: dict[int, tuple[int, ...]] = {}
    for target, (_, cards) in enumerate(position.columns):
        rank = RANK_OF[cards[-1]] - 1 if cards else -1
        takers[rank] = (*takers[rank], target) if rank in takers else (target,)
    empty_columns, any_suits = takers.get(-1, ()), mode.variant.moves_mixed_groups
    moves = []
    for source, (_, cards) in enumerate(position.columns):
        for count in range(1, sequence_size(cards, any_suits=any_suits) + 1):
            for target in takers.get(RANK_OF[cards[-count]], ()) + empty_columns:
                moves.append(_move(source, target, count))
    return moves
