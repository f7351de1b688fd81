"""A breadth-first search that tries every legal play. Only this can prove that a position is lost."""

from spider_engine.compiler import Index, inner, kernel
from spider_engine.solver.kernels.memory import COLUMNS, EMPTY, NOWHERE, Memory, Space
from spider_engine.solver.kernels.nodes import add_deal, add_move, is_full, keep_if_new, start_seen


@inner
def add_every_play(space: Space, parent: Index) -> bool:
    """False if memory ran out first."""
    node = space.nodes[parent]
    may_deal = node.stock_rows > 0
    for target in range(COLUMNS):
        taker = space.piles[node.piles[target]]
        may_deal &= space.deal_on_empty or node.piles[target] != EMPTY
        for source in range(COLUMNS):
            giver = space.piles[node.piles[source]]
            fitting = taker.rank - giver.rank
            fewest, most = (max(1, fitting), fitting) if taker.rank else (1, giver.movable)
            for count in range(fewest, min(most, giver.movable) + 1):
                if is_full(space):
                    return False
                nodes_before, piles_before = space.node_count, space.pile_count
                add_move(space, parent, source, target, count)
                keep_if_new(space, nodes_before, piles_before)
    if may_deal:
        if is_full(space):
            return False
        nodes_before, piles_before = space.node_count, space.pile_count
        add_deal(space, parent)
        keep_if_new(space, nodes_before, piles_before)
    return True


@kernel
def explore(memory: Memory, nodes: int) -> bool:
    """Try every play from the next `nodes` nodes in the queue. False if memory ran out."""
    space = memory[0]
    if not space.layer_start:
        start_seen(space, 2 * space.node_limit)
    for _ in range(nodes):
        if space.layer_start == space.node_count or space.winner != NOWHERE:
            break
        if not add_every_play(space, space.layer_start):
            return False
        space.layer_start += 1
    return True
