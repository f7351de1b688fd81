"""PySolFC's game numbers, so that deals can be compared with other programs."""

from pysol_cards.random import LCRandom31, MTRandom

from spider_daily.rules.cards import Card, deck
from spider_daily.rules.layouts import COLUMNS, TABLE_CARDS, Layout

_SUIT_ORDERS = {1: "C", 2: "CCHH", 4: "CSHD"}
_FIRST_MERSENNE_NUMBER = 32000
_TALL_COLUMNS = (0, 3, 6, 9)
# PySolFC's tall columns become our first four.
_COLUMN_ORDER = (*_TALL_COLUMNS, 1, 2, 4, 5, 7, 8)


def pysol_layout(number: int, suits: int) -> Layout:
    # The library's own `shuffle` helper picks the wrong generator at exactly 32000.
    generator = LCRandom31(number) if number < _FIRST_MERSENNE_NUMBER else MTRandom(number)
    talon: list[Card] = generator.shuffle(deck(_SUIT_ORDERS[suits]))
    piles: list[list[Card]] = [[] for _ in range(COLUMNS)]
    for column in (*range(COLUMNS),) * 4 + _TALL_COLUMNS + (*range(COLUMNS),):
        piles[column].append(talon.pop())
    cards = [piles[_COLUMN_ORDER[index % COLUMNS]][index // COLUMNS] for index in range(TABLE_CARDS)]
    while talon:
        row = [talon.pop() for _ in range(COLUMNS)]
        cards += [row[column] for column in _COLUMN_ORDER]
    return Layout.of(cards)
