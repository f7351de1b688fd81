"""From features to the value of a table."""

import math

from spider_engine.compiler import inlined, inner
from spider_engine.expert.kernels.bits import lowest_bit
from spider_engine.expert.kernels.features import describe_column, describe_counts
from spider_engine.expert.kernels.memory import COLUMNS, Node, Space, Table
from spider_engine.expert.kernels.prospects import describe_prospects, measure_reach
from spider_engine.expert.kernels.shapes import INPUTS, SLOTS, SUIT_SLOTS, VALUE, Features, Sums
from spider_engine.expert.kernels.vectors import (
    floats,
    load,
    positive_bits,
    store,
    total,
    where_positive,
    zeros_like,
)

LEAK = 0.05
SUIT_SHARE = 0.5
RANK_SHARE = 0.25


@inlined
def sigmoid(logit: float) -> float:
    return 1 / (1 + math.exp(-logit))


@inlined
def clear(sums: Sums) -> None:
    store(sums, zeros_like(sums))


@inner
def add_rows(space: Space, features: Features, sums: Sums) -> None:
    wide = load(sums.wide)
    for index in range(features.wide_count):
        wide += load(space.network.wide[features.wide[index]])
    store(sums.wide, wide)
    for index in range(features.narrow_count):
        slot = sums.slots[features.slots[index]]
        store(slot, load(slot) + load(space.network.narrow[features.narrow[index]]))


@inner
def embed(space: Space, number: int, features: Features) -> None:
    """Work out a column's term of the first layer."""
    column, sums, network = space.columns[number], space.embeddings[number], space.network
    column.embedded = True
    for kind in range(2):
        measure_reach(column.pile, column.reaches[kind], kind == 1)
    describe_column(column.pile, features)
    units = zeros_like(space.column_units)
    for index in range(features.wide_count):
        units += load(network.column_in[features.wide[index]])
    store(space.column_units, where_positive(units, units))
    clear(sums)
    wide = zeros_like(sums.wide)
    active = positive_bits(space.column_units, 0)
    while active:
        unit = lowest_bit(active)
        wide += load(network.column_out[unit]) * floats(space.column_units)[unit]
        active &= active - 1
    store(sums.wide, wide)
    add_rows(space, features, sums)


@inner
def embed_counts(space: Space, table: Table, features: Features, sums: Sums) -> None:
    describe_counts(space, table, features)
    clear(sums)
    add_rows(space, features, sums)


@inner
def add_columns(space: Space, node: Node, start: Sums, sums: Sums) -> None:
    wide = load(start.wide)
    for index in range(COLUMNS):
        if not space.columns[node.columns[index]].embedded:
            embed(space, node.columns[index], space.features)
    for index in range(COLUMNS):
        wide += load(space.embeddings[node.columns[index]].wide)
    store(sums.wide, wide)
    for slot in range(SLOTS):
        narrow = load(start.slots[slot])
        for index in range(COLUMNS):
            narrow += load(space.embeddings[node.columns[index]].slots[slot])
        store(sums.slots[slot], narrow)


@inlined
def logit_of(space: Space, stock_rows: int, number: int) -> float:
    """One output, for the table that `finish` saw last."""
    phase = space.network.phases[stock_rows]
    output = phase.outputs[number]
    logit = total(load(space.hidden) * load(output.hidden)) + total(load(space.inputs) * load(output.inputs))
    return logit + phase.output_biases[number]


@inner
def finish(space: Space, node: Node, stock_rows: int, features: Features) -> None:
    """Give a node its two values, from `space.sums`, which holds its columns and its counts."""
    sums, inputs, phase = space.sums, space.inputs, space.network.phases[stock_rows]
    describe_prospects(space, node, features)
    add_rows(space, features, sums)
    store(inputs.wide, where_positive(load(sums.wide), load(sums.wide)))
    suits = ranks = zeros_like(inputs.suits)
    for slot in range(SUIT_SLOTS):
        suits += where_positive(load(sums.slots[slot]), load(sums.slots[slot]))
    for slot in range(SUIT_SLOTS, SLOTS):
        ranks += where_positive(load(sums.slots[slot]), load(sums.slots[slot]))
    store(inputs.suits, suits * SUIT_SHARE)
    store(inputs.ranks, ranks * RANK_SHARE)

    # Most inputs are zero, and skipping those halves the time.
    hidden = load(phase.bias)
    for block in range(INPUTS // 64):
        active = positive_bits(inputs, block)
        while active:
            unit = 64 * block + lowest_bit(active)
            hidden += load(space.network.hidden[unit]) * floats(inputs)[unit]
            active &= active - 1
    store(space.hidden, where_positive(hidden, hidden) * (1 - LEAK) + hidden * LEAK)
    node.standing = logit_of(space, stock_rows, VALUE)
    node.dealing = logit_of(space, stock_rows, VALUE + 1)


@inner
def evaluate_afresh(space: Space, node: Node, table: Table) -> None:
    """Value a node without its parent's sums. `table` is the node's own."""
    embed_counts(space, table, space.features, space.sums)
    add_columns(space, node, space.sums, space.sums)
    finish(space, node, table.stock_rows, space.features)


@inner
def evaluate_child(space: Space, node: Node) -> None:
    """Value a node whose parent's first layer is in `space.parent_sums`."""
    parent, source, target = space.nodes[node.parent], node.move.source, node.move.target
    for number in (node.columns[source], node.columns[target]):
        if not space.columns[number].embedded:
            embed(space, number, space.features)
    rest, joined = space.embeddings[node.columns[source]], space.embeddings[node.columns[target]]
    giver, taker = space.embeddings[parent.columns[source]], space.embeddings[parent.columns[target]]
    before, sums = space.parent_sums, space.sums
    store(
        sums.wide,
        load(before.wide) + load(rest.wide) - load(giver.wide) + load(joined.wide) - load(taker.wide),
    )
    for slot in range(SLOTS):
        gained = load(rest.slots[slot]) + load(joined.slots[slot])
        lost = load(giver.slots[slot]) + load(taker.slots[slot])
        store(sums.slots[slot], load(before.slots[slot]) + gained - lost)
    finish(space, node, space.root.stock_rows, space.features)
