"""Asking a strategy for its actions until the game ends, wherever the game is kept."""

from collections import Counter
from collections.abc import Callable, Sequence
from numbers import Integral
from typing import TYPE_CHECKING, TypeAlias

from spider_daily.rules import reasons
from spider_daily.rules.actions import Action, as_action
from spider_daily.rules.errors import Malformed, Refusal
from spider_daily.rules.history import MAX_ACTIONS
from spider_daily.rules.positions import Position

if TYPE_CHECKING:
    from spider_daily.game import View

Answer: TypeAlias = Action | str | Sequence[Action | str] | None
Strategy: TypeAlias = Callable[["View"], Answer]
"""Gives its next action, or a list of them. None, an empty list or `"resign"` gives up."""

# High enough for a search that tries every move of a position and undoes it.
MOST_RETURNS = 50


class Looping(Exception):
    """A strategy keeps coming back to one position, or has used up a game's actions."""


def take_turns(strategy: Strategy, view: "View", play: Callable[[Action], "View"]) -> None:
    met = {view.position}
    returns: Counter[Position] = Counter()
    while view.can_undo or view.can_deal or view.legal_moves:
        answer = strategy(view)
        actions = answer if isinstance(answer, list | tuple) else [] if answer is None else [answer]
        if not actions:
            return
        if len(actions) == 3 and all(isinstance(each, Integral) for each in actions):
            raise Malformed(reasons.NUMBERS_FOR_A_MOVE(given=", ".join(map(str, actions))))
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
            if view.position not in met:
                met.add(view.position)
                returns.clear()
                continue
            returns[view.position] += 1
            if returns[view.position] == MOST_RETURNS:
                raise Looping(
                    f"it came back to one position {MOST_RETURNS} times and found no new one, ending with "
                    + " ".join(map(str, view.history[-4:]))
                )
