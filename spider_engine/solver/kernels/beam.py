"""A beam search over one stretch of the game: from one deal to the next, or from the last to the win."""

from spider_engine.compiler import as_index, inner, kernel
from spider_engine.solver.kernels.deals import fill_columns, offer_deal
from spider_engine.solver.kernels.memory import (
    COST_RANGE,
    DEAL,
    MAX_CANDIDATES,
    NOWHERE,
    SHAPE_SLOTS,
    Memory,
    Space,
)
from spider_engine.solver.kernels.moves import offer_moves
from spider_engine.solver.kernels.nodes import (
    add_deal,
    add_move,
    is_full,
    keep_if_new,
    start_seen,
    table_size,
)

_NO_COST = 1 << 30


@inner
def sort_candidates(space: Space) -> None:
    """A counting sort into `order`, cheapest first."""
    least, most = _NO_COST, 0
    for index in range(space.candidate_count):
        least, most = min(least, space.candidates[index].cost), max(most, space.candidates[index].cost)
    last = min(most - least, COST_RANGE - 1)
    starts = space.cost_starts
    for step in range(last + 2):
        starts[step] = 0
    for index in range(space.candidate_count):
        starts[as_index(min(space.candidates[index].cost - least, last) + 1)] += 1
    total = 0
    for step in range(last + 1):
        total += starts[step]
        starts[step] = total
    for index in range(space.candidate_count):
        step = as_index(min(space.candidates[index].cost - least, last))
        space.order[starts[step]] = index
        starts[step] += 1


@inner
def keep_best(space: Space, width: int, per_shape: int) -> int:
    """Play the cheapest candidates that lead somewhere new, as the next layer. Returns the least cost kept.

    Without the cap on nodes of one shape, the beam fills up with trivial variations of its best node.
    """
    sort_candidates(space)
    shape_mask = table_size(16 * width, SHAPE_SLOTS) - 1
    for slot in range(shape_mask + 1):
        space.shape_counts[slot] = 0
    space.layer_start = space.node_count
    least = _NO_COST
    for place in range(space.candidate_count):
        candidate = space.candidates[space.order[place]]
        slot = as_index(candidate.shape >> 8 & shape_mask)
        if space.shape_counts[slot] == per_shape:
            continue
        if not width or is_full(space):
            break
        nodes_before, piles_before = space.node_count, space.pile_count
        if candidate.count == DEAL:
            add_deal(space, fill_columns(space, candidate.parent))
        else:
            add_move(space, candidate.parent, candidate.source, candidate.target, candidate.count)
        if keep_if_new(space, nodes_before, piles_before):
            space.shape_counts[slot] += 1
            least = min(least, candidate.cost)
            width -= 1
    space.candidate_count = 0
    return least


@kernel
def search_stretch(memory: Memory, stock_rows: int) -> None:
    """Move on from the last layer until that stops paying, then deal from the best of all the nodes met."""
    space = memory[0]
    first = space.layer_start
    start_seen(space, 128 * space.width)
    patience = space.patience if stock_rows else 2 * space.patience
    best, idle = _NO_COST, 0
    while idle < patience and (space.winner == NOWHERE or space.seeks_shortest):
        for index in range(space.layer_start, space.node_count):
            # The nodes that filled columns for the last deal lie among those that it made.
            if space.nodes[index].stock_rows == stock_rows:
                offer_moves(space, index)
        least = keep_best(space, space.width, space.per_shape)
        if least == _NO_COST:
            break
        best, idle = (least, 0) if least < best else (best, idle + 1)
    if stock_rows and not is_full(space):
        for index in range(max(first, space.node_count - MAX_CANDIDATES), space.node_count):
            if space.nodes[index].stock_rows == stock_rows:
                offer_deal(space, index)
        keep_best(space, 2 * space.width, space.per_shape_dealt)
