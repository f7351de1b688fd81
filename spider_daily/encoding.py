"""A view as arrays: the observation and the action mask of `Spider-v0`."""

from functools import cache
from itertools import product
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from spider_daily.game import View, knowledge_of_view
from spider_daily.rules.actions import Action, Command, Move
from spider_daily.rules.cards import RANK_OF, RUN_LENGTH, SUITS, Card
from spider_daily.rules.knowledge import CARDS
from spider_daily.rules.layouts import COLUMNS, OPENING_HEIGHTS, STOCK_ROWS
from spider_daily.rules.modes import VARIANTS
from spider_daily.rules.positions import Column

Observation: TypeAlias = dict[str, Any]

ACTIONS: tuple[Action, ...] = (
    *(Move(*move) for move in product(range(COLUMNS), range(COLUMNS), range(1, RUN_LENGTH + 1))),
    *Command,
)
"""What each number of the action space plays."""

CODES = {card: code for code, card in enumerate(CARDS, 1)}
FACE_DOWN = len(CODES) + 1
# The face-down cards, and then a king to an ace on the opening card and on each dealt one.
TALLEST = max(OPENING_HEIGHTS) - 1 + (1 + STOCK_ROWS) * RUN_LENGTH

_UINT8, _INT8 = np.dtype(np.uint8), np.dtype(np.int8)
_STOCK_ROWS = list(np.arange(STOCK_ROWS + 1, dtype=np.int64))
_BACKS = [bytes([FACE_DOWN]) * hidden for hidden in range(max(OPENING_HEIGHTS))]
# For `bytes.translate`: what must descend by one in a group. It is the code, or with mixed groups the rank.
_BY_CARD, _BY_RANK = bytes(range(256)), bytes([0, *map(RANK_OF.__getitem__, CARDS)]).ljust(256, b"\0")
# The longest group that can end in each code, as one number. No card is 255.
_LONGEST = {
    code: int.from_bytes([255, *range(code + RUN_LENGTH - RANK_OF[card], code - 1, -1)])
    for card, code in CODES.items()
}


class Encoder:
    """Follows one game, and works out again only what an action has changed: mostly two columns."""

    def __init__(self, view: View) -> None:
        self._sequences = _BY_RANK if VARIANTS[view.variant].moves_mixed_groups else _BY_CARD
        self._columns: tuple[Column | None, ...] = (None,) * COLUMNS
        self._piles, self._needs, self._offers = [b""] * COLUMNS, [b""] * COLUMNS, [b""] * COLUMNS
        self._completed, self._runs = "", np.zeros(len(SUITS), _UINT8)

    def encode(self, view: View) -> tuple[Observation, NDArray[np.int8]]:
        """The arrays are the caller's to keep."""
        columns, stock_rows, completed = view.position
        for index, earlier in enumerate(self._columns):
            if columns[index] is not earlier:
                self._encode_column(index, *columns[index])
        self._columns = columns
        if completed != self._completed:
            self._completed, self._runs = completed, np.array([*map(completed.count, SUITS)], _UINT8)

        observation = {
            "columns": np.ndarray((COLUMNS, TALLEST), _UINT8, bytearray().join(self._piles)),
            "completed": self._runs.copy(),
            "stock_rows": _STOCK_ROWS[stock_rows],
            "unseen": np.frombuffer(bytearray(knowledge_of_view(view).copies), _UINT8),
        }
        mask = bytearray().join(map(b"".join(self._needs).translate, self._offers))
        mask.extend((view.can_deal, view.can_undo, view.can_redo))
        return observation, np.frombuffer(mask, _INT8)

    def _encode_column(self, index: int, hidden: int, cards: tuple[Card, ...]) -> None:
        codes, rank, size = bytes(map(CODES.__getitem__, cards)), 0, 0
        if codes:
            # The group ends at the first byte, from the top, that differs from the longest group's.
            sequence = codes.translate(self._sequences)
            differing = int.from_bytes(sequence) ^ _LONGEST[sequence[-1]]
            rank, size = _BY_RANK[codes[-1]], ((differing & -differing).bit_length() - 1) // 8
        self._piles[index] = (_BACKS[hidden] + codes).ljust(TALLEST, b"\0")
        self._needs[index], self._offers[index] = _need_and_offer(rank, size)


@cache
def _need_and_offer(rank: int, size: int) -> tuple[bytes, bytes]:
    """For a column whose top card has `rank`, 0 if it is empty, and from which `size` cards may move.

    Its need is a byte for each count, which stands for putting so many cards on `rank`. Its offer is a table
    for `bytes.translate` that turns a need into 1 if this column can meet it. Listing the legal moves instead
    would take as long as all the rest of a step.
    """
    offer = bytearray(256)
    for count in range(1, size + 1):
        for onto in (0, rank + count):
            offer[onto * RUN_LENGTH + count - 1] = 1
    return bytes(range(rank * RUN_LENGTH, (rank + 1) * RUN_LENGTH)), bytes(offer)
