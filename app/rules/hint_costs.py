"""How untidy a table is, judged by its face-up cards. Lower is better."""

from itertools import pairwise
from typing import NamedTuple

from app.rules.cards import RANK_OF, SUITS
from app.rules.layouts import COLUMNS
from app.rules.positions import Position
from app.rules.variants import Variant

# A column is one byte a card, bottom card first, which is quick to cut, join and hash.
Table = tuple[bytes, ...]
_FACE_DOWN = 0xFF
_CODES = {card: 16 * SUITS.index(card[1]) + rank for card, rank in RANK_OF.items()}

MOVE_PRICE = 2
_CARD = 8
_FACE_DOWN_CARD = 60
_ANY_FACE_DOWN = 40
_OFF_SUIT = 40
_BREAK = 70
# An empty column blocks the deal, so while there is stock, filling one must be worth more than a move.
_EMPTY_BEFORE_DEAL = MOVE_PRICE + 1
_EMPTY_AFTER_LAST_DEAL = -30
_SPARE_COLUMN = -80
_DISTINCT_RANK = -3
_DEAD_END = 10_000


class Pile(NamedTuple):
    """What the search needs to know about a column."""

    cost: int
    height: int
    rank: int
    """Of the top card; 0 in an empty column."""
    suit: int
    run: int
    groups: tuple[tuple[int, int, int, bool], ...]
    """Each group that may move: its size, its bottom card's rank and suit, and whether it splits a run."""
    turns_card: bool
    is_one_run: bool


def table_of(position: Position) -> Table:
    return tuple(
        bytes([_FACE_DOWN] * hidden + [_CODES[card] for card in cards]) for hidden, cards in position.columns
    )


class Appraiser(dict[bytes, Pile]):
    """Describes each column once, however many tables it appears in."""

    def __init__(self, variant: Variant, position: Position) -> None:
        self.has_stock = position.stock_rows > 0
        self._mixed_groups = variant.moves_mixed_groups

    def __missing__(self, column: bytes) -> Pile:
        pile = self[column] = self._describe(column)
        return pile

    def cost(self, table: Table) -> int:
        return sum(self[column].cost for column in table)

    def prospects(self, table: Table) -> int:
        """Added where a line ends by turning a card or removing a run: room to go on from there."""
        if self.has_stock and sum(map(len, table)) < COLUMNS:
            return _DEAD_END
        return _SPARE_COLUMN * table.count(b"") + _DISTINCT_RANK * len(
            {self[column].rank for column in table}
        )

    def _describe(self, column: bytes) -> Pile:
        if not column:
            cost = _EMPTY_BEFORE_DEAL if self.has_stock else _EMPTY_AFTER_LAST_DEAL
            return Pile(cost, 0, 0, 0, 0, (), turns_card=False, is_one_run=True)
        cards = column.lstrip(bytes([_FACE_DOWN]))
        hidden = len(column) - max(1, len(cards))
        cost = _CARD * len(column) + (_ANY_FACE_DOWN + _FACE_DOWN_CARD * hidden if hidden else 0)
        for lower, upper in pairwise(cards):
            if lower != upper + 1:
                cost += _OFF_SUIT if lower % 16 == upper % 16 + 1 else _BREAK

        groups, run = [], 0
        for size, card in enumerate(reversed(cards), 1):
            beneath = column[-size - 1] if size < len(column) else _FACE_DOWN
            in_run = beneath == card + 1
            groups.append((size, card % 16, card // 16, in_run))
            if not in_run:
                run = run or size
                if not self._mixed_groups or beneath % 16 != card % 16 + 1:
                    break
        suit, rank = divmod(column[-1], 16)
        return Pile(cost, len(column), rank, suit, run, tuple(groups), not cards, run == len(column))
