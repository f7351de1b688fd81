"""All the memory of one expert, as one record of fixed size. Pages that are never touched cost nothing."""

from typing import Annotated, Any, Protocol

import numpy as np

from spider_engine.compiler import Float, Hash, Index16, Int8, Int16, dtype_of
from spider_engine.expert.kernels.shapes import ColumnUnits, Features, Inputs, Network, Sums, Wide

COLUMNS = 10
RUN_LENGTH = 13
RUNS_TO_WIN = 8
STOCK_ROWS = 5
DECK_SIZE = 104
MOST_HIDDEN = 5
TALLEST = RUN_LENGTH * (STOCK_ROWS + 1)

# A card is its rank, from 1, plus 16 times its suit. So it is also a bit of a 64-bit set of cards.
RANK = 15
SUIT_SHIFT = 4

KEPT_COLUMNS = 1500
"""Columns stay from one search to the next, until there are more than this."""
SEARCH_COLUMNS = 4000
FILLING_COLUMNS = SEARCH_COLUMNS + 1100
MAX_COLUMNS = KEPT_COLUMNS + FILLING_COLUMNS + 300
COLUMN_SLOTS = 1 << 14
MAX_NODES = 60_000
NODE_SLOTS = 1 << 17
MAX_MOVES = 512
MAX_ENDS = 32
FAMILIES = 2039
LONGEST_LINE = 80
REACH = 4
"""How many groups deep the features look for cards that could be moved away."""

# What a node's move led to.
NOTHING_NEW, TURNS_CARD, REMOVES_RUN = range(3)


class Pile(Protocol):
    """A column's cards. With hidden cards and none face up, it is about to turn one."""

    hidden: Int8
    size: Int8
    cards: Annotated[list[Int8], TALLEST]


class Table(Protocol):
    piles: Annotated[list[Pile], COLUMNS]
    removed: Annotated[list[Int8], 4]
    """Runs of each suit."""
    stock_rows: Int8


class Layer(Protocol):
    """What a column offers once some groups are off it. Sets of cards, which include the layers above."""

    tops: int
    wanted: int
    """The cards that its groups would join in suit."""
    cards: int
    blocked: int
    """The rank of the card that the next group is carried by, as a bit."""


class Reach(Protocol):
    """What it takes to dig into a column, and what that gives."""

    needs: int
    """For each of the top groups, 16 bits, of which one is set: the rank that it can move onto."""
    all_needs: int
    groups: int
    layers: Annotated[list[Layer], REACH + 1]


class Column(Protocol):
    """A pile with all that is worked out from it. Columns never change, so nodes share them."""

    hash: Hash
    slot: int
    search: int
    """The last search that used it."""
    best_key: Float
    """The highest key among that search's nodes that have this column."""
    embedded: bool
    top: Int8
    run: Int8
    """Cards on top that descend in suit."""
    sequence: Int8
    """Cards on top that descend in any suits."""
    runs: Int8
    sequences: Int8
    pile: Pile
    reaches: Annotated[list[Reach], 2]
    """With runs for groups, and with sequences."""


class Move(Protocol):
    source: Int8
    target: Int8
    count: Int8
    cost: Int8
    """Single moves: more than one for a sequence of mixed suits whose parts must be parked."""


class Node(Protocol):
    """A table, and the move that led to it from its parent. Node 0 is the root."""

    hash: Hash
    slot: int
    standing: Float
    dealing: Float
    """The network's two values, as logits."""
    key: Float
    delay: Float
    """How much `search.next_node` has lowered the key, to expand other nodes first."""
    columns: Annotated[list[Index16], COLUMNS]
    parent: Index16
    moves: Int16
    move: Move
    event: Int8
    suit: Int8
    """The suit of the run that the move removed."""
    empty: Int8


class End(Protocol):
    """Where a line stops, since a card is turned, a run is removed or the stock is dealt."""

    node: int
    deals: bool
    aim: int
    """The same for ends that turn the same column, that remove the same suit, or that deal."""
    value: float
    score: float
    """The value less the price of the moves."""


class Outlook(Protocol):
    """What is expected of the rest of a game. Each field is a plain mean, so outlooks can be averaged."""

    value: float
    wins: float
    winning_moves: float
    """The moves still to play, with none for a loss. Divided by `wins`, it is the moves that a win takes."""


class Space(Protocol):
    # Rows of floats come first, so that they are aligned to the processor's cache lines.
    network: Network
    embeddings: Annotated[list[Sums], MAX_COLUMNS]
    counted: Sums
    """The part of the first layer that no move changes until a run is removed."""
    parent_sums: Sums
    sums: Sums
    inputs: Inputs
    hidden: Wide
    column_units: ColumnUnits

    # The rules, and the cards that undo has shown; 0 where none has.
    suits: int
    mixed_groups: bool
    deal_on_empty: bool
    known_hidden: Annotated[list[Int8], COLUMNS * MOST_HIDDEN]
    known_stock: Annotated[list[Int8], STOCK_ROWS * COLUMNS]
    """The last row to be dealt comes first."""

    # How to search.
    discount: float
    """The share of the value that each move takes off. The network was trained with it."""
    move_price: float
    ends_per_aim: int

    # The search.
    root: Table
    search: int
    column_count: int
    columns_used: int
    node_count: int
    node_mask: int
    node_limit: int
    heap_size: int
    move_count: int
    end_count: int
    expanded: int
    random: Hash
    first_draw: int
    outlook: Outlook
    """The answer of the kernels in `chance`."""

    # Scratch.
    sampled: Outlook
    table: Table
    features: Features
    visible: Annotated[list[Int8], 64]
    unseen: Annotated[list[Int8], DECK_SIZE]
    drawn: Annotated[list[Int8], DECK_SIZE]
    depths: Annotated[list[Int8], COLUMNS]
    columns_by_rank: Annotated[list[int], 16]
    links: Annotated[list[int], 80]
    expansions: Annotated[list[Index16], FAMILIES]
    moves: Annotated[list[Move], MAX_MOVES]
    ends: Annotated[list[End], MAX_ENDS]
    column_slots: Annotated[list[Index16], COLUMN_SLOTS]
    node_slots: Annotated[list[Index16], NODE_SLOTS]
    heap: Annotated[list[Index16], MAX_NODES]
    columns: Annotated[list[Column], MAX_COLUMNS]
    nodes: Annotated[list[Node], MAX_NODES]


# Python passes arrays of one record: passing the record itself is slow.
Memory = list[Space]


def allocate(record: type, count: int = 1) -> Any:
    """An array of zeroed records that starts on a cache line. Python reads `memory["suits"][0]`."""
    dtype = dtype_of(record)
    size = dtype.itemsize * count
    block = np.zeros(size + 64, np.uint8)
    start = -block.ctypes.data % 64
    return block[start : start + size].view(dtype)


def bytes_of(records: Any, field: str | None = None) -> Any:
    """A view of the first record's field, or of all the records. NumPy copies nested records very slowly."""
    dtype, start = records.dtype.fields[field] if field else (records, 0)
    return records.view(np.uint8)[start : start + dtype.itemsize if field else None]
