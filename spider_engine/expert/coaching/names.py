"""What the coach calls a card, and the place that it goes to. With one suit, no suit is named."""

from spider_daily.messages import Message, Phrase
from spider_daily.rules.cards import RANK_OF, Card
from spider_daily.rules.modes import Mode

_RANKS = {
    "A": Phrase("name_ace", "ace"),
    "J": Phrase("name_jack", "jack"),
    "Q": Phrase("name_queen", "queen"),
    "K": Phrase("name_king", "king"),
}
_ON_CARD = Phrase("place_on_card", "on the %(card)s in column %(column)s")
_IN_EMPTY = Phrase("place_in_empty_column", "in empty column %(column)s")


def card_name(mode: Mode, card: Card) -> Card | int | Message:
    """For a value whose name ends in `card`."""
    if mode.suits > 1:
        return card
    return _RANKS[card[0]]() if card[0] in _RANKS else RANK_OF[card]


def place_name(mode: Mode, column: int, covered: Card | None) -> Message:
    return _ON_CARD(card=card_name(mode, covered), column=column) if covered else _IN_EMPTY(column=column)
