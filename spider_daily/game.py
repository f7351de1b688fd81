"""A whole game with no server, and the view of it that a strategy is handed."""

import json
from collections.abc import Callable, Iterable, Mapping
from operator import index
from pathlib import Path
from random import Random
from typing import Any, Literal, NamedTuple, Self, TypeAlias

from spider_daily.drawing import draw
from spider_daily.rules import positions
from spider_daily.rules.actions import Action, Command, Move, as_action
from spider_daily.rules.cards import Card
from spider_daily.rules.errors import Refusal
from spider_daily.rules.history import MAX_ACTIONS, LogEntry, State, act
from spider_daily.rules.knowledge import Knowledge, first_sightings, sightings, suits_among
from spider_daily.rules.layouts import Layout
from spider_daily.rules.modes import Mode
from spider_daily.rules.positions import Column, Position, opening
from spider_daily.rules.record_files import read_within_limit
from spider_daily.rules.records import Record, read_mode, read_record
from spider_daily.rules.seeds import casual_seed, layout_for, normalise_seed
from spider_daily.rules.steps import take_back
from spider_daily.strategy_checks import MOST_RETURNS, Answer, LoopDetector, Looping, actions_in


class _Link(NamedTuple):
    """A log entry. Links are shared, so a copy and an action cost the same however long the game is."""

    entry: LogEntry
    earlier: "_Link | None"
    beneath: "_Link | None"
    """The next entry on its undo or redo stack."""


class _Seen(NamedTuple):
    mode: Mode
    known: Knowledge
    state: State
    last: _Link | None = None
    undo: _Link | None = None
    redo: _Link | None = None


class View:
    """All that a player has seen of a game, and no other card. It never changes."""

    __slots__ = ("_seen",)

    def __init__(self, seen: _Seen) -> None:
        self._seen = seen

    @property
    def variant(self) -> str:
        return self._seen.mode.variant.id

    @property
    def suits(self) -> int:
        return self._seen.mode.suits

    @property
    def rules(self) -> dict[str, bool]:
        """`undo` and `deal_on_empty`."""
        return self._seen.mode.options

    @property
    def position(self) -> Position:
        """`columns`, `stock_rows` and `completed` as one value, for sets and caches."""
        return self._seen.state.position

    @property
    def columns(self) -> tuple[Column, ...]:
        """Ten, each with `hidden`, its number of face-down cards, and its face-up `cards`, bottom first."""
        return self.position.columns

    @property
    def hidden(self) -> int:
        """Face-down cards in all the columns."""
        return self.position.hidden

    @property
    def stock_rows(self) -> int:
        return self.position.stock_rows

    @property
    def completed(self) -> list[str]:
        """The suit of each removed run."""
        return list(self.position.completed)

    @property
    def won(self) -> bool:
        return self._seen.state.position.won

    @property
    def status(self) -> Literal["playing", "stuck", "won"]:
        """`stuck`: no move and no deal. Undo may still work."""
        return "won" if self.won else "playing" if self.can_deal or self.legal_moves else "stuck"

    @property
    def moves(self) -> int:
        """Actions so far, undo and redo included."""
        return self._seen.state.moves

    @property
    def score(self) -> int:
        return self._seen.state.score

    @property
    def history(self) -> list[Action]:
        """The actions so far, first to last."""
        actions, link = [], self._seen.last
        while link:
            actions.append(link.entry.action)
            link = link.earlier
        return actions[::-1]

    @property
    def legal_moves(self) -> list[Move]:
        """Every count to every column."""
        return positions.legal_moves(self._seen.mode, self.position)

    @property
    def can_deal(self) -> bool:
        return positions.can_deal(self._seen.mode, self._seen.state.position)

    @property
    def can_undo(self) -> bool:
        seen = self._seen
        return seen.mode.undo and seen.undo is not None and not seen.state.position.won

    @property
    def can_redo(self) -> bool:
        return self._seen.redo is not None

    @property
    def legal_actions(self) -> list[Action]:
        """`legal_moves`, and then whichever of `"deal"`, `"undo"` and `"redo"` are allowed."""
        allowed = (self.can_deal, self.can_undo, self.can_redo)
        return [*self.legal_moves, *(command for command, may in zip(Command, allowed, strict=True) if may)]

    @property
    def unseen(self) -> tuple[Card, ...]:
        """The cards never yet shown, by suit and rank. One that undo has hidden again was seen."""
        return self._seen.known.unseen

    def sample(self, random: Random | None = None) -> "Game":
        """A game at this very point, with the unseen cards shuffled into the unseen places."""
        return _game(self._seen, self._seen.known.sample(random), None)

    def __str__(self) -> str:
        return draw(self.position, self.moves)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {self._seen.mode.slug}, {self.status} at move {self.moves}>"

    def __reduce__(self) -> tuple[Callable[..., "View"], tuple[Any, ...]]:
        # A long chain of links is too deep for pickle.
        return _rebuilt_view, (self._seen.mode, self._seen.known, self.history, _start_of(self._seen))


