"""What a player can do, and its notation: `3>7:2`, `deal`, `undo`, `redo`."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from spider_daily.rules import reasons
from spider_daily.rules.errors import Malformed, quoted


@dataclass(frozen=True, slots=True)
class Move:
    """`count` cards from the top of column `source` to column `target`. Columns are 0 to 9."""

    source: int
    target: int
    count: int

    def __str__(self) -> str:
        return f"{self.source}>{self.target}:{self.count}"


class Command(StrEnum):
    DEAL = "deal"
    UNDO = "undo"
    REDO = "redo"

    def __repr__(self) -> str:
        return repr(self.value)


# A play takes the game forward; undo and redo only walk along earlier plays.
Play = Move | Literal[Command.DEAL]
Action = Move | Command

_MOVE = re.compile(r"([0-9]) *> *([0-9]) *: *([1-9][0-9]{0,2})")


def parse_action(text: str) -> Action:
    plain = text.strip().lower()
    if match := _MOVE.fullmatch(plain):
        return Move(*map(int, match.groups()))
    try:
        return Command(plain)
    except ValueError:
        raise Malformed(reasons.NOT_AN_ACTION(given=quoted(text))) from None


def as_action(given: object) -> Action:
    """Validate whatever a program passes as an action. A `Move` made by hand may name a column that does not exist."""
    if type(given) is Move:
        source, target, count = given.source, given.target, given.count
        if type(source) is type(target) is type(count) is int and 0 <= source <= 9 and 0 <= target <= 9:
            return given
    return given if isinstance(given, Command) else parse_action(str(given))


def parse_play(text: str) -> Play:
    action = parse_action(text)
    if isinstance(action, Move) or action is Command.DEAL:
        return action
    raise Malformed(reasons.NOT_A_PLAY(given=quoted(text)))


def as_line(actions: Iterable[Action]) -> str:
    """The actions separated by spaces, which is how a contest's games are stored."""
    return " ".join(map(str, actions))


def parse_line(text: str) -> tuple[Action, ...]:
    return tuple(map(parse_action, text.split()))
