"""A breadth-first search through every move of a puzzle. The first line that it finds is a shortest one.

A node holds only its last move, and its table is rebuilt from the start. Tables that differ only in the order of
their columns count as one, and are told apart by a 64-bit hash.
"""

from typing import Annotated

from spider_engine.compiler import Hash, Int8, Int32, as_hash, inlined, inner, kernel
from spider_engine.expert.kernels.bits import copy, scramble

COLUMNS, RUN_LENGTH, TALLEST = 10, 13, 64
SUIT_STEP = 16
"""A card is its rank plus this much for each suit, so a card follows another in suit if it is one less."""
MOST_MOVES, MOST_NODES = 16, 1 << 17
SLOTS = 2 * MOST_NODES
RUN, EMPTY_COLUMN, TURN_CARD = range(3)
"""In the order of `GOALS`."""


class Pile:
    hidden: Int8
    height: Int8
    cards: Annotated[list[Int8], TALLEST]


class Table:
    piles: Annotated[list[Pile], COLUMNS]


class Node:
    key: Hash
    parent: Int32
    depth: Int8
    source: Int8
    target: Int8
    count: Int8
    chance: float
    """That moves chosen at random come here by a shortest way."""


class Search:
    start: Table
    mixed_groups: bool
    goal: int
    empty_columns: int
    """How many the puzzle's own table has. The goal is measured against that."""
    most_moves: int
    gave_up: bool
    """Set if there were too many tables, so that nothing is proved."""
    winner: Node
    """Its depth is 0 if there is no solution. Its chance is that of all the shortest ones."""
    table: Table
    path: Annotated[list[Int32], MOST_MOVES]
    pile_keys: Annotated[list[Hash], COLUMNS]
    nodes: Annotated[list[Node], MOST_NODES]
    node_count: int
    slots: Annotated[list[Int32], SLOTS]
    """A hash table of the nodes. Each has its number plus one."""


@inlined
def sequence_size(pile: Pile, any_suits: bool) -> int:
    size = min(1, pile.height)
    while size < pile.height:
        step = pile.cards[pile.height - size - 1] - pile.cards[pile.height - size]
        if step != 1 and not (any_suits and step % SUIT_STEP == 1):
            break
        size += 1
    return size


@inlined
def pile_key(pile: Pile) -> Hash:
    key = as_hash(pile.hidden + 1)
    for index in range(pile.height):
        key = scramble(key + as_hash(pile.cards[index] << 8))
    return scramble(key)


@inlined
def move(giver: Pile, taker: Pile, count: int) -> bool:
    """Whether it removes a run. Giving the piles their old heights takes it back."""
    giver.height -= count
    for index in range(count):
        taker.cards[taker.height + index] = giver.cards[giver.height + index]
    taker.height += count
    removes = taker.height >= RUN_LENGTH and sequence_size(taker, False) == RUN_LENGTH
    taker.height -= RUN_LENGTH * removes
    return removes


@inlined
def reaches_goal(search: Search, removes: bool) -> bool:
    if search.goal == RUN:
        return removes
    gained, uncovered = -search.empty_columns, False
    for column in range(COLUMNS):
        pile = search.table.piles[column]
        gained += pile.height == 0 and pile.hidden == 0
        uncovered |= pile.height == 0 and pile.hidden > 0
    return gained > 0 if search.goal == EMPTY_COLUMN else gained >= 0 and uncovered


@inner
def rebuild(search: Search, number: int) -> None:
    piles, depth = search.table.piles, search.nodes[number].depth
    for index in range(depth):
        search.path[depth - 1 - index] = number
        number = search.nodes[number].parent
    copy(search.table, search.start)
    for index in range(depth):
        step = search.nodes[search.path[index]]
        move(piles[step.source], piles[step.target], step.count)


@inlined
def fitting_counts(giver: Pile, taker: Pile, movable: int) -> tuple[int, int]:
    """Where the range of the counts that may go there starts and stops."""
    if not (giver.height and taker.height):
        return 1, 1 if taker.hidden else movable + 1
    count = taker.cards[taker.height - 1] % SUIT_STEP - giver.cards[giver.height - 1] % SUIT_STEP
    return count, count + (0 < count <= movable)


@inner
def count_moves(search: Search) -> int:
    total, piles = 0, search.table.piles
    for source in range(COLUMNS):
        movable = sequence_size(piles[source], search.mixed_groups)
        for target in range(COLUMNS):
            first, stop = fitting_counts(piles[source], piles[target], movable)
            total += stop - first
    return total


@inner
def keep(search: Search, child: Node) -> None:
    """The child must be the first free node. It stays free if its table is known."""
    slot = child.key % as_hash(SLOTS)
    while search.slots[slot]:
        known = search.nodes[search.slots[slot] - 1]
        if known.key == child.key:
            known.chance += child.chance * (known.depth == child.depth)
            return
        slot = (slot + as_hash(1)) % as_hash(SLOTS)
    if search.node_count == MOST_NODES - 1:
        search.gave_up = True
    else:
        search.node_count += 1
        search.slots[slot] = search.node_count


@inner
def try_move(search: Search, parent: int, source: int, target: int, count: int, chance: float) -> None:
    giver, taker = search.table.piles[source], search.table.piles[target]
    heights = giver.height, taker.height
    child = search.nodes[search.node_count]
    child.parent, child.depth, child.chance = parent, search.nodes[parent].depth + 1, chance
    child.source, child.target, child.count = source, target, count
    if reaches_goal(search, move(giver, taker, count)):
        if search.winner.depth:
            search.winner.chance += chance
        else:
            copy(search.winner, child)
    elif child.depth < search.most_moves and not search.winner.depth:
        others = search.nodes[parent].key - search.pile_keys[source] - search.pile_keys[target]
        child.key = others + pile_key(giver) + pile_key(taker)
        keep(search, child)
    giver.height, taker.height = heights


@inner
def expand(search: Search, parent: int) -> None:
    rebuild(search, parent)
    piles, chance = search.table.piles, search.nodes[parent].chance / count_moves(search)
    for column in range(COLUMNS):
        search.pile_keys[column] = pile_key(piles[column])
    for source in range(COLUMNS):
        movable = sequence_size(piles[source], search.mixed_groups)
        for target in range(COLUMNS):
            first, stop = fitting_counts(piles[source], piles[target], movable)
            for count in range(first, stop):
                try_move(search, parent, source, target, count, chance)


@kernel
def run_search(memory: list[Search]) -> None:
    search = memory[0]
    for slot in range(SLOTS):
        search.slots[slot] = 0
    root = search.nodes[0]
    root.key, root.depth, root.chance = as_hash(0), 0, 1.0
    for column in range(COLUMNS):
        root.key += pile_key(search.start.piles[column])
    search.node_count, search.winner.depth, search.gave_up = 0, 0, False
    keep(search, root)

    number, cut_at = 0, MOST_MOVES
    # The tables up to the depth at which memory ran out are all there, so a solution from one of them is shortest.
    while number < search.node_count and search.nodes[number].depth < cut_at:
        expand(search, number)
        if search.winner.depth or search.gave_up:
            cut_at = min(cut_at, search.nodes[number].depth + 1)
        number += 1
