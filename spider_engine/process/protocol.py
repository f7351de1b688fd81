"""The messages to and from the engine. It has a thread for each lane, so a request waits only for its own lane."""

from typing import Literal, NamedTuple, get_args

Lane = Literal["hint", "report", "search", "background"]
LANES: tuple[Lane, ...] = get_args(Lane)
# The parts of the engine, in the order in which they load.
Component = Literal["solver", "expert"]


class Request(NamedTuple):
    component: Component
    lane: Lane
    function: str
    arguments: tuple[object, ...]


class Cancel(NamedTuple):
    """Nobody waits for the lane's request any more. It is still replied to."""

    lane: Lane


class Reply(NamedTuple):
    lane: Lane
    answer: object
    """An exception, if the function raised one."""


class Loaded(NamedTuple):
    component: Component
