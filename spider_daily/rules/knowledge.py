"""What a player knows of a deal: where each card that they have seen was dealt, and which cards are left."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain
from random import Random, shuffle
from typing import NamedTuple

from spider_daily.rules.cards import DECK_SIZE, RANKS, RUN_OF, RUNS_TO_WIN, SUITS, Card
from spider_daily.rules.layouts import COLUMNS, OPENING_HEIGHTS, TABLE_CARDS, Layout
from spider_daily.rules.positions import Position

CARDS = tuple(rank + suit for suit in SUITS for rank in RANKS)
_NUMBERS = {card: number for number, card in enumerate(CARDS)}
_UNSEEN = "??"

Sighting = tuple[int, Card]
"""A place in the layout, and its card."""


class Knowledge(NamedTuple):
    layout: Layout
    """The layout, with `??` wherever the card has never been seen."""
    copies: bytes
    """How many of each of `CARDS` have never been seen."""

    @classmethod
    def of_deck(cls, suits: str) -> "Knowledge":
        copies = [bytes([RUNS_TO_WIN // len(suits) * (suit in suits)]) * len(RANKS) for suit in SUITS]
        return cls(Layout(_UNSEEN * DECK_SIZE), b"".join(copies))

    @property
    def unseen(self) -> tuple[Card, ...]:
        """The unseen cards, sorted by suit and rank so that the order gives nothing away."""
        return _listed(self.copies)

    def after(self, sightings: Iterable[Sighting]) -> "Knowledge":
        text, copies = self.layout.text, bytearray(self.copies)
        for place, card in sightings:
            if text[2 * place] == "?":
                text = text[: 2 * place] + card + text[2 * place + 2 :]
                copies[_NUMBERS[card]] -= 1
        return Knowledge(Layout(text), bytes(copies))

    def sightings(self) -> list[Sighting]:
        cards = (self.layout.text[2 * place : 2 * place + 2] for place in range(DECK_SIZE))
        return [(place, card) for place, card in enumerate(cards) if card != _UNSEEN]

    def sample(self, random: Random | None) -> Layout:
        """A random layout that agrees with the seen cards, each such layout being equally likely."""
        unseen = list(self.unseen)
        (random.shuffle if random else shuffle)(unseen)
        return Layout(self.layout.text.replace(_UNSEEN, "%s") % tuple(unseen))


def first_sightings(start: Position) -> Iterator[Sighting]:
    """The cards of the table at which play starts.

    A puzzle does not say where its cards were dealt, so they are given the places that are no longer face down.
    """
    places = [
        depth * COLUMNS + index
        for index, column in enumerate(start.columns)
        for depth in range(column.hidden, OPENING_HEIGHTS[index])
    ]
    places += range(TABLE_CARDS, DECK_SIZE - start.stock_rows * COLUMNS)
    piles = [*(column.cards for column in start.columns), *(RUN_OF[suit] for suit in start.completed)]
    return zip(places, chain(*piles), strict=True)


def sightings(before: Position, after: Position) -> Iterator[Sighting]:
    """The cards that one action turned or dealt."""
    dealt = after.stock_rows < before.stock_rows
    for index, old in enumerate(before.columns):
        if (new := after.columns[index]) is old:
            continue
        if new.hidden < old.hidden:
            yield new.hidden * COLUMNS + index, new.cards[0]
        if dealt:
            # A dealt card that left at once with its run was the ace.
            card = new.cards[-1] if len(new.cards) > len(old.cards) else "A" + old.cards[-1][1]
            yield DECK_SIZE - before.stock_rows * COLUMNS + index, card


def suits_among(cards: str, count: int) -> str:
    """The deck's `count` suits, judged by some of its cards. Suits not seen yet are filled in as a seed deals them."""
    chosen = sorted(SUITS, key=lambda suit: suit not in cards)[:count]
    return "".join(suit for suit in SUITS if suit in chosen)


@lru_cache(maxsize=64)
def _listed(copies: bytes) -> tuple[Card, ...]:
    return tuple(card for card, count in zip(CARDS, copies, strict=True) for _ in range(count))
