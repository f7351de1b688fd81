"""A layout is a whole deal, face-down cards and stock included. It is the only secret in a game."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from app.rules.cards import DECK_SIZE, SUITS, Card, deck, label, parse_card
from app.rules.errors import Malformed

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
        raise Malformed(f"there must be {COLUMNS} columns, not {len(columns)}")
    piles = [
        _parse_pile(f"column {number}", pile, height)
        for number, (pile, height) in enumerate(zip(columns, OPENING_HEIGHTS, strict=True), 1)
    ]
    cards = [piles[index % COLUMNS][index // COLUMNS] for index in range(TABLE_CARDS)]
    cards += _parse_pile("the stock", stock, DECK_SIZE - TABLE_CARDS)
    _check_deck(cards, suits)
    return Layout.of(cards)


def _parse_pile(name: str, pile: Sequence[str], size: int) -> list[Card]:
    if len(pile) != size:
        raise Malformed(f"{name} must hold {size} cards, not {len(pile)}")
    try:
        return [parse_card(card) for card in pile]
    except Malformed as error:
        raise Malformed(f"in {name}, {error}") from None


def _check_deck(cards: list[Card], suits: int) -> None:
    used = "".join(suit for suit in SUITS if any(card[1] == suit for card in cards))
    if len(used) != suits:
        raise Malformed(f"suits is {suits}, but the cards are of {len(used)}")
    given, wanted = Counter(cards), Counter(deck(used))
    if given != wanted:
        extra, missing = (", ".join(map(label, odd)) for odd in (given - wanted, wanted - given))
        raise Malformed(f"the cards are not eight runs: too many {extra}; too few {missing}")
