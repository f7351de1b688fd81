"""Checks on a running strategy: that its answer is a list of actions, and that it is not in a loop."""

from collections import Counter
from collections.abc import Sequence
from numbers import Integral
from typing import TypeAlias

from spider_daily.rules import reasons
from spider_daily.rules.actions import Action
from spider_daily.rules.errors import Malformed
from spider_daily.rules.positions import Position

Answer: TypeAlias = Action | str | Sequence[Action | str] | None

# High enough for a search that tries every move of a position and undoes it.
MOST_RETURNS = 50


class Looping(Exception):
    """A strategy keeps coming back to one position, or has used up a game's actions."""


def actions_in(answer: Answer) -> Sequence[object]:
    """The answer as a list, which is empty if the strategy gives up."""
    actions = answer if isinstance(answer, list | tuple) else [] if answer is None else [answer]
    if len(actions) == 3 and all(isinstance(each, Integral) for each in actions):
        raise Malformed(reasons.NUMBERS_FOR_A_MOVE(given=", ".join(map(str, actions))))
    return actions


class LoopDetector:
    """Counts the returns to each position since the last new one."""

    def __init__(self, start: Position) -> None:
        self._seen = {start}
        self._returns: Counter[Position] = Counter()

    def is_looping_at(self, position: Position) -> bool:
        if position in self._seen:
            self._returns[position] += 1
        else:
            self._seen.add(position)
            self._returns.clear()
        return self._returns[position] == MOST_RETURNS
