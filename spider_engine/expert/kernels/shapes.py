"""The network's weights, and the rows that it works on.

A feature is the number of a row of weights. Wide rows are summed over the whole table. Narrow rows are summed
in one slot for each suit and each rank; the slots share their weights, so what is learned of sevens holds for
eights.
"""

from typing import Annotated, Protocol

from spider_engine.compiler import Float, Index16

SUIT_SLOTS = 4
SLOTS = SUIT_SLOTS + 13
PHASES = 6
"""The number of stock rows left picks the last layer."""
INPUTS = 128
COLUMN_UNITS = 32

# The outputs come in pairs. The first is for the table as it stands or about to turn a card, and the second for
# the table about to be dealt on.
VALUE, WINS, MOVES = 0, 2, 4
OUTPUTS = 6

COLUMN_ROWS = 512
"""The first wide rows describe one column, and also feed a layer of that column's own."""
WIDE_ROWS = 832
NARROW_ROWS = 448


class Wide(Protocol):
    units: Annotated[list[Float], 96]


class Narrow(Protocol):
    units: Annotated[list[Float], 16]


class ColumnUnits(Protocol):
    units: Annotated[list[Float], COLUMN_UNITS]


class Sums(Protocol):
    """The first layer. A table's is the sum of its columns', so a move changes only two terms."""

    wide: Wide
    slots: Annotated[list[Narrow], SLOTS]


class Inputs(Protocol):
    """The first layer after its activation, with the slots pooled."""

    wide: Wide
    suits: Narrow
    ranks: Narrow


class Output(Protocol):
    hidden: Wide
    inputs: Inputs


class Phase(Protocol):
    bias: Wide
    outputs: Annotated[list[Output], OUTPUTS]
    output_biases: Annotated[list[Float], 16]


class Network(Protocol):
    wide: Annotated[list[Wide], WIDE_ROWS]
    narrow: Annotated[list[Narrow], NARROW_ROWS]
    column_in: Annotated[list[ColumnUnits], COLUMN_ROWS]
    column_out: Annotated[list[Wide], COLUMN_UNITS]
    hidden: Annotated[list[Wide], INPUTS]
    phases: Annotated[list[Phase], PHASES]


class Features(Protocol):
    wide_count: int
    narrow_count: int
    wide: Annotated[list[Index16], 112]
    narrow: Annotated[list[Index16], 160]
    slots: Annotated[list[Index16], 160]
    """The slot of each narrow row."""
