"""What can be read off a table, and the tables along a line."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import Literal, NamedTuple

from spider_daily.rules.actions import Command, Move, Play
from spider_daily.rules.cards import RANK_OF, Card
from spider_daily.rules.modes import Mode
from spider_daily.rules.positions import Position, group_size, sequence_size
from spider_daily.rules.steps import preview
from spider_engine.expert.lines import turning_columns


class Course(NamedTuple):
    """A line with the tables that it passes, as far as its player can foresee them."""

    mode: Mode
    plays: tuple[Play, ...]
    tables: tuple[Position, ...]
    """The one before each play, and then the last."""

    @property
    def start(self) -> Position:
        return self.tables[0]

    @property
    def end(self) -> Position:
        return self.tables[-1]

    @property
    def deals(self) -> bool:
        return self.plays[-1] is Command.DEAL

    @property
    def removes_run(self) -> bool:
        return self.end.completed != self.start.completed

    @property
    def turned_column(self) -> int | None:
        return next(iter(turning_columns(self.end)), None)

    @property
    def ending(self) -> Literal["run", "turn", "deal"] | None:
        """None for a line that was broken off."""
        if self.removes_run or self.deals:
            return "run" if self.removes_run else "deal"
        return None if self.turned_column is None else "turn"

    def moves(self) -> Iterator[tuple[int, Move]]:
        """Each move with its index among the plays."""
        return ((index, play) for index, play in enumerate(self.plays) if isinstance(play, Move))

    def moved_card(self, index: int) -> Card | None:
        """The lowest-lying card that a play moves."""
        play = self.plays[index]
        return self.tables[index].columns[play.source].cards[-play.count] if isinstance(play, Move) else None

    def covered_card(self, index: int) -> Card | None:
        """The card that a move builds on."""
        play = self.plays[index]
        return top_card(self.tables[index], play.target) if isinstance(play, Move) else None

    def is_irreversible(self, index: int) -> bool:
        """Whether a move takes cards off a face-up card that they could not be put back on."""
        play, card = self.plays[index], self.moved_card(index)
        beneath = top_card(self.tables[index + 1], play.source) if isinstance(play, Move) else None
        return bool(card and beneath and not _in_order(beneath, card))


def course_of(mode: Mode, start: Position, plays: Sequence[Play]) -> Course:
    tables = accumulate(plays, lambda table, play: preview(table, [play]), initial=start)
    return Course(mode, tuple(plays), tuple(tables))


def top_card(table: Position, column: int) -> Card | None:
    cards = table.columns[column].cards
    return cards[-1] if cards else None


def joins(table: Position) -> int:
    """How many cards lie on the next higher card of their suit."""
    return sum(_in_order(lower, upper) and lower[1] == upper[1] for lower, upper in _pairs(table))


def breaks(table: Position) -> int:
    """How many cards lie on a face-up card that is not the next higher rank."""
    return sum(not _in_order(lower, upper) for lower, upper in _pairs(table))


def mixed_builds(table: Position) -> int:
    """How many cards lie on the next higher rank of another suit."""
    return sum(_in_order(lower, upper) and lower[1] != upper[1] for lower, upper in _pairs(table))


def open_moves(mode: Mode, table: Position) -> int:
    """How many top groups that are not yet in order could move onto a card, with no card taking two."""
    piles = [cards for _, cards in table.columns if cards]
    groups = [(cards, group_size(mode, cards)) for cards in piles]
    loose = [cards[-size] for cards, size in groups if size == sequence_size(cards, any_suits=True)]
    offered = Counter(RANK_OF[cards[-1]] for cards in piles)
    return (offered & Counter(RANK_OF[card] + 1 for card in loose)).total()


def sequences(table: Position) -> Iterator[tuple[Card, ...]]:
    """The face-up cards, cut into sequences of one suit."""
    for _, cards in table.columns:
        while cards:
            size = sequence_size(cards, any_suits=False)
            yield cards[-size:]
            cards = cards[:-size]


def _pairs(table: Position) -> Iterator[tuple[Card, Card]]:
    return (pair for _, cards in table.columns for pair in pairwise(cards))


def _in_order(lower: Card, upper: Card) -> bool:
    return RANK_OF[lower] == RANK_OF[upper] + 1
