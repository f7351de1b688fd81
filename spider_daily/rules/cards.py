"""A card is two letters, rank then suit: `TH` is the ten of hearts."""

from spider_daily.rules import reasons
from spider_daily.rules.errors import Malformed, quoted

Card = str

RANKS = "A23456789TJQK"
SUITS = "SHDC"
RUN_LENGTH = len(RANKS)
RUNS_TO_WIN = 8
DECK_SIZE = RUN_LENGTH * RUNS_TO_WIN

RANK_OF: dict[Card, int] = {rank + suit: index + 1 for index, rank in enumerate(RANKS) for suit in SUITS}
RUN_OF: dict[str, tuple[Card, ...]] = {suit: tuple(rank + suit for rank in RANKS[::-1]) for suit in SUITS}

# Phones add a variation selector to a suit symbol.
_TYPED = str.maketrans("♠♥♦♣♤♡♢♧", SUITS * 2, " \t\u00a0\ufe0e\ufe0f")


def parse_card(text: str) -> Card:
    """Read a card as people type it: `TH`, `th`, `10H` or `10♥`."""
    card = text.translate(_TYPED).upper().replace("10", "T")
    if card not in RANK_OF:
        raise Malformed(reasons.NOT_A_CARD(given=quoted(text)))
    return card


def deck(suits: str) -> list[Card]:
    """Eight runs of ace to king, cycling through `suits`."""
    return [rank + suits[run % len(suits)] for run in range(RUNS_TO_WIN) for rank in RANKS]
