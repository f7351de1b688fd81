"""The two ways to be wrong: text that means nothing, and an action that the rules forbid."""

from typing import Literal

RefusalCode = Literal[
    "illegal_move", "empty_column", "stock_empty", "nothing_to_undo", "nothing_to_redo", "game_over"
]


class Malformed(ValueError):
    """A card, action, seed, layout or record that cannot be read."""


class Refusal(Exception):
    """A well-formed action that may not be played. `columns` are those a player should look at."""

    def __init__(self, code: RefusalCode, detail: str, columns: tuple[int, ...] = ()) -> None:
        super().__init__(code, detail, columns)
        self.code = code
        self.detail = detail
        self.columns = columns

    def __str__(self) -> str:
        return self.detail


def quoted(text: str) -> str:
    """Someone's input, short and escaped enough to repeat in a message."""
    return repr(text if len(text) <= 24 else text[:24] + "…")
