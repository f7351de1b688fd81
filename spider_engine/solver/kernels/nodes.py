"""Making one node from another, and remembering which have been seen."""

from spider_engine.compiler import Hash, Index, as_hash, as_index, inner, kernel
from spider_engine.solver.kernels.memory import (
    COLUMNS,
    DEAL,
    EMPTY,
    MAX_PILES,
    NOWHERE,
    SEEN_SLOTS,
    Memory,
    Node,
    Space,
)
from spider_engine.solver.kernels.piles import GOLDEN, with_cards, with_run, with_top_hidden, without_cards

# Room for the largest step, which fills nine columns and then deals.
_SPARE_NODES = 16
_SPARE_PILES = 256
_PROBES = 16


@kernel
def set_up(memory: Memory) -> None:
    """Forget the last attempt, and make the problem's position node 0."""
    space = memory[0]
    space.pile_count, space.node_count, space.layer_start, space.winner = 1, 1, 0, NOWHERE
    root = space.nodes[0]
    root.parent, root.plays, root.stock_rows = NOWHERE, 0, space.stock_rows
    placed = 0
    for column in range(COLUMNS):
        pile = as_index(EMPTY)
        for depth in range(space.heights[column]):
            card = space.table[placed]
            placed += 1
            if 0 < depth <= space.hidden[column]:
                pile = with_top_hidden(space, pile, card.suit, card.rank)
            else:
                pile = with_run(space, pile, card.suit, card.rank, 1)
        root.piles[column] = pile


@inner
def is_full(space: Space) -> bool:
    return space.node_count + _SPARE_NODES > space.node_limit or space.pile_count + _SPARE_PILES > MAX_PILES


@inner
def add_child(space: Space, parent: Index, source: int, target: int, count: int) -> Index:
    before, node = space.nodes[parent], space.nodes[as_index(space.node_count)]
    for column in range(COLUMNS):
        node.piles[column] = before.piles[column]
    node.parent, node.plays, node.stock_rows = parent, before.plays + 1, before.stock_rows
    node.source, node.target, node.count = source, target, count
    space.node_count += 1
    return space.node_count - 1


@inner
def add_move(space: Space, parent: Index, source: int, target: int, count: int) -> Index:
    child = add_child(space, parent, source, target, count)
    piles = space.nodes[child].piles
    piles[target] = with_cards(space, piles[target], piles[source], count)
    piles[source] = without_cards(space, piles[source], count)
    return child


@inner
def add_deal(space: Space, parent: Index) -> Index:
    child = add_child(space, parent, 0, 0, DEAL)
    node = space.nodes[child]
    node.stock_rows -= 1
    for column in range(COLUMNS):
        card = space.stock[node.stock_rows * COLUMNS + column]
        node.piles[column] = with_run(space, node.piles[column], card.suit, card.rank, 1)
    return child


@inner
def hash_of(space: Space, node: Node) -> Hash:
    """Zero for a won node. The order of the columns matters only while there is stock to deal on them."""
    value = as_hash(node.stock_rows)
    step = GOLDEN if node.stock_rows else as_hash(1)
    for column in range(COLUMNS):
        value = value * step + space.piles[node.piles[column]].hash
    return value


@inner
def is_new(space: Space, value: Hash) -> bool:
    """Remember a hash. A crowded table may forget one, which repeats work but never skips any."""
    for probe in range(_PROBES):
        slot = as_index((value + as_hash(probe)) & as_hash(space.seen_mask))
        if space.seen[slot] == value:
            return False
        if not space.seen[slot]:
            break
    space.seen[slot] = value
    return True


@inner
def table_size(wanted: int, most: int) -> int:
    size = 1
    while size < min(wanted, most):
        size *= 2
    return size


@inner
def start_seen(space: Space, slots: int) -> None:
    """Forget every node but those of the last layer."""
    space.seen_mask = table_size(slots, SEEN_SLOTS) - 1
    for slot in range(space.seen_mask + 1):
        space.seen[slot] = 0
    for index in range(space.layer_start, space.node_count):
        is_new(space, hash_of(space, space.nodes[index]))


@inner
def keep_if_new(space: Space, nodes_before: int, piles_before: int) -> bool:
    """Keep the last node, noting a win, or else give back all that was made for it."""
    node = space.nodes[as_index(space.node_count - 1)]
    if node.plays < space.plays_to_beat:
        value = hash_of(space, node)
        if not value:
            space.winner, space.plays_to_beat = space.node_count - 1, node.plays
            return True
        if is_new(space, value):
            return True
    space.node_count, space.pile_count = nodes_before, piles_before
    return False
