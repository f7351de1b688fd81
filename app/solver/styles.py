"""How one attempt weighs positions, and the order in which attempts are made."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from app.solver.kernels.memory import MAX_WIDTH


@dataclass(frozen=True, slots=True)
class Style:
    width: int = 64
    """Boards kept in each layer."""
    off_suit_cost: int = 80
    """Of adjacent cards that descend in different suits."""
    break_cost: int = 90
    """Of adjacent cards that do not descend."""
    hidden_cost: int = 20
    card_cost: int = 8
    """Of any card on the table, which is what makes removing a run pay."""
    play_cost: int = 5
    group_cost: int = 20
    """Times the square root of a column's descending groups, so that nearly clear columns are cleared."""
    splits_freely: bool = False
    """Whether a run may be split onto another suit."""
    patience: int = 15
    """Layers without a better board before dealing; twice as many after the last deal."""
    per_shape: int = 3
    per_shape_dealt: int = 6
    seeks_shortest: bool = False
    """Whether to go on after the first win."""


TIDY = Style()
DIGGING = Style(off_suit_cost=50, group_cost=150, play_cost=0, splits_freely=True)
BRISK = Style(play_cost=40, seeks_shortest=True)


def winning_styles() -> Iterator[Style]:
    width = 64
    while True:
        for style in (TIDY, DIGGING):
            yield replace(style, width=width)
            width = min(MAX_WIDTH, width * 2)


def shortening_styles() -> Iterator[Style]:
    for width in (256, 2048, MAX_WIDTH):
        yield replace(BRISK, width=width)
