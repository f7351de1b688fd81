"""Tables drawn as text: one string a column, bottom card first, face-down cards in brackets."""

from spider_daily.rules.cards import DECK_SIZE, RANKS
from spider_daily.rules.layouts import COLUMNS, Layout
from spider_daily.rules.modes import MODES
from spider_daily.rules.positions import Column, Position

SPIDER_4, BLACK_WIDOW_4 = MODES["spider-4"], MODES["black-widow-4"]


def run(suit, high="K", low="A"):
    return " ".join(rank + suit for rank in RANKS[RANKS.index(low) : RANKS.index(high) + 1][::-1])


def table(*drawn, stock="", completed="", others="KD"):
    """A layout and a position. Columns not drawn hold `others`; `stock` is the last row left to deal."""
    cards = ["KD"] * DECK_SIZE
    columns = []
    for index, text in enumerate([*drawn, *[others] * (COLUMNS - len(drawn))]):
        hidden = [word.strip("[]") for word in text.split() if word.startswith("[")]
        for depth, card in enumerate(hidden):
            cards[depth * COLUMNS + index] = card
        columns.append(Column(len(hidden), tuple(text.split()[len(hidden) :])))
    for index, card in enumerate(stock.split()):
        cards[DECK_SIZE - COLUMNS + index] = card
    return Layout.of(cards), Position(tuple(columns), 1 if stock else 0, completed)
