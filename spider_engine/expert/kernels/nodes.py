"""Making columns and nodes, each only once, and keeping the nodes in order.

Neither hash table is ever cleared: a slot counts only if the entry that it names exists and points back to it.
"""

from spider_engine.compiler import as_hash, inlined, inner
from spider_engine.expert.kernels.bits import GOLDEN, copy, scramble
from spider_engine.expert.kernels.memory import (
    COLUMN_SLOTS,
    COLUMNS,
    KEPT_COLUMNS,
    MAX_MOVES,
    MAX_NODES,
    NOTHING_NEW,
    RANK,
    REMOVES_RUN,
    RUN_LENGTH,
    SEARCH_COLUMNS,
    SUIT_SHIFT,
    TURNS_CARD,
    Column,
    Move,
    Node,
    Pile,
    Space,
    Table,
)

NO_KEY = -1e9


@inlined
def measure(column: Column) -> None:
    cards, size = column.pile.cards, column.pile.size
    runs = sequences = run = sequence = 0
    for index in range(size):
        descends = index > 0 and cards[index - 1] & RANK == (cards[index] & RANK) + 1
        in_suit = descends and cards[index - 1] == cards[index] + 1
        sequence = sequence + 1 if descends else 1
        run = run + 1 if in_suit else 1
        runs += not in_suit
        sequences += not descends
    column.top = cards[size - 1] if size else 0
    column.runs, column.sequences, column.run, column.sequence = runs, sequences, run, sequence


@inner
def column_of(space: Space, lower: Pile, kept: int, upper: Pile, taken: int) -> int:
    """The column with the first `kept` cards of one pile under the last `taken` cards of another."""
    code = as_hash(lower.hidden + 1)
    for index in range(kept):
        code = code * GOLDEN + as_hash(lower.cards[index])
    for index in range(upper.size - taken, upper.size):
        code = code * GOLDEN + as_hash(upper.cards[index])
    code = scramble(code)
    slot = int(code >> as_hash(40)) & (COLUMN_SLOTS - 1)
    while True:
        number = int(space.column_slots[slot])
        column = space.columns[number]
        if number >= space.column_count or column.slot != slot:
            number = space.column_slots[slot] = space.column_count
            space.column_count += 1
            column = space.columns[number]
            column.hash, column.slot, column.search, column.embedded = code, slot, 0, False
            copy(column.pile, lower)
            for index in range(taken):
                column.pile.cards[kept + index] = upper.cards[upper.size - taken + index]
            column.pile.size = kept + taken
            measure(column)
        if column.hash == code:
            break
        slot = (slot + 1) & (COLUMN_SLOTS - 1)
    if column.search != space.search:
        column.search, column.best_key = space.search, NO_KEY
        space.columns_used += 1
    return number


@inlined
def keep_if_new(space: Space, node: Node) -> int:
    """Keep the node that is being written in the first free place, or return the number of an equal one."""
    slot = int(node.hash >> as_hash(40)) & space.node_mask
    while True:
        number = int(space.node_slots[slot])
        if number >= space.node_count or space.nodes[number].slot != slot:
            node.slot, space.node_slots[slot] = slot, space.node_count
            space.node_count += 1
            return space.node_count - 1
        if space.nodes[number].hash == node.hash:
            return number
        slot = (slot + 1) & space.node_mask


@inner
def start_search(space: Space, node_limit: int) -> None:
    """Start a search of `space.root`. A small search keeps to a small part of the hash table, for speed."""
    if space.column_count > KEPT_COLUMNS:
        space.column_count = 0
    space.search += 1
    space.columns_used = space.node_count = space.heap_size = space.end_count = space.expanded = 0
    space.node_limit = min(node_limit, MAX_NODES - 8 * MAX_MOVES)
    space.node_mask = 4095
    while space.node_mask < 2 * space.node_limit:
        space.node_mask = 2 * space.node_mask + 1
    root = space.nodes[0]
    root.hash = root.parent = root.moves = 0
    root.event = NOTHING_NEW
    for index in range(COLUMNS):
        pile = space.root.piles[index]
        root.columns[index] = column_of(space, pile, pile.size, pile, 0)
        root.hash += space.columns[root.columns[index]].hash
    keep_if_new(space, root)


@inlined
def has_room(space: Space) -> bool:
    """Only this search's columns count, so that the answer does not depend on earlier searches."""
    return space.node_count < space.node_limit and space.columns_used < SEARCH_COLUMNS


@inner
def child_of(space: Space, parent_number: int, move: Move) -> int:
    """The node after a move. The order of the columns is no part of the hash, since it does not matter."""
    parent, node = space.nodes[parent_number], space.nodes[space.node_count]
    giver, taker = space.columns[parent.columns[move.source]], space.columns[parent.columns[move.target]]
    left = giver.pile.size - move.count
    in_suit = move.count <= giver.run and taker.top == giver.top + move.count
    removes = in_suit and taker.run + move.count == RUN_LENGTH
    rest = column_of(space, giver.pile, left, giver.pile, 0)
    kept, taken = (taker.pile.size - taker.run, 0) if removes else (int(taker.pile.size), int(move.count))
    joined = column_of(space, taker.pile, kept, giver.pile, taken)

    copy(node, parent)
    copy(node.move, move)
    node.columns[move.source], node.columns[move.target] = rest, joined
    node.hash += space.columns[rest].hash + space.columns[joined].hash - giver.hash - taker.hash
    node.parent, node.moves = parent_number, parent.moves + move.cost
    node.event = REMOVES_RUN if removes else TURNS_CARD if giver.pile.hidden and not left else NOTHING_NEW
    node.suit = giver.top >> SUIT_SHIFT
    number = keep_if_new(space, node)

    earlier = space.nodes[number]
    if node.moves < earlier.moves:
        for index in range(COLUMNS):
            if earlier.columns[index] != node.columns[index]:
                return number
        earlier.parent, earlier.moves = node.parent, node.moves
        copy(earlier.move, move)
    return number


@inner
def write_table(space: Space, node: Node, table: Table) -> None:
    copy(table, space.root)
    for index in range(COLUMNS):
        copy(table.piles[index], space.columns[node.columns[index]].pile)
    if node.event == REMOVES_RUN:
        table.removed[node.suit] += 1


@inner
def push(space: Space, number: int) -> None:
    place, key = space.heap_size, space.nodes[number].key
    space.heap_size += 1
    while place and space.nodes[space.heap[(place - 1) >> 1]].key < key:
        space.heap[place] = space.heap[(place - 1) >> 1]
        place = (place - 1) >> 1
    space.heap[place] = number


@inner
def pop(space: Space) -> int:
    """Take out the waiting node with the highest key."""
    space.heap_size -= 1
    best, last = space.heap[0], space.heap[space.heap_size]
    place, below = 0, 1
    while below < space.heap_size:
        if below + 1 < space.heap_size:
            below += space.nodes[space.heap[below + 1]].key > space.nodes[space.heap[below]].key
        if space.nodes[space.heap[below]].key <= space.nodes[last].key:
            break
        space.heap[place] = space.heap[below]
        place, below = below, 2 * below + 1
    space.heap[place] = last
    return best
