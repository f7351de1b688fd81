"""The game inside `Spider-v0`, kept in the bytes of its observation.

Playing a `Game` and encoding it at every step takes twice as long. The tests hold this to the rules in every mode.
"""

from functools import cache
from itertools import product
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from spider_daily.game import View, knowledge_of_view
from spider_daily.rules.actions import Action, Command, Move
from spider_daily.rules.cards import DECK_SIZE, RANK_OF, RUN_LENGTH, RUN_OF, RUNS_TO_WIN, SUITS
from spider_daily.rules.knowledge import CARDS
from spider_daily.rules.layouts import COLUMNS, OPENING_HEIGHTS, STOCK_ROWS, Layout
from spider_daily.rules.modes import VARIANTS

Observation: TypeAlias = dict[str, Any]

_MOVES = tuple(product(range(COLUMNS), range(COLUMNS), range(1, RUN_LENGTH + 1)))
_DEAL, _UNDO = len(_MOVES), len(_MOVES) + 1
ACTIONS: tuple[Action, ...] = (*(Move(*move) for move in _MOVES), Command.DEAL, Command.UNDO, Command.REDO)
"""What each number of the action space plays."""

CODES = {card: code for code, card in enumerate(CARDS, 1)}
FACE_DOWN = len(CODES) + 1
# The face-down cards, and then a king to an ace on the opening card and on each dealt one.
TALLEST = max(OPENING_HEIGHTS) - 1 + (1 + STOCK_ROWS) * RUN_LENGTH
_PER_CARD, _PER_RUN, _PER_WIN = 1.0, 10.0, 100.0

_UINT8, _INT8 = np.dtype(np.uint8), np.dtype(np.int8)
_STOCK_ROWS = list(np.arange(STOCK_ROWS + 1, dtype=np.int64))
_SUIT_OF_RUN = {bytes(CODES[card] for card in RUN_OF[suit]): index for index, suit in enumerate(SUITS)}
# For `bytes.translate`: what must descend by one in a group. It is the code, or with mixed groups the rank.
_BY_CARD, _BY_RANK = bytes(range(256)), bytes([0, *map(RANK_OF.__getitem__, CARDS)]).ljust(256, b"\0")
# The longest group that can end in each code, as one number. No card is 255.
_LONGEST = {
    code: int.from_bytes([255, *range(code + RUN_LENGTH - RANK_OF[card], code - 1, -1)])
    for card, code in CODES.items()
}

# Each column's codes, the same padded, its need and its offer; the stock rows; runs of each suit; and points.
_State: TypeAlias = tuple[list[tuple[bytes, bytes, bytes, bytes]], int, bytes, float]


class ByteTable:
    def __init__(self, view: View) -> None:
        self._sequences = _BY_RANK if VARIANTS[view.variant].moves_mixed_groups else _BY_CARD
        self._has_undo, self._deal_on_empty = view.rules["undo"], view.rules["deal_on_empty"]
        self._columns = [
            self._column(bytes([FACE_DOWN] * hidden + [CODES[card] for card in cards]))
            for hidden, cards in view.columns
        ]
        self._stock_rows, self._runs = view.stock_rows, bytes(map(view.completed.count, SUITS))
        self._unseen = bytearray(knowledge_of_view(view).copies)
        self._can_undo, self._can_redo = view.can_undo, view.can_redo
        self._undone: list[_State] = []
        self._earlier: list[_State] = []
        self._cards, self._shown = b"", bytearray(DECK_SIZE)
        self.points, self.won, self.allowed = 0.0, view.won, b""

    @classmethod
    def at_opening(cls, view: View, layout: Layout) -> "ByteTable":
        """One that can be played, since it has the cards."""
        table = cls(view)
        table._cards = bytes([CODES[layout.text[2 * place : 2 * place + 2]] for place in range(DECK_SIZE)])
        return table

    def encode(self) -> tuple[Observation, NDArray[np.int8]]:
        """The observation and the mask, which are the caller's to keep. It also sets `allowed`."""
        piles, padded, needs, offers = zip(*self._columns, strict=True)
        mask = bytearray().join(map(b"".join(needs).translate, offers))
        can_deal = self._stock_rows > 0 and (self._deal_on_empty or all(piles))
        mask.extend((can_deal, self._can_undo, self._can_redo))
        self.allowed = bytes(mask)
        return {
            "columns": np.ndarray((COLUMNS, TALLEST), _UINT8, bytearray().join(padded)),
            "completed": np.frombuffer(bytearray(self._runs), _UINT8),
            "stock_rows": _STOCK_ROWS[self._stock_rows],
            "unseen": np.frombuffer(self._unseen.copy(), _UINT8),
        }, np.frombuffer(mask, _INT8)

    def play(self, number: int) -> None:
        """An action that is `allowed`."""
        state = self._columns, self._stock_rows, self._runs, self.points
        if number >= _UNDO:
            taken, given = (self._earlier, self._undone) if number == _UNDO else (self._undone, self._earlier)
            given.append(state)
            self._columns, self._stock_rows, self._runs, self.points = taken.pop()
        else:
            if self._has_undo:
                self._earlier.append(state)
                self._undone.clear()
            self._columns = columns = self._columns.copy()
            if number == _DEAL:
                row = DECK_SIZE - self._stock_rows * COLUMNS
                self._stock_rows -= 1
                for index in range(COLUMNS):
                    self._settle(index, columns[index][0] + self._show(row + index))
            else:
                source, target, count = _MOVES[number]
                pile = columns[source][0]
                self._settle(source, pile[:-count])
                self._settle(target, columns[target][0] + pile[-count:])
        self._can_undo, self._can_redo = bool(self._earlier) and not self.won, bool(self._undone)

    def _settle(self, index: int, pile: bytes) -> None:
        """Remove a run from the top, and turn a card that is then there."""
        if (suit := _SUIT_OF_RUN.get(pile[-RUN_LENGTH:])) is not None:
            pile = pile[:-RUN_LENGTH]
            self._runs = bytes(count + (each == suit) for each, count in enumerate(self._runs))
            self.won = sum(self._runs) == RUNS_TO_WIN
            self.points += _PER_RUN + _PER_WIN * self.won
        if pile and pile[-1] == FACE_DOWN:
            pile = pile[:-1] + self._show((len(pile) - 1) * COLUMNS + index)
            self.points += _PER_CARD
        self._columns[index] = self._column(pile)

    def _show(self, place: int) -> bytes:
        if not self._shown[place]:
            self._shown[place] = True
            self._unseen[self._cards[place] - 1] -= 1
        return self._cards[place : place + 1]

    def _column(self, pile: bytes) -> tuple[bytes, bytes, bytes, bytes]:
        rank = size = 0
        if pile:
            # The group ends at the first byte, from the top, that differs from the longest group's.
            sequence = pile.translate(self._sequences)
            differing = int.from_bytes(sequence) ^ _LONGEST[sequence[-1]]
            rank, size = _BY_RANK[pile[-1]], ((differing & -differing).bit_length() - 1) // 8
        need, offer = _need_and_offer(rank, size)
        return pile, pile.ljust(TALLEST, b"\0"), need, offer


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
