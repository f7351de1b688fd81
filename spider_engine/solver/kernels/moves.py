"""Listing the moves that are worth trying, and scoring them without playing them."""

import numpy as np

from spider_engine.compiler import Index, as_index, inlined, inner
from spider_engine.solver.kernels.memory import COLUMNS, EMPTY, MAX_CANDIDATES, RUN_LENGTH, Node, Space
from spider_engine.solver.kernels.piles import dig

# A set of columns is a mask with bit n for column n.
FIRST_COLUMN = np.array([(mask & -mask).bit_length() - 1 for mask in range(1 << COLUMNS)], np.int8)
SHAPE_KEYS = np.random.RandomState(0).randint(1 << 31, size=COLUMNS).astype(np.int64)
_MOST_MOVES = COLUMNS * (COLUMNS + RUN_LENGTH)


@inlined
def index_columns(space: Space, node: Node) -> tuple[int, int]:
    """The node's cost and shape. Also sorts its columns by their top cards; an empty one has rank 0."""
    for rank in range(len(space.columns_by_rank)):
        space.columns_by_rank[rank] = 0
    for suit in range(len(space.columns_by_suit)):
        space.columns_by_suit[suit] = 0
    cost, shape = node.plays * space.play_cost, 0
    for column in range(COLUMNS):
        pile = space.piles[node.piles[column]]
        cost += pile.cost + space.group_costs[as_index(pile.groups)]
        shape += pile.groups * SHAPE_KEYS[column]
        space.columns_by_rank[as_index(pile.rank)] |= 1 << column
        space.columns_by_suit[as_index(pile.suit)] |= 1 << column
    return cost, shape


@inlined
def effect_of(space: Space, node: Node, source: int, target: int, count: int) -> tuple[int, int]:
    """How a move changes the node's cost and shape."""
    giver, taker = space.piles[node.piles[as_index(source)]], space.piles[node.piles[as_index(target)]]
    rest, split, suit, cost = giver.below, 0, giver.suit, space.play_cost
    if count != giver.run:
        rest, split = dig(space, node.piles[source], count)
        lifted = node.piles[source]
        last, _ = dig(space, lifted, count - 1)
        suit = space.piles[last].suit
        while lifted != last:
            cost += space.off_suit_cost
            lifted = space.piles[lifted].below
    left = space.piles[rest]
    cost += left.cost - giver.cost + (count - split) * space.card_cost
    cost += space.off_suit_cost * ((taker.suit != suit) & (taker.rank != 0))
    groups = max(1, taker.groups)
    if taker.run + count == RUN_LENGTH and taker.suit == suit and count <= giver.run:
        beneath = space.piles[taker.below]
        cost += beneath.cost - taker.cost - count * space.card_cost
        groups = beneath.groups
    cost += space.group_costs[as_index(left.groups)] - space.group_costs[as_index(giver.groups)]
    cost += space.group_costs[as_index(groups)] - space.group_costs[as_index(taker.groups)]
    shape = (left.groups - giver.groups) * SHAPE_KEYS[as_index(source)]
    return cost, shape + (groups - taker.groups) * SHAPE_KEYS[as_index(target)]


@inlined
def offer(space: Space, parent: Index, source: int, target: int, count: int) -> None:
    candidate = space.candidates[as_index(space.candidate_count)]
    candidate.parent, candidate.source, candidate.target, candidate.count = parent, source, target, count
    space.candidate_count += 1


@inner
def offer_source(space: Space, parent: Index, source: int) -> None:
    """A run is split only onto its own suit, unless the style allows more; only one empty column is tried."""
    node = space.nodes[parent]
    top = space.piles[node.piles[as_index(source)]]
    empty = space.columns_by_rank[0]
    pile, count = top, 0
    while count < top.movable:
        targets = 0
        for rank in range(pile.rank + 1, pile.rank + pile.run):
            targets |= space.columns_by_rank[as_index(rank)]
        if not space.splits_freely:
            targets &= space.columns_by_suit[as_index(pile.suit)]
        targets |= space.columns_by_rank[as_index(pile.rank + pile.run)]
        while targets:
            target = FIRST_COLUMN[as_index(targets)]
            targets &= targets - 1
            offer(space, parent, source, target, space.piles[node.piles[as_index(target)]].rank - top.rank)
        count += pile.run
        if empty and pile.below != EMPTY:
            offer(space, parent, source, FIRST_COLUMN[as_index(empty)], count)
        pile = space.piles[pile.below]


@inner
def offer_moves(space: Space, parent: Index) -> None:
    first = space.candidate_count
    if first + _MOST_MOVES > MAX_CANDIDATES:
        return
    node = space.nodes[parent]
    cost, shape = index_columns(space, node)
    for source in range(COLUMNS):
        offer_source(space, parent, source)
    for index in range(first, space.candidate_count):
        move = space.candidates[as_index(index)]
        cost_change, shape_change = effect_of(space, node, move.source, move.target, move.count)
        move.cost, move.shape = cost + cost_change, shape + shape_change
