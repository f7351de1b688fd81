"""What a player has seen of a game. Hints and reports get only this, never a layout, so they cannot leak a card."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from spider_daily.rules.actions import Action, Command, Move, Play
from spider_daily.rules.cards import DECK_SIZE, Card
from spider_daily.rules.history import replay
from spider_daily.rules.knowledge import first_sightings, sightings
from spider_daily.rules.layouts import COLUMNS, TABLE_CARDS, Layout
from spider_daily.rules.modes import Mode
from spider_daily.rules.positions import Position, opening
from spider_daily.rules.records import Record


@dataclass(frozen=True, slots=True)
class Shown:
    """Cards that a player saw before undo hid them again."""

    hidden: frozenset[tuple[int, int, Card]] = frozenset()
    """The column, the number of cards beneath, and the card."""
    rows: frozenset[tuple[int, tuple[Card, ...]]] = frozenset()
    """The number of stock rows after the deal, and its cards."""

    def __bool__(self) -> bool:
        return bool(self.hidden or self.rows)


@dataclass(frozen=True, slots=True)
class Sight:
    mode: Mode
    position: Position
    start: Position
    """The position when a card was last turned or dealt, or a run removed."""
    moves: tuple[Move, ...] = ()
    """From `start` to `position`. They tell which line the player is following."""
    shown: Shown = Shown()

    @classmethod
    def at(cls, mode: Mode, position: Position) -> "Sight":
        return cls(mode, position, position)

    def after(self, play: Play, position: Position) -> "Sight":
        """The sight once `play` has led to `position`."""
        if isinstance(play, Move) and not ends_stretch(self.position, position):
            return replace(self, position=position, moves=(*self.moves, play))
        return Sight(self.mode, position, position, (), _still_hidden(self.shown, position))


@dataclass(frozen=True, slots=True)
class SeenGame:
    mode: Mode
    actions: tuple[Action, ...]
    positions: tuple[Position, ...]
    """The opening, and the position after each action."""
    by_solver: frozenset[int] = frozenset()
    """The indexes of the actions that the solver played."""


@dataclass(frozen=True, slots=True)
class Stretch:
    """The plays from one new card, or removed run, to the next."""

    after: int
    """The number of actions before its first play."""
    start: Position
    plays: tuple[Play, ...]
    shown: Shown
    finished: bool
    """False for the last stretch of a game that was not won."""
    until: int
    """The number of actions up to and with its last play."""
    helped: bool
    """Whether the solver made any of its plays."""


def seen_game(record: Record, by_solver: frozenset[int] = frozenset()) -> SeenGame:
    later = (state.position for state, _ in replay(record.mode, record.layout, record.actions))
    return SeenGame(record.mode, tuple(record.actions), (opening(record.layout), *later), by_solver)


def seen_layout(game: SeenGame) -> Layout | None:
    """The deal, if its player has seen every card of it."""
    cards = dict(first_sightings(game.positions[0]))
    for before, after in pairwise(game.positions):
        cards.update(sightings(before, after))
    return Layout.of([cards[place] for place in range(DECK_SIZE)]) if len(cards) == DECK_SIZE else None


def sight_of(record: Record) -> Sight:
    game = seen_game(record)
    position = game.positions[-1]
    if position.won:
        return Sight.at(game.mode, position)
    *_, last = stretches(game)
    moves = tuple(play for play in last.plays if isinstance(play, Move))
    return Sight(game.mode, position, last.start, moves, last.shown)


def ends_stretch(before: Position, after: Position) -> bool:
    return (before.stock_rows, before.completed, before.hidden) != (
        after.stock_rows,
        after.completed,
        after.hidden,
    )


def stretches(game: SeenGame) -> Iterator[Stretch]:
    """The line that stood at the end, without the plays that were undone. Their cards stay known."""
    kept, first_sights = _kept_plays(game.actions), list(_first_sights(game))

    def stretch(numbered: list[tuple[int, Play]], *, finished: bool) -> Stretch:
        numbers = [number for number, _ in numbered]
        after, until = (numbers[0], numbers[-1] + 1) if numbers else (len(game.actions),) * 2
        start, plays = game.positions[after], tuple(play for _, play in numbered)
        shown = _shown_by(first_sights, until - 1 if finished else len(game.actions), start)
        return Stretch(after, start, plays, shown, finished, until, not game.by_solver.isdisjoint(numbers))

    begun = 0
    for index, (number, _) in enumerate(kept):
        if ends_stretch(game.positions[number], game.positions[number + 1]):
            yield stretch(kept[begun : index + 1], finished=True)
            begun = index + 1
    if not game.positions[-1].won:
        yield stretch(kept[begun:], finished=False)


def _kept_plays(actions: Iterable[Action]) -> list[tuple[int, Play]]:
    """Each play that still stands, with the number of actions before it was last played."""
    kept: list[tuple[int, Play]] = []
    undone: list[Play] = []
    for number, action in enumerate(actions):
        if action is Command.UNDO:
            undone.append(kept.pop()[1])
        elif action is Command.REDO:
            kept.append((number, undone.pop()))
        else:
            kept.append((number, action))
    return kept


def _first_sights(game: SeenGame) -> Iterator[tuple[int, Shown]]:
    """Everything seen so far, whenever it grows, with the number of the action that added to it."""
    if Command.UNDO not in game.actions:
        return
    seen = Shown()
    for number, (before, after) in enumerate(pairwise(game.positions)):
        new = list(sightings(before, after))
        hidden = {(place % COLUMNS, place // COLUMNS, card) for place, card in new if place < TABLE_CARDS}
        row = tuple(card for place, card in new if place >= TABLE_CARDS)
        rows = {(after.stock_rows, row)} if row else set()
        if not (hidden <= seen.hidden and rows <= seen.rows):
            seen = Shown(seen.hidden | hidden, seen.rows | rows)
            yield number, seen


def _shown_by(first_sights: list[tuple[int, Shown]], actions: int, position: Position) -> Shown:
    earlier = [seen for number, seen in first_sights if number < actions]
    return _still_hidden(earlier[-1], position) if earlier else Shown()


def _still_hidden(shown: Shown, position: Position) -> Shown:
    return Shown(
        frozenset(place for place in shown.hidden if place[1] < position.columns[place[0]].hidden),
        frozenset(row for row in shown.rows if row[0] < position.stock_rows),
    )
