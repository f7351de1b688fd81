"""Best first over the moves that show nothing new, until a card is turned, a run is removed or a row is dealt."""

import math

from spider_engine.compiler import inlined, inner, kernel
from spider_engine.expert.kernels.ends import can_deal, choose_ends, is_stranded
from spider_engine.expert.kernels.features import runs_removed
from spider_engine.expert.kernels.memory import (
    COLUMNS,
    FAMILIES,
    FILLING_COLUMNS,
    LONGEST_LINE,
    MAX_MOVES,
    NOTHING_NEW,
    REMOVES_RUN,
    RUN_LENGTH,
    RUNS_TO_WIN,
    SUIT_SHIFT,
    Memory,
    Node,
    Space,
)
from spider_engine.expert.kernels.moves import list_fillers, list_moves
from spider_engine.expert.kernels.network import (
    add_columns,
    embed_counts,
    evaluate_afresh,
    evaluate_child,
    finish,
    logit_of,
)
from spider_engine.expert.kernels.nodes import child_of, has_room, pop, push, start_search, write_table
from spider_engine.expert.kernels.shapes import WINS

CERTAIN = 20.0
"""The logit of a game that is decided."""
NODES_PER_EXPANSION = 40

# Adjustments to a node's key, in logits. They change the order of the search, and no value.
MOVE_DELAY = 0.01
RUN_DELAY = 0.05
EMPTY_BONUS = 0.05
RECOMBINING_DELAY = 0.2
CROWDING_DELAY = 0.15

# Searching longer gains little early in the game, and most when a run could be put together.
EFFORT_BY_STOCK = (1.5, 1.25, 1.0, 0.75, 0.45, 0.3)
WHOLE_SUIT_EFFORT = 2.5
NEARLY_WON = 3.0


@inlined
def evaluate_removal(space: Space, node: Node) -> None:
    """Removing a run changes the counts, so the parent's sums are no help."""
    table = space.table
    write_table(space, node, table)
    if runs_removed(table) == RUNS_TO_WIN:
        node.standing = CERTAIN
    elif is_stranded(space, table):
        node.standing = -CERTAIN
    else:
        evaluate_afresh(space, node, table)


@inlined
def enqueue(space: Space, number: int) -> None:
    node = space.nodes[number]
    key = max(node.standing, node.dealing) if can_deal(space, node) else node.standing
    runs = 0
    for index in range(COLUMNS):
        runs += space.columns[node.columns[index]].runs
    node.key = key - MOVE_DELAY * node.moves - RUN_DELAY * runs + EMPTY_BONUS * node.empty
    node.delay = 0
    for index in range(COLUMNS):
        column = space.columns[node.columns[index]]
        column.best_key = max(column.best_key, node.key)
    push(space, number)


@inlined
def next_node(space: Space) -> int:
    """The best node, after delays that keep the search from trying every order of the same harmless moves.

    A node is delayed if each of its columns is also in a better node. It is delayed further for each expanded
    node of its family, which is all the nodes with the same number of sequences in each column.
    """
    while True:
        number = pop(space)
        node = space.nodes[number]
        family, delay = 0, RECOMBINING_DELAY
        for index in range(COLUMNS):
            column = space.columns[node.columns[index]]
            family = family * 37 + column.sequences
            if column.best_key <= node.key + node.delay + 1e-4:
                delay = 0.0
        family %= FAMILIES
        delay += CROWDING_DELAY * math.log(1 + space.expansions[family])
        if delay < node.delay + 0.02:
            space.expansions[family] += 1
            return number
        node.key -= delay - node.delay
        node.delay = delay
        push(space, number)


@inner
def try_moves(space: Space, parent: int) -> int:
    """Value the listed moves. Returns the child that is best to deal on and shows nothing new, or -1."""
    summed, best = False, -1
    for index in range(space.move_count):
        fresh = space.node_count
        number = child_of(space, parent, space.moves[index])
        node = space.nodes[number]
        if number == fresh and node.event == REMOVES_RUN:
            evaluate_removal(space, node)
        elif number == fresh:
            if not summed:
                add_columns(space, space.nodes[parent], space.counted, space.parent_sums)
                summed = True
            evaluate_child(space, node)
            if node.event == NOTHING_NEW and node.moves < LONGEST_LINE:
                enqueue(space, number)
        if node.event != NOTHING_NEW:
            space.end_count = 1
        elif best < 0 or node.dealing > space.nodes[best].dealing:
            best = number
    return best


@inlined
def fill_for_deal(space: Space, tries: int) -> None:
    """Filling a column looks bad until the deal, so the search would put it off: do it for the best few nodes."""
    ceiling, searched = 1e9, space.node_count
    for _ in range(tries):
        best = -1
        for number in range(searched):
            node = space.nodes[number]
            fits = node.event == NOTHING_NEW and node.empty > 0 and node.moves < LONGEST_LINE
            if fits and node.standing < ceiling and (best < 0 or node.standing > space.nodes[best].standing):
                best = number
        if best < 0:
            return
        ceiling = space.nodes[best].standing
        while best >= 0 and space.nodes[best].empty and space.columns_used < FILLING_COLUMNS:
            list_fillers(space, space.nodes[best])
            best = try_moves(space, best)


@inner
def evaluate_root(space: Space, node_limit: int) -> None:
    start_search(space, node_limit)
    embed_counts(space, space.root, space.features, space.counted)
    add_columns(space, space.nodes[0], space.counted, space.sums)
    finish(space, space.nodes[0], space.root.stock_rows, space.features)


@inlined
def effort(space: Space) -> float:
    """What share of the usual budget the root deserves. It must be the last table that the network saw."""
    rows = space.root.stock_rows
    share = EFFORT_BY_STOCK[rows] * (0.5 if logit_of(space, rows, WINS) > NEARLY_WON else 1.0)
    for suit in range(space.suits):
        ranks = 0
        for rank in range(1, RUN_LENGTH + 1):
            ranks += space.visible[(suit << SUIT_SHIFT) + rank] > 0
        if ranks == RUN_LENGTH:
            return share * WHOLE_SUIT_EFFORT
    return share


@kernel
def search(memory: Memory, budget: int, patience: int) -> None:
    """Fill `ends` for `root`, by expanding about `budget` nodes, or up to `patience` while the game seems over."""
    space = memory[0]
    if space.root.stock_rows:
        patience = 0
    evaluate_root(space, NODES_PER_EXPANSION * max(2 * budget, patience) + MAX_MOVES)
    wanted = 1 + int(budget * effort(space))
    patience = max(patience, wanted)
    for family in range(FAMILIES):
        space.expansions[family] = 0
    enqueue(space, 0)
    while space.heap_size and has_room(space) and space.expanded < (wanted if space.end_count else patience):
        number = next_node(space)
        list_moves(space, space.nodes[number], True)
        try_moves(space, number)
        space.expanded += 1
    if space.root.stock_rows:
        fill_for_deal(space, 1 + min(budget // 50, 2))
    choose_ends(space)
