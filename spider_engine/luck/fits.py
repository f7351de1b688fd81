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
    "lands_in_suit_after_join",
    "lands_in_suit_on_run_that_could_join",
    "lands_in_suit_where_a_run_could_join",
    "would_take_run",
    # A card that is turned:
    "goes_somewhere",
    "goes_in_suit",
    "goes_in_suit_after_join",
    "goes_in_suit_on_moved_run",
    "goes_in_suit_with_no_space",
    "goes_in_suit_and_takes_run",
    "takes_other_suit",
    "takes_run",
    "takes_run_after_join",
    "takes_run_out_of_space",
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

    @property
    def joins(self) -> bool:
        """Anyone makes such a move, so it says less of what the player knows."""
        cards, onto = (self.before.columns[each].cards for each in (self.move.source, self.move.target))
        return bool(onto) and onto[-1][1] == cards[-self.move.count][1]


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
            fits[card] |= {"lands_in_suit", *_joins_passed_up(position, column)}
            if change := changes.get(column):
                fits[card] |= _prepared_by(change, column, number)
    return fits


def when_turned(position: Position, turning: list[int], cause: Change | None) -> Fits:
    """`position` is after the action, so the columns that it turned are not looked at. `cause` is None for a deal."""
    fits: Fits = defaultdict(set)
    no_space = all(cards for _, cards in position.columns)
    for column, (hidden, cards) in enumerate(position.columns):
        if column in turning or not cards:
            continue
        for card in _next_to(cards[-1], -1, in_suit=True):
            fits[card] |= {"goes_somewhere", "goes_in_suit"}
            if no_space:
                fits[card].add("goes_in_suit_with_no_space")
            if cause and column == cause.move.target:
                fits[card].add("goes_in_suit_on_moved_run")
        for card in _next_to(cards[-1], -1, in_suit=False):
            fits[card].add("goes_somewhere")
        for card in _next_to(_run_base(cards), 1, in_suit=False):
            fits[card].add("takes_other_suit")
        for card in _next_to(_run_base(cards), 1, in_suit=True):
            fits[card].add("takes_run")
            if cause and column == cause.move.target and not cause.before.columns[column].cards:
                fits[card].add("takes_run_out_of_space")
            if sequence_size(cards, any_suits=False) == len(cards):
                fits[card].add("takes_run_off_hidden_card" if hidden else "takes_whole_column")
    for suit in SUITS if position.stock_rows <= 1 else ():
        fits["K" + suit].add("is_late_king")
    for found in fits.values():
        found |= _combined(found, after_join=cause is not None and cause.joins)
    return fits


def _combined(found: set[Fit], *, after_join: bool) -> set[Fit]:
    goes, takes = "goes_in_suit" in found, "takes_run" in found
    holds: dict[Fit, bool] = {
        "goes_in_suit_and_takes_run": goes and takes,
        "goes_in_suit_after_join": goes and after_join,
        "takes_run_after_join": takes and after_join,
    }
    return {fit for fit in holds if holds[fit]}


def _joins_passed_up(position: Position, column: int) -> set[Fit]:
    """To deal with two runs still apart is odd, unless the row is known to land on one of them."""
    own = position.columns[column].cards
    fits: set[Fit] = set()
    for _, cards in position.columns:
        if cards and cards[-1] in _next_to(_run_base(own), 1, in_suit=True):
            fits.add("lands_in_suit_on_run_that_could_join")
        if cards and own[-1] in _next_to(_run_base(cards), 1, in_suit=True):
            fits.add("lands_in_suit_where_a_run_could_join")
    return fits


def _prepared_by(change: Change, column: int, number: int) -> set[Fit]:
    fits = {fit for actions, fit in _RECENT.items() if number - change.number <= actions}
    move = change.move
    if column == move.target:
        fits.add("lands_in_suit_on_moved_card")
        if change.joins:
            fits.add("lands_in_suit_after_join")
    cards = change.before.columns[move.source].cards
    if sequence_size(cards, any_suits=False) > move.count:
        fits.add("lands_in_suit_after_split")
    elif sequence_size(cards, any_suits=True) > move.count and not change.joins:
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
