"""The moments when a player first saw a card."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from spider_daily.rules.actions import Action, Move
from spider_daily.rules.cards import Card
from spider_daily.rules.history import LogEntry, State, act
from spider_daily.rules.layouts import COLUMNS, Layout
from spider_daily.rules.modes import Mode
from spider_daily.rules.positions import Position
from spider_engine.luck.fits import Change, Fits, when_dealt, when_turned


class Sighting(NamedTuple):
    card: Card
    unseen: Counter[Card]
    """All that it might have been, itself included."""
    fits: Fits
    """Worked out without a look at `card`, or at any card seen after it."""


def first_sightings(
    mode: Mode, layout: Layout, start: Position, actions: Iterable[Action]
) -> Iterator[Sighting]:
    """A dealt row is taken card by card. A card that comes up again after an undo is left out."""
    hidden, stock_rows = [column.hidden for column in start.columns], start.stock_rows
    unseen = Counter(
        layout.card_at(column, depth) for column in range(COLUMNS) for depth in range(hidden[column])
    )
    unseen.update(card for rows in range(stock_rows) for card in layout.next_row(rows + 1))

    def sighting(card: Card, fits: Fits) -> Sighting:
        before = +unseen
        unseen[card] -= 1
        return Sighting(card, before, fits)

    state, log, changes = State(start), list[LogEntry](), dict[int, Change]()
    for action in actions:
        before = state.position
        state, entry = act(mode, layout, state, action, lambda number: log[number - 1])
        log.append(entry)
        after = state.position
        if after.stock_rows < stock_rows:
            stock_rows = after.stock_rows
            for column, card in enumerate(layout.next_row(before.stock_rows)):
                yield sighting(card, when_dealt(before, column, changes, state.moves))
        turned = [column for column in range(COLUMNS) if after.columns[column].hidden < hidden[column]]
        cause = Change(state.moves, action, before) if isinstance(action, Move) else None
        for column in turned:
            hidden[column] -= 1
            yield sighting(after.columns[column].cards[-1], when_turned(after, turned, cause))
        if cause:
            changes[cause.move.source] = changes[cause.move.target] = cause
        elif after.stock_rows != before.stock_rows:
            changes.clear()
