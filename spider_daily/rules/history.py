"""A game as an append-only log of actions, with undo, redo and the score.

The undo and redo stacks are linked lists threaded through the log. An action reads at most one earlier
entry, so it costs the same however long the game is.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from spider_daily.rules import reasons
from spider_daily.rules.actions import Action, Command
from spider_daily.rules.errors import Refusal
from spider_daily.rules.layouts import Layout
from spider_daily.rules.modes import Mode
from spider_daily.rules.positions import Position, opening
from spider_daily.rules.steps import Step, advance, take_back

MAX_ACTIONS = 10_000


class LogEntry(NamedTuple):
    action: Action
    step: Step
    """What the action played, took back or played again."""
    beneath: int
    """The number of the entry under this one on its stack; 0 at the bottom."""


class State(NamedTuple):
    """Entries are numbered from 1, so `moves` is also the number of the last one."""

    position: Position
    moves: int = 0
    undos: int = 0
    undo_top: int = 0
    redo_top: int = 0

    @property
    def score(self) -> int:
        return score(self.moves, len(self.position.completed))


def score(moves: int, runs: int) -> int:
    return 500 - moves + 100 * runs


def act(
    mode: Mode, layout: Layout, state: State, action: Action, entry_at: Callable[[int], LogEntry]
) -> tuple[State, LogEntry]:
    """The state after `action` and the entry to append to the log, or a `Refusal`."""
    if state.position.won:
        raise Refusal("game_over", reasons.GAME_WON())
    if not mode.undo and action in (Command.UNDO, Command.REDO):
        raise Refusal("undo_not_allowed", reasons.UNDO_NOT_ALLOWED())
    number = state.moves + 1

    if action is Command.UNDO:
        if not state.undo_top:
            raise Refusal("nothing_to_undo", reasons.NOTHING_TO_UNDO())
        undone = entry_at(state.undo_top)
        position = take_back(state.position, undone.step)
        after = State(position, number, state.undos + 1, undo_top=undone.beneath, redo_top=number)
        return after, LogEntry(action, undone.step, state.redo_top)

    if action is Command.REDO:
        if not state.redo_top:
            raise Refusal("nothing_to_redo", reasons.NOTHING_TO_REDO())
        redone = entry_at(state.redo_top)
        play, redo_top = redone.step.play, redone.beneath
    else:
        play, redo_top = action, 0
    position, step = advance(mode, layout, state.position, play)
    after = State(position, number, state.undos, undo_top=number, redo_top=redo_top)
    return after, LogEntry(action, step, state.undo_top)


def replay(mode: Mode, layout: Layout, actions: Iterable[Action]) -> Iterator[tuple[State, LogEntry]]:
    """The state and log entry after each action, from the opening. A refusal names the refused action."""
    state = State(opening(layout))
    log: list[LogEntry] = []
    for number, action in enumerate(actions, 1):
        try:
            state, entry = act(mode, layout, state, action, lambda earlier: log[earlier - 1])
        except Refusal as refusal:
            raise refusal.of_action(number, str(action)) from None
        log.append(entry)
        yield state, entry


def state_after(mode: Mode, layout: Layout, actions: Iterable[Action]) -> State:
    state = State(opening(layout))
    for reached, _ in replay(mode, layout, actions):
        state = reached
    return state
