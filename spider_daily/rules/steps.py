"""Playing a move or a deal with all that follows from it, and taking it back."""

from collections.abc import Iterable
from typing import NamedTuple

from spider_daily.rules.actions import Move, Play
from spider_daily.rules.cards import RUN_LENGTH, RUN_OF
from spider_daily.rules.judge import check_deal, check_move
from spider_daily.rules.layouts import COLUMNS, Layout
from spider_daily.rules.modes import Mode
from spider_daily.rules.positions import Column, Position


class Step(NamedTuple):
    """A play and what followed: enough to take it back. Bit n of a mask stands for column n."""

    play: Play
    turned: int
    removed: int


def advance(mode: Mode, layout: Layout, position: Position, play: Play) -> tuple[Position, Step]:
    """The position after `play`, or a `Refusal`."""
    columns, stock_rows, completed = list(position.columns), position.stock_rows, position.completed
    if isinstance(play, Move):
        check_move(mode, position, play)
        _shift(columns, play.source, play.target, play.count)
    else:
        check_deal(mode, position)
        row = layout.next_row(stock_rows)
        columns = [Column(hidden, (*cards, card)) for (hidden, cards), card in zip(columns, row, strict=True)]
        stock_rows -= 1

    turned = removed = 0
    for index in _touched(play):
        if suit := _remove_run(columns, index):
            completed += suit
            removed |= 1 << index
        hidden, cards = columns[index]
        if hidden and not cards:
            columns[index] = Column(hidden - 1, (layout.card_at(index, hidden - 1),))
            turned |= 1 << index
    return Position(tuple(columns), stock_rows, completed), Step(play, turned, removed)


def preview(position: Position, plays: Iterable[Play]) -> Position:
    """What a player can foresee of these plays: cards move and runs leave, but no card is turned or dealt.

    The moves are not checked.
    """
    columns, completed = list(position.columns), position.completed
    for play in plays:
        if isinstance(play, Move):
            _shift(columns, play.source, play.target, play.count)
            completed += _remove_run(columns, play.target)
    return Position(tuple(columns), position.stock_rows, completed)


def take_back(position: Position, step: Step) -> Position:
    """The position before `step`, given the one after it."""
    columns, completed = list(position.columns), position.completed
    for index in reversed(_touched(step.play)):
        hidden, cards = columns[index]
        if step.turned >> index & 1:
            hidden, cards = hidden + 1, ()
        if step.removed >> index & 1:
            cards, completed = cards + RUN_OF[completed[-1]], completed[:-1]
        columns[index] = Column(hidden, cards)

    if isinstance(step.play, Move):
        _shift(columns, step.play.target, step.play.source, step.play.count)
        return Position(tuple(columns), position.stock_rows, completed)
    before = tuple(Column(hidden, cards[:-1]) for hidden, cards in columns)
    return Position(before, position.stock_rows + 1, completed)


def _touched(play: Play) -> tuple[int, ...]:
    return (play.source, play.target) if isinstance(play, Move) else tuple(range(COLUMNS))


def _remove_run(columns: list[Column], index: int) -> str:
    """Remove a whole run from the top of a column. Returns its suit, or an empty text if there is none."""
    hidden, cards = columns[index]
    if not cards or cards[-RUN_LENGTH:] != RUN_OF[cards[-1][1]]:
        return ""
    columns[index] = Column(hidden, cards[:-RUN_LENGTH])
    return cards[-1][1]


def _shift(columns: list[Column], source: int, target: int, count: int) -> None:
    giver, taker = columns[source], columns[target]
    columns[source] = Column(giver.hidden, giver.cards[:-count])
    columns[target] = Column(taker.hidden, taker.cards + giver.cards[-count:])
