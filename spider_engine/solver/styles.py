"""How one attempt weighs positions, and the order in which attempts are made."""

import random
from collections.abc import Iterator
from dataclasses import dataclass

_WIDEST = 4096


@dataclass(frozen=True, slots=True)
class Style:
    width: int = 48
    """Nodes kept in each layer."""
    off_suit_cost: int = 80
    """For each pair of adjacent cards that descend in different suits."""
    break_cost: int = 90
    """For each pair of adjacent cards that do not descend."""
    hidden_cost: int = 20
    card_cost: int = 8
    """For each card on the table, so that removing a run lowers the cost."""
    play_cost: int = 5
    group_cost: int = 80
    """Times the square root of a column's descending groups, so that nearly clear columns are cleared."""
    splits_freely: bool = False
    """Whether a run may be split onto another suit."""
    patience: int = 12
    """Layers without a better node before dealing; twice as many after the last deal."""
    per_shape: int = 2
    """The most nodes of one shape in a layer."""
    per_shape_dealt: int = 1
    seeks_shortest: bool = False
    """Whether to go on after the first win."""


def winning_styles() -> Iterator[Style]:
    """Ever wider beams, each with other weights: varying them wins hard deals sooner than width alone."""
    yield Style()
    # Seeded, so that results repeat.
    pick = random.Random(0).choice
    width = 64
    while True:
        yield Style(
            width=width,
            off_suit_cost=pick((40, 55, 70, 85)),
            hidden_cost=pick((0, 20, 60)),
            card_cost=pick((0, 8)),
            play_cost=pick((0, 2, 4)),
            group_cost=pick((60, 120, 120, 200)),
            splits_freely=pick((False, False, True)),
            patience=15,
            per_shape=pick((1, 1, 3)),
            per_shape_dealt=pick((1, 1, 2)),
        )
        width = min(_WIDEST, width * 4 // 3)


def shortening_styles() -> Iterator[Style]:
    """A higher `play_cost` finds shorter wins, or none at all. The limit depends on the deal, so try several."""
    for width in (96, 384, 1536, 6144):
        for play_cost in (50, 35, 62, 74):
            yield Style(
                width=width,
                off_suit_cost=85,
                hidden_cost=5,
                card_cost=0,
                play_cost=play_cost,
                group_cost=20,
                patience=7,
                per_shape=3,
                per_shape_dealt=6,
                seeks_shortest=True,
            )
