"""All the memory of a search, as one record of fixed size. Pages that are never touched cost nothing."""

from typing import Annotated, Any, Protocol

import numpy as np

from spider_engine.compiler import Hash, Index, Int8, Int16, Int32, dtype_of

# Kernels keep their own copies of these, so that the compile cache depends on this folder alone.
COLUMNS = 10
RUN_LENGTH = 13
STOCK_ROWS = 5
DECK_SIZE = 104

MAX_NODES = 2_000_000
MAX_PILES = 2_800_000
MAX_CANDIDATES = 1 << 20
SEEN_SLOTS = 1 << 21
SHAPE_SLOTS = 1 << 18
COST_RANGE = 4096

EMPTY = 0
"""The pile of an empty column."""
NOWHERE = -1
"""The node number that stands for no node."""
DEAL = 0
"""The `count` that stands for a deal."""


class Pile(Protocol):
    """A column: a face-up run of one suit on top of another pile. Piles never change, so nodes share them.

    The top card of every pile is face up, so going `below` the last face-up run turns a card.
    """

    hash: Hash
    below: Index
    cost: Int32
    """The cost of its cards and adjacent pairs. That of its groups is in `Space.group_costs`."""
    rank: Int8
    suit: Int8
    run: Int8
    """Face-up cards on top that descend in suit."""
    movable: Int8
    groups: Int8
    """Stretches that descend in any suits, face-down cards included."""
    hidden: Int8


class Node(Protocol):
    """A position, and the play that led to it from its parent."""

    piles: Annotated[list[Index], COLUMNS]
    parent: Int32
    plays: Int32
    source: Int8
    target: Int8
    count: Int8
    stock_rows: Int8


class Candidate(Protocol):
    """A play that has been scored. Only the best become nodes."""

    cost: Int32
    shape: Index
    """A hash of the ten columns' group counts."""
    parent: Index
    source: Int8
    target: Int8
    count: Int8


class Card(Protocol):
    rank: Int8
    suit: Int8


class Space(Protocol):
    # The problem.
    mixed_groups: bool
    deal_on_empty: bool
    table: Annotated[list[Card], DECK_SIZE]
    """Column after column, bottom card first."""
    heights: Annotated[list[Int8], COLUMNS]
    hidden: Annotated[list[Int8], COLUMNS]
    stock: Annotated[list[Card], STOCK_ROWS * COLUMNS]
    """The last row to be dealt comes first."""
    stock_rows: int

    # The style of this attempt: see `styles.Style`.
    width: int
    off_suit_cost: int
    break_cost: int
    hidden_cost: int
    card_cost: int
    play_cost: int
    group_costs: Annotated[list[Int16], 16]
    splits_freely: bool
    patience: int
    per_shape: int
    per_shape_dealt: int
    seeks_shortest: bool

    # Its progress.
    node_limit: int
    node_count: int
    pile_count: int
    candidate_count: int
    layer_start: int
    seen_mask: int
    winner: int
    plays_to_beat: int

    columns_by_rank: Annotated[list[Int16], 16]
    columns_by_suit: Annotated[list[Int16], 8]
    cost_starts: Annotated[list[Index], COST_RANGE + 1]
    shape_counts: Annotated[list[Int8], SHAPE_SLOTS]
    order: Annotated[list[Index], MAX_CANDIDATES]
    candidates: Annotated[list[Candidate], MAX_CANDIDATES]
    seen: Annotated[list[Hash], SEEN_SLOTS]
    piles: Annotated[list[Pile], MAX_PILES]
    nodes: Annotated[list[Node], MAX_NODES]


# Python passes an array of one space: passing the record itself takes NumPy 15 ms a call.
Memory = list[Space]


def allocate() -> Any:
    """A `Memory`, whose fields Python reads as `memory[0]["width"]`."""
    return np.zeros(1, dtype_of(Space))
