"""A layout is a whole deal, face-down cards and stock included. It is the only secret in a game."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from spider_daily.rules import reasons
from spider_daily.rules.cards import DECK_SIZE, SUITS, Card, deck, parse_card
from spider_daily.rules.errors import Malformed, located

COLUMNS = 10
STOCK_ROWS = 5
TABLE_CARDS = DECK_SIZE - STOCK_ROWS * COLUMNS
OPENING_HEIGHTS = tuple(len(range(column, TABLE_CARDS, COLUMNS)) for column in range(COLUMNS))


@dataclass(frozen=True, slots=True)
class Layout:
    """The 104 cards as one text, in the order dealt: round the columns, then the stock."""

    text: str

    @classmethod
    def of(cls, cards: Iterable[Card]) -> "Layout":
        return cls("".join(cards))

    def card_at(self, column: int, depth: int) -> Card:
        """The card dealt to `column` with `depth` cards beneath it."""
        return self._card(depth * COLUMNS + column)

    def next_row(self, rows_left: int) -> list[Card]:
        start = DECK_SIZE - rows_left * COLUMNS
        return [self._card(start + column) for column in range(COLUMNS)]

    @property
    def columns(self) -> list[list[Card]]:
        return [
            [self.card_at(column, depth) for depth in range(height)]
            for column, height in enumerate(OPENING_HEIGHTS)
        ]

    @property
    def stock(self) -> list[Card]:
        return [self._card(index) for index in range(TABLE_CARDS, DECK_SIZE)]

    def _card(self, index: int) -> Card:
        return self.text[2 * index : 2 * index + 2]


def parse_layout(columns: Sequence[Sequence[str]], stock: Sequence[str], suits: int) -> Layout:
    """Check cards that someone gives. Any suits will do, as long as there are `suits` of them."""
    if len(columns) != COLUMNS:
        raise Malformed(reasons.COLUMN_COUNT(wanted=COLUMNS, given=len(columns)))
    piles = [_parse_column(column, pile) for column, pile in enumerate(columns)]
    cards = [piles[index % COLUMNS][index // COLUMNS] for index in range(TABLE_CARDS)]
    cards += _parse_stock(stock)
    _check_deck(cards, suits)
    return Layout.of(cards)


def _parse_column(column: int, pile: Sequence[str]) -> list[Card]:
    if len(pile) != OPENING_HEIGHTS[column]:
        raise Malformed(reasons.COLUMN_SIZE(column=column, wanted=OPENING_HEIGHTS[column], given=len(pile)))
    with located(reasons.IN_COLUMN, column=column):
        return [parse_card(card) for card in pile]


def _parse_stock(stock: Sequence[str]) -> list[Card]:
    if len(stock) != DECK_SIZE - TABLE_CARDS:
        raise Malformed(reasons.STOCK_SIZE(wanted=DECK_SIZE - TABLE_CARDS, given=len(stock)))
    with located(reasons.IN_STOCK):
        return [parse_card(card) for card in stock]


def _check_deck(cards: list[Card], suits: int) -> None:
    used = "".join(suit for suit in SUITS if any(card[1] == suit for card in cards))
    if len(used) != suits:
        raise Malformed(reasons.SUIT_COUNT(wanted=suits, given=len(used)))
    given, wanted = Counter(cards), Counter(deck(used))
    if given != wanted:
        raise Malformed(
            reasons.NOT_EIGHT_RUNS(extra_cards=list(given - wanted), missing_cards=list(wanted - given))
        )
