"""The fewest moves to a table that has been chosen. The search that found it often takes detours."""

from spider_engine.compiler import as_hash, inlined, kernel
from spider_engine.expert.kernels.memory import (
    COLUMNS,
    MAX_NODES,
    NOTHING_NEW,
    RUN_LENGTH,
    SUIT_SHIFT,
    Memory,
    Node,
    Space,
    Table,
)
from spider_engine.expert.kernels.moves import list_moves
from spider_engine.expert.kernels.nodes import NO_KEY, child_of, column_of, has_room, pop, push, start_search

FLOOR = 64
"""`FLOOR + hidden` stands for the card under a column's lowest face-up one."""
HEURISTIC_WEIGHT = 1.5
"""As in weighted A*: above 1, the search is quicker, and may miss the shortest way."""


@inlined
def misplaced(space: Space, node: Node) -> int:
    """Count the cards that lie on a different card than in the goal. One move corrects at most one of them."""
    count = 0
    for index in range(COLUMNS):
        column = space.columns[node.columns[index]]
        if column.best_key == NO_KEY:
            below, column.best_key = FLOOR + column.pile.hidden, 0
            for place in range(column.pile.size):
                column.best_key += 1 - (space.links[below] >> column.pile.cards[place] & 1)
                below = column.pile.cards[place]
        count += int(column.best_key)
    return count


@kernel
def shorten(memory: Memory, tables: list[Table], moves: int, budget: int) -> int:
    """A node that has the first table, in fewer than `moves` from `root`, or -1."""
    space, goal = memory[0], tables[0]
    start_search(space, MAX_NODES)
    for below in range(len(space.links)):
        space.links[below] = 0
    goal_hash = as_hash(0)
    for index in range(COLUMNS):
        pile = goal.piles[index]
        goal_hash += space.columns[column_of(space, pile, pile.size, pile, 0)].hash
        below = FLOOR + pile.hidden
        for place in range(pile.size):
            space.links[below] |= 1 << pile.cards[place]
            below = pile.cards[place]
    spare = 0
    for suit in range(space.suits):
        if goal.removed[suit] > space.root.removed[suit]:
            spare = 1  # The king of the run may lie anywhere.
            for card in range((suit << SUIT_SHIFT) + 1, (suit << SUIT_SHIFT) + RUN_LENGTH):
                space.links[card + 1] |= 1 << card
    if space.nodes[0].hash == goal_hash:
        return 0

    push(space, 0)
    found = -1
    while space.heap_size and has_room(space) and space.expanded < budget:
        parent = pop(space)
        space.expanded += 1
        list_moves(space, space.nodes[parent], False)
        for index in range(space.move_count):
            fresh = space.node_count
            number = child_of(space, parent, space.moves[index])
            node = space.nodes[number]
            if node.hash == goal_hash and node.moves < moves:
                found, moves = number, node.moves
            elif number == fresh and node.event == NOTHING_NEW:
                distance = misplaced(space, node)
                if node.moves + max(1, distance - spare) < moves:
                    node.key = -node.moves - HEURISTIC_WEIGHT * distance
                    push(space, number)
    return found
