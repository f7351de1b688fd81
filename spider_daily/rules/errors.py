"""The rules' two errors: input that cannot be read, and an action that is not allowed."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from spider_daily.messages import FOR_PROGRAMMERS, Message, Phrase, Value
from spider_daily.rules import reasons

RefusalCode = Literal[
    "illegal_move",
    "empty_column",
    "stock_empty",
    "nothing_to_undo",
    "nothing_to_redo",
    "undo_not_allowed",
    "game_over",
]


class Malformed(ValueError):
    """A card, action, seed, layout or record that cannot be read."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


class Refusal(Exception):
    """A well-formed action that may not be played. `columns` are those a player should look at."""

    def __init__(self, code: RefusalCode, message: Message, columns: tuple[int, ...] = ()) -> None:
        super().__init__(code, message, columns)
        self.code = code
        self.message = message
        self.columns = columns

    def __str__(self) -> str:
        return FOR_PROGRAMMERS.word(self.message)

    def of_action(self, number: int, action: str) -> "Refusal":
        """This refusal, with the number and text of the action that was refused."""
        message = reasons.ACTION_REFUSED(number=number, action=action, cause=self.message)
        return Refusal(self.code, message, self.columns)


def in_field(field: str, cause: Message) -> Message:
    return reasons.INVALID_FIELD(field=field, cause=cause)


@contextmanager
def located(place: Phrase, **values: Value) -> Iterator[None]:
    """Add a location to any `Malformed` raised in the block: its message becomes the `cause` of `place`."""
    try:
        yield
    except Malformed as error:
        raise Malformed(place(**values, cause=error.message)) from None


def quoted(text: str) -> str:
    """Someone's input, short and escaped enough to repeat in a message."""
    return repr(text if len(text) <= 24 else text[:24] + "…")
