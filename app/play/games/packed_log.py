"""A finished game's log in about three bytes an action. It is stored, so the format is for good.

An action is a byte: ten times its source plus its target for one card, 100 more if a byte with the count follows,
or 200 to 202. Then comes the change in the game's time, zigzag-coded, seven bits a byte with the lowest first.
"""

from collections.abc import Iterable, Iterator
from functools import cache

from spider_daily.rules.actions import Action, Command, Move

TimedAction = tuple[Action, int]

_WITH_COUNT, _FIRST_COMMAND = 100, 200
_COMMANDS = (Command.DEAL, Command.UNDO, Command.REDO)
_MORE = 0x80


def pack(log: Iterable[TimedAction]) -> bytes:
    packed, before = bytearray(), 0
    for action, elapsed_ms in log:
        if isinstance(action, Move):
            ends = 10 * action.source + action.target
            packed.extend([ends] if action.count == 1 else [_WITH_COUNT + ends, action.count])
        else:
            packed.append(_FIRST_COMMAND + _COMMANDS.index(action))
        change, before = elapsed_ms - before, elapsed_ms
        rest = 2 * change if change >= 0 else -2 * change - 1
        while rest >= _MORE:
            rest, lowest = divmod(rest, _MORE)
            packed.append(_MORE + lowest)
        packed.append(rest)
    return bytes(packed)


def unpack(packed: bytes) -> list[TimedAction]:
    log: list[TimedAction] = []
    remaining, elapsed_ms = iter(packed), 0
    for code in remaining:
        if code >= _FIRST_COMMAND:
            action: Action = _COMMANDS[code - _FIRST_COMMAND]
        else:
            action = _move(code % _WITH_COUNT, next(remaining) if code >= _WITH_COUNT else 1)
        half, negative = divmod(_number(remaining), 2)
        elapsed_ms += -half - 1 if negative else half
        log.append((action, elapsed_ms))
    return log


@cache
def _move(ends: int, count: int) -> Move:
    return Move(*divmod(ends, 10), count)


def _number(remaining: Iterator[int]) -> int:
    number, unit = 0, 1
    while (byte := next(remaining)) >= _MORE:
        number, unit = number + unit * (byte - _MORE), unit * _MORE
    return number + unit * byte
