"""How each card would suit the table, were it to come next. Someone who knows what is coming makes it suit."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Literal, NamedTuple

from spider_daily.rules.actions import Move
from spider_daily.rules.cards import RANKS, SUITS, Card
from spider_daily.rules.positions import Position, sequence_size

Fit = Literal[
    # A card that is dealt:
    "lands_in_suit",
    "lands_in_sequence",
    "lands_in_suit_within_2",  # actions of the column's last change
    "lands_in_suit_within_5",
    "lands_in_suit_within_10",
    "lands_in_suit_on_moved_card",
    "lands_in_suit_after_needless_move",
    "lands_in_suit_after_split",
    "would_take_run",
    # A card that is turned:
    "goes_in_suit",
    "goes_in_suit_with_no_space",
    "goes_in_sequence_with_no_space",
    "takes_run",
    "takes_run_off_hidden_card",
    "takes_whole_column",
    "is_late_king",
]
Fits = dict[Card, set[Fit]]
_RECENT: dict[int, Fit] = {
    2: "lands_in_suit_within_2",
    5: "lands_in_suit_within_5",
    10: "lands_in_suit_within_10",
}


class Change(NamedTuple):
    """The last move to touch a column since the last deal."""

    number: int
    move: Move
    before: Position


def when_dealt(position: Position, column: int, changes: Mapping[int, Change], number: int) -> Fits:
    """`position` is before the deal, which is action `number`."""
    fits: Fits = defaultdict(set)
    for _, cards in position.columns:
        for card in _next_to(_run_base(cards), 1, in_suit=True) if cards else ():
            fits[card].add("would_take_run")
    if cards := position.columns[column].cards:
        for card in _next_to(cards[-1], -1, in_suit=False):
            fits[card].add("lands_in_sequence")
        for card in _next_to(cards[-1], -1, in_suit=True):
            fits[card].add("lands_in_suit")
            if change := changes.get(column):
                fits[card] |= _prepared_by(change, column, number)
    return fits


def when_turned(position: Position, turning: list[int]) -> Fits:
    """`position` is after the action, so the columns that it turned are not looked at."""
    fits: Fits = defaultdict(set)
    no_space = all(cards for _, cards in position.columns)
    for column, (hidden, cards) in enumerate(position.columns):
        if column in turning or not cards:
            continue
        for card in _next_to(cards[-1], -1, in_suit=True):
            fits[card] |= {"goes_in_suit", "goes_in_suit_with_no_space"} if no_space else {"goes_in_suit"}
        for card in _next_to(cards[-1], -1, in_suit=False) if no_space else ():
            fits[card].add("goes_in_sequence_with_no_space")
        for card in _next_to(_run_base(cards), 1, in_suit=True):
            fits[card].add("takes_run")
            if sequence_size(cards, any_suits=False) == len(cards):
                fits[card].add("takes_run_off_hidden_card" if hidden else "takes_whole_column")
    for suit in SUITS if position.stock_rows <= 1 else ():
        fits["K" + suit].add("is_late_king")
    return fits


def _prepared_by(change: Change, column: int, number: int) -> set[Fit]:
    fits = {fit for actions, fit in _RECENT.items() if number - change.number <= actions}
    move = change.move
    if column == move.target:
        fits.add("lands_in_suit_on_moved_card")
    cards, onto = (change.before.columns[each].cards for each in (move.source, move.target))
    if sequence_size(cards, any_suits=False) > move.count:
        fits.add("lands_in_suit_after_split")
    elif sequence_size(cards, any_suits=True) > move.count and not (
        onto and onto[-1][1] == cards[-move.count][1]
    ):
        fits.add("lands_in_suit_after_needless_move")
    return fits


def _run_base(cards: tuple[Card, ...]) -> Card:
    return cards[-sequence_size(cards, any_suits=False)]


def _next_to(card: Card, step: int, *, in_suit: bool) -> list[Card]:
    """The cards `step` ranks higher: of its suit, or of the others."""
    rank = RANKS.index(card[0]) + step
    return (
        [RANKS[rank] + suit for suit in SUITS if (suit == card[1]) == in_suit]
        if 0 <= rank < len(RANKS)
        else []
    )
