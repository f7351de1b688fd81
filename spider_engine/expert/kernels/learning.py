"""The gradient of the network's error. Only training imports this."""

from typing import Annotated, Protocol

from spider_engine.compiler import inlined, inner, kernel
from spider_engine.expert.kernels.bits import copy, lowest_bit
from spider_engine.expert.kernels.memory import COLUMNS, Memory, Outlook, Space, Table
from spider_engine.expert.kernels.network import (
    LEAK,
    RANK_SHARE,
    SUIT_SHARE,
    add_columns,
    embed,
    embed_counts,
    finish,
    logit_of,
    sigmoid,
)
from spider_engine.expert.kernels.nodes import measure
from spider_engine.expert.kernels.outlooks import MOST_MOVES
from spider_engine.expert.kernels.shapes import (
    COLUMN_UNITS,
    INPUTS,
    MOVES,
    SLOTS,
    SUIT_SLOTS,
    VALUE,
    WINS,
    ColumnUnits,
    Features,
    Inputs,
    Network,
    Sums,
    Wide,
)
from spider_engine.expert.kernels.vectors import (
    floats,
    load,
    positive_bits,
    store,
    total,
    where_positive,
    zeros_like,
)

COUNTS, PROSPECTS = COLUMNS, COLUMNS + 1
# How much the other outputs' errors count beside the value's, which alone decides the play.
WINS_WEIGHT = 0.4
MOVES_WEIGHT = 2.0


class Example(Protocol):
    target: Outlook
    deals: bool
    table: Table


class Learner(Protocol):
    """The gradient, what the last forward pass saw, and the error's slope at each layer."""

    gradient: Network
    column_units: Annotated[list[ColumnUnits], COLUMNS]
    all_column_units: ColumnUnits
    hidden_slope: Wide
    input_slope: Inputs
    sums_slope: Sums
    column_slope: ColumnUnits
    features: Annotated[list[Features], PROSPECTS + 1]
    times_active: Annotated[list[int], INPUTS]


@inner
def forward(space: Space, learner: Learner, example: Example) -> None:
    node = space.nodes[0]
    for index in range(COLUMNS):
        node.columns[index] = index
        copy(space.columns[index].pile, example.table.piles[index])
        measure(space.columns[index])
        embed(space, index, learner.features[index])
        copy(learner.column_units[index], space.column_units)
    embed_counts(space, example.table, learner.features[COUNTS], space.sums)
    add_columns(space, node, space.sums, space.sums)
    finish(space, node, example.table.stock_rows, learner.features[PROSPECTS])


@inlined
def output_of(space: Space, example: Example, kind: int) -> float:
    return sigmoid(logit_of(space, example.table.stock_rows, kind + example.deals))


@inner
def back_through_output(space: Space, learner: Learner, example: Example, kind: int, error: float) -> None:
    rows, number = example.table.stock_rows, kind + example.deals
    gradient, output = (
        learner.gradient.phases[rows].outputs[number],
        space.network.phases[rows].outputs[number],
    )
    learner.gradient.phases[rows].output_biases[number] += error
    store(gradient.hidden, load(gradient.hidden) + load(space.hidden) * error)
    store(gradient.inputs, load(gradient.inputs) + load(space.inputs) * error)
    store(learner.hidden_slope, load(learner.hidden_slope) + load(output.hidden) * error)
    store(learner.input_slope, load(learner.input_slope) + load(output.inputs) * error)


@inner
def back_through_outputs(space: Space, learner: Learner, example: Example) -> float:
    """Returns the value's error. That of the moves counts only as far as the table is won."""
    target = example.target
    value = output_of(space, example, VALUE) - target.value
    wins = output_of(space, example, WINS) - target.wins
    moves = output_of(space, example, MOVES) * target.wins - target.winning_moves / MOST_MOVES
    store(learner.hidden_slope, zeros_like(learner.hidden_slope))
    store(learner.input_slope, zeros_like(learner.input_slope))
    back_through_output(space, learner, example, VALUE, value)
    back_through_output(space, learner, example, WINS, WINS_WEIGHT * wins)
    back_through_output(space, learner, example, MOVES, MOVES_WEIGHT * moves)
    return value


@inner
def back_through_hidden(space: Space, learner: Learner, example: Example) -> None:
    phase, slope = learner.gradient.phases[example.table.stock_rows], load(learner.hidden_slope)
    slope = where_positive(load(space.hidden), slope) * (1 - LEAK) + slope * LEAK
    store(phase.bias, load(phase.bias) + slope)

    inputs = learner.input_slope
    for block in range(INPUTS // 64):
        active = positive_bits(space.inputs, block)
        while active:
            unit = 64 * block + lowest_bit(active)
            active &= active - 1
            learner.times_active[unit] += 1
            row = learner.gradient.hidden[unit]
            store(row, load(row) + slope * floats(space.inputs)[unit])
            floats(inputs)[unit] += total(slope * load(space.network.hidden[unit]))

    store(learner.sums_slope.wide, where_positive(load(space.sums.wide), load(inputs.wide)))
    for slot in range(SLOTS):
        pooled = load(inputs.suits) * SUIT_SHARE if slot < SUIT_SLOTS else load(inputs.ranks) * RANK_SHARE
        store(learner.sums_slope.slots[slot], where_positive(load(space.sums.slots[slot]), pooled))


@inner
def back_through_sums(space: Space, learner: Learner) -> None:
    gradient, slope = learner.gradient, load(learner.sums_slope.wide)
    for part in range(PROSPECTS + 1):
        features = learner.features[part]
        for index in range(features.wide_count):
            wide = gradient.wide[features.wide[index]]
            store(wide, load(wide) + slope)
        for index in range(features.narrow_count):
            narrow = gradient.narrow[features.narrow[index]]
            store(narrow, load(narrow) + load(learner.sums_slope.slots[features.slots[index]]))

    units = zeros_like(learner.all_column_units)
    for column in range(COLUMNS):
        units += load(learner.column_units[column])
    store(learner.all_column_units, units)
    for unit in range(COLUMN_UNITS):
        wide = gradient.column_out[unit]
        store(wide, load(wide) + slope * floats(learner.all_column_units)[unit])
        floats(learner.column_slope)[unit] = total(slope * load(space.network.column_out[unit]))
    for column in range(COLUMNS):
        features = learner.features[column]
        units = where_positive(load(learner.column_units[column]), load(learner.column_slope))
        for index in range(features.wide_count):
            row = gradient.column_in[features.wide[index]]
            store(row, load(row) + units)


@kernel
def add_gradient(
    memory: Memory, learners: list[Learner], examples: list[Example], chosen: list[int]
) -> float:
    """Add the gradient of the chosen examples' cross-entropy, and return the squared error of their values."""
    space, learner = memory[0], learners[0]
    squared = 0.0
    for index in chosen:
        example = examples[index]
        forward(space, learner, example)
        error = back_through_outputs(space, learner, example)
        back_through_hidden(space, learner, example)
        back_through_sums(space, learner)
        squared += error * error
    return squared
