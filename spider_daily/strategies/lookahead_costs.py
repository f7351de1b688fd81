"""How untidy a table is, judged by its face-up cards. Lower is better; the weights were tuned by self-play."""

from itertools import pairwise
from math import sqrt
from typing import NamedTuple

from spider_daily.rules.cards import RANK_OF, SUITS
from spider_daily.rules.layouts import COLUMNS
from spider_daily.rules.modes import Mode
from spider_daily.rules.positions import Position

# A column is one byte a card, bottom card first, which is quick to cut, join and hash.
Table = tuple[bytes, ...]
_SUIT_STEP = 16
_CODES = {card: _SUIT_STEP * SUITS.index(card[1]) + rank for card, rank in RANK_OF.items()}
_FACE_DOWN = b"\xff"
_AVERAGE_RANK = 7

MOVE_PRICE = 10

# The costs of a column.
_CARD = 20
_FACE_DOWN_CARD = 640
_ANY_FACE_DOWN = 880
_RANK_ON_FACE_DOWN = -18
_OFF_SUIT = 550
_GAP = 220
_RISE = 130
# Times the square root of the face-down cards, gaps and rises, so that nearly clear columns come first.
_OBSTACLES = 400
_RUN_SQUARED_AFTER_LAST_DEAL = -3
_EMPTY_AFTER_LAST_DEAL = -320
# An empty column blocks the deal, so while there is stock, filling one must be worth more than a move.
_EMPTY_BEFORE_DEAL = 2 * MOVE_PRICE

# Added for a table on which a card has just been turned or a run removed.
_PROGRESS = -300
_ANY_EMPTY = -800
_EACH_EMPTY = -1150
_EACH_RANK_TO_BUILD_ON = -170
_DEAD_END = 100_000


class Group(NamedTuple):
    """Cards that may move together, with the rank and suit of the bottom one."""

    size: int
    rank: int
    suit: int
    splits_run: bool


class Pile(NamedTuple):
    """What the search needs to know about a column."""

    cost: int
    height: int = 0
    rank: int = 0
    """The top card's rank; 0 if there is none to see."""
    suit: int = 0
    run: int = 0
    groups: tuple[Group, ...] = ()
    turns_card: bool = False


def table_of(position: Position) -> Table:
    return tuple(
        _FACE_DOWN * hidden + bytes(_CODES[card] for card in cards) for hidden, cards in position.columns
    )


class Appraiser(dict[bytes, Pile]):
    """Describes each column once, however many tables it appears in."""

    def __init__(self, mode: Mode, position: Position) -> None:
        self.has_stock = position.stock_rows > 0
        self.must_fill = self.has_stock and not mode.deal_on_empty
        self._mixed_groups = mode.variant.moves_mixed_groups
        self[b""] = Pile(_EMPTY_BEFORE_DEAL if self.must_fill else _EMPTY_AFTER_LAST_DEAL)

    def __missing__(self, column: bytes) -> Pile:
        if cards := column.lstrip(_FACE_DOWN):
            groups = self._groups(cards)
            run = next(group.size for group in groups if not group.splits_run)
            suit, rank = divmod(cards[-1], _SUIT_STEP)
            pile = Pile(self._cost(len(column) - len(cards), cards), len(column), rank, suit, run, groups)
        else:
            pile = Pile(_CARD + self._cost(len(column) - 1, b""), len(column), turns_card=True)
        self[column] = pile
        return pile

    def prospects(self, table: Table) -> int:
        """Added where a line ends by turning a card or removing a run: the room to go on from there."""
        if self.must_fill and sum(map(len, table)) < COLUMNS:
            return _DEAD_END
        empty = table.count(b"")
        # Nothing goes on an ace.
        ranks = {self[column].rank for column in table} - {0, 1}
        return (
            _PROGRESS + _ANY_EMPTY * bool(empty) + _EACH_EMPTY * empty + _EACH_RANK_TO_BUILD_ON * len(ranks)
        )

    def _cost(self, hidden: int, cards: bytes) -> int:
        cost = _CARD * (hidden + len(cards))
        if hidden:
            rank = cards[0] % _SUIT_STEP if cards else _AVERAGE_RANK
            cost += _ANY_FACE_DOWN + _FACE_DOWN_CARD * hidden + _RANK_ON_FACE_DOWN * rank
        obstacles, runs = hidden, [1]
        for lower, upper in pairwise(cards):
            if lower == upper + 1:
                runs[-1] += 1
                continue
            runs.append(1)
            drop = lower % _SUIT_STEP - upper % _SUIT_STEP
            cost += _OFF_SUIT if drop == 1 else _GAP if drop > 1 else _RISE
            obstacles += drop != 1
        if not self.has_stock:
            cost += _RUN_SQUARED_AFTER_LAST_DEAL * sum(run * (run - 1) for run in runs)
        return cost + round(_OBSTACLES * sqrt(obstacles))

    def _groups(self, cards: bytes) -> tuple[Group, ...]:
        groups = []
        for size, card in enumerate(reversed(cards), 1):
            beneath = cards[-size - 1] if size < len(cards) else 0
            suit, rank = divmod(card, _SUIT_STEP)
            groups.append(Group(size, rank, suit, splits_run=beneath == card + 1))
            if not (beneath % _SUIT_STEP == rank + 1 if self._mixed_groups else beneath == card + 1):
                break
        return tuple(groups)