Strategy: TypeAlias = Callable[[View], Answer]
"""Gives its next action, or a list of them. None, an empty list or `"resign"` gives up."""


class Game(View):
    """A game that holds every card and can be played. The same seed deals the same cards as on a server."""

    __slots__ = ("_layout", "_seed")

    def __init__(
        self,
        *,
        seed: str | int | None = None,
        variant: str = "spider",
        suits: int = 4,
        undo: bool = True,
        deal_on_empty: bool = False,
    ) -> None:
        mode = read_mode(variant, suits, {"undo": undo, "deal_on_empty": deal_on_empty})
        text = (
            casual_seed() if seed is None else normalise_seed(seed if isinstance(seed, str) else index(seed))
        )
        self._layout = layout_for(text, mode.suits)
        self._seed: str | None = text
        super().__init__(_replayed(mode, self._layout, (), opening(self._layout)))

    @staticmethod
    def from_record(record: Path | str | bytes | Mapping[str, Any]) -> "Game":
        """The game at the end of a record, or a Solvitaire deal: a file's `Path`, content or parsed JSON."""
        if isinstance(record, Path):
            with record.open("rb") as file:
                record = read_within_limit(file)
        read = read_record(record)
        return _rebuilt_game(read.mode, read.layout, None, read.actions, opening(read.layout))

    def to_record(self) -> str:
        """JSON with every card and action, which a site opens."""
        if _start_of(self._seen) != opening(self._layout):
            raise ValueError("a game that starts at a puzzle's table has no record")
        return json.dumps(Record(self._seen.mode, self._layout, tuple(self.history)).to_json())

    @property
    def seed(self) -> str | None:
        """None for a record or a sample."""
        return self._seed

    @property
    def view(self) -> View:
        """The game as it stands now, without the unseen cards."""
        return View(self._seen)

    def play(self, action: Action | str) -> Self:
        """Play a `Move`, or `"3>7:2"`, `"deal"`, `"undo"` or `"redo"`. A `Refusal` changes nothing."""
        self._seen = _after(self._seen, self._layout, as_action(action))
        return self

    def undo(self) -> Self:
        """It counts as a move, and its cards stay seen. To search, play on a `copy`."""
        return self.play(Command.UNDO)

    def copy(self) -> "Game":
        return _game(self._seen, self._layout, self._seed)

    def play_out(self, strategy: Strategy) -> Self:
        """Let `strategy` play until it wins or gives up. Its errors are raised, and `Looping` if it loops."""
        run_strategy(strategy, self.view, lambda action: self.play(action).view)
        return self

    __copy__ = copy

    def __reduce__(self) -> tuple[Callable[..., "Game"], tuple[Any, ...]]:
        return _rebuilt_game, (self._seen.mode, self._layout, self._seed, self.history, _start_of(self._seen))


