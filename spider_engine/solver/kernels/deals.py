"""Getting a node ready for the next row of the stock, and scoring it as it will be afterwards."""

from spider_engine.compiler import Index, as_index, inlined, inner
from spider_engine.solver.kernels.memory import COLUMNS, DEAL, EMPTY, NOWHERE, Card, Node, Pile, Space
from spider_engine.solver.kernels.moves import SHAPE_KEYS, offer
from spider_engine.solver.kernels.nodes import add_move
from spider_engine.solver.kernels.piles import joint_cost


@inlined
def dealt_on(space: Space, pile: Pile, card: Card) -> tuple[int, int]:
    """The cost and the group count of a pile once `card` lies on it."""
    groups = pile.groups + (pile.rank != card.rank + 1)
    return pile.cost + joint_cost(space, pile, card.suit, card.rank) + space.group_costs[
        as_index(groups)
    ], groups


@inner
def best_filler(space: Space, node: Node, target: int) -> tuple[int, int]:
    """The source and count that fill an empty column most cheaply; the count is 0 if no card is spare."""
    row = (node.stock_rows - 1) * COLUMNS
    least, best_source, best_count = 1 << 30, 0, 0
    for source in range(COLUMNS):
        pile = space.piles[node.piles[source]]
        if pile.below != EMPTY:
            card = space.stock[row + source]
            cost = dealt_on(space, space.piles[pile.below], card)[0] - dealt_on(space, pile, card)[0]
            cost, count = cost + pile.run * space.card_cost, pile.run
        elif pile.run > 1:
            cost, count = 0, 1
        else:
            continue
        card = space.stock[row + target]
        cost += joint_cost(space, pile, card.suit, card.rank)
        cost += space.group_costs[1 + (pile.rank != card.rank + 1)]
        if cost < least:
            least, best_source, best_count = cost, source, count
    return best_source, best_count


@inner
def fill_columns(space: Space, parent: Index) -> int:
    """The node after filling every empty column that must be, or `NOWHERE` if there are too few cards."""
    if space.deal_on_empty:
        return parent
    for target in range(COLUMNS):
        if space.nodes[parent].piles[target] == EMPTY:
            source, count = best_filler(space, space.nodes[parent], target)
            if not count:
                return NOWHERE
            parent = add_move(space, parent, source, target, count)
    return parent


@inner
def offer_deal(space: Space, parent: Index) -> None:
    nodes_before, piles_before = space.node_count, space.pile_count
    filled = fill_columns(space, parent)
    if filled != NOWHERE:
        node = space.nodes[filled]
        cost, shape = node.plays * space.play_cost, 0
        for column in range(COLUMNS):
            card = space.stock[as_index((node.stock_rows - 1) * COLUMNS + column)]
            pile_cost, groups = dealt_on(space, space.piles[node.piles[column]], card)
            cost += pile_cost
            shape += groups * SHAPE_KEYS[column]
        candidate = space.candidates[space.candidate_count]
        candidate.cost, candidate.shape = cost, shape
        offer(space, parent, 0, 0, DEAL)
    space.node_count, space.pile_count = nodes_before, piles_before