def run_strategy(strategy: Strategy, view: View, play: Callable[[Action], View]) -> None:
    """Ask for actions until the game ends. `play` plays one, in this process or on a server."""
    loops = LoopDetector(view.position)
    while (view.can_undo or view.can_deal or view.legal_moves) and (actions := actions_in(strategy(view))):
        for action in actions:
            if isinstance(action, str) and action == "resign":
                return
            if view.moves >= MAX_ACTIONS:
                raise Looping(f"it played the {MAX_ACTIONS:,} actions that a game may have")
            try:
                view = play(as_action(action))
            except Refusal as refusal:
                raise refusal.of_action(view.moves + 1, str(action)) from None
            if view.won:
                return
            if loops.is_looping_at(view.position):
                raise Looping(
                    f"it came back to one position {MOST_RETURNS} times and found no new one, ending with "
                    + " ".join(map(str, view.history[-4:]))
                )


def mode_of_view(view: View) -> Mode:
    return view._seen.mode


def knowledge_of_view(view: View) -> Knowledge:
    return view._seen.known


def opening_view(mode: Mode, position: Position) -> View:
    """The first view of a game on a server, or of a puzzle, whose layout is not known here."""
    shown = "".join(card for _, card in first_sightings(position))
    return View(_opened(mode, suits_among(shown, mode.suits), position))


def view_after(view: View, action: Action, position: Position) -> View:
    """The next view of a game on a server, where `action` has led to `position`."""
    seen, shown = view._seen, list(sightings(view.position, position))
    # Given cards may be of any suits, so a new card can change what the deck is taken to be.
    suits = suits_among(seen.known.layout.text + "".join(card for _, card in shown), view.suits)
    known = Knowledge.of_deck(suits).after([*seen.known.sightings(), *shown]) if shown else seen.known
    return View(_after(seen._replace(known=known), known.layout, action))


def _opened(mode: Mode, suits: str, position: Position) -> _Seen:
    return _Seen(mode, Knowledge.of_deck(suits).after(first_sightings(position)), State(position))


def _after(seen: _Seen, layout: Layout, action: Action) -> _Seen:
    mode, known, before, last, undo, redo = seen
    top = None if isinstance(action, Move) else undo if action is Command.UNDO else redo
    # The rules read no entry but the top of a stack, and that only if there is one.
    state, entry = act(mode, layout, before, action, lambda _: top.entry)  # type: ignore[union-attr]
    if top and action is Command.UNDO:
        link = _Link(entry, last, redo)
        return _Seen(mode, known, state, link, top.beneath, link)
    if entry.step.turned or state.position.stock_rows < before.position.stock_rows:
        known = known.after(sightings(before.position, state.position))
    link = _Link(entry, last, undo)
    return _Seen(mode, known, state, link, link, top.beneath if top and action is Command.REDO else None)


def _start_of(seen: _Seen) -> Position:
    """The opening, or a puzzle's table."""
    position, link = seen.state.position, seen.undo
    while link:
        position, link = take_back(position, link.entry.step), link.beneath
    return position


def _game(seen: _Seen, layout: Layout, seed: str | None) -> Game:
    game = Game.__new__(Game)
    game._seen, game._layout, game._seed = seen, layout, seed
    return game


def _replayed(mode: Mode, layout: Layout, actions: Iterable[Action], start: Position) -> _Seen:
    seen = _opened(mode, suits_among(layout.text, mode.suits), start)
    for number, action in enumerate(actions, 1):
        try:
            seen = _after(seen, layout, action)
        except Refusal as refusal:
            raise refusal.of_action(number, str(action)) from None
    return seen


def _rebuilt_view(mode: Mode, known: Knowledge, actions: Iterable[Action], start: Position) -> View:
    # Every layout that agrees with the seen cards gives the same view.
    return View(_replayed(mode, known.sample(Random(0)), actions, start))


def _rebuilt_game(
    mode: Mode, layout: Layout, seed: str | None, actions: Iterable[Action], start: Position
) -> Game:
    return _game(_replayed(mode, layout, actions, start), layout, seed)
