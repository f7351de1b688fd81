"""The moves that the search tries."""

from spider_engine.compiler import inlined, inner
from spider_engine.expert.kernels.bits import count_bits, lowest_bit
from spider_engine.expert.kernels.memory import COLUMNS, MAX_MOVES, RANK, RUN_LENGTH, Column, Node, Space


@inlined
def add_move(space: Space, source: int, target: int, count: int, cost: int) -> None:
    move = space.moves[space.move_count]
    move.source, move.target, move.count, move.cost = source, target, count, cost
    space.move_count += space.move_count < MAX_MOVES - 1


@inlined
def could_complete_run(space: Space, node: Node, giver: Column) -> bool:
    for index in range(COLUMNS):
        taker = space.columns[node.columns[index]]
        if taker.top == giver.top + giver.run and taker.run + giver.run == RUN_LENGTH:
            return True
    return False


@inner
def list_moves(space: Space, node: Node, parks: bool) -> None:
    """A run is split only to go on its own suit, and of several empty columns only the first is tried.

    With `parks`, a sequence of mixed suits moves as one step if its parts can wait somewhere meanwhile: each on
    a card one higher, or 2ⁿ of them by way of n empty columns. `lines.single_moves` spells such a step out.
    """
    for rank in range(RUN_LENGTH + 2):
        space.columns_by_rank[rank] = 0
    for index in range(COLUMNS):
        space.columns_by_rank[space.columns[node.columns[index]].top & RANK] |= 1 << index
    empty = space.columns_by_rank[0]
    capacity = 1 << count_bits(empty)

    space.move_count = 0
    for source in range(COLUMNS):
        giver = space.columns[node.columns[source]]
        cards, size, reach = giver.pile.cards, giver.pile.size, giver.sequence
        # A part that completed a run while it was parked would leave the table.
        if (
            reach > giver.run
            and not space.mixed_groups
            and (not parks or could_complete_run(space, node, giver))
        ):
            reach = giver.run
        cost = unparked = needed = 1
        for count in range(1, reach + 1):
            card = cards[size - count]
            splits = count < size and cards[size - count - 1] == card + 1
            targets = hosts = space.columns_by_rank[(card & RANK) + 1]
            while targets:
                target = lowest_bit(targets)
                targets &= targets - 1
                if not splits or space.columns[node.columns[target]].top == card + 1:
                    add_move(space, source, target, count, cost)
            if splits:
                continue
            if 2 * needed <= capacity and (count < size or giver.pile.hidden):
                add_move(space, source, lowest_bit(empty), count, cost)
            if not space.mixed_groups:
                cost += 2
                unparked = 1 if hosts else unparked + 1
                needed = max(needed, unparked)
                if needed > capacity:
                    break


@inner
def list_fillers(space: Space, node: Node) -> None:
    """Moves into the first empty column that leave a card behind; splitting a run only if nothing else will do."""
    target = 0
    while space.columns[node.columns[target]].top:
        target += 1
    space.move_count = 0
    for source in range(COLUMNS):
        giver = space.columns[node.columns[source]]
        if giver.run < giver.pile.size:
            add_move(space, source, target, giver.run, 1)
    if space.move_count:
        return
    for source in range(COLUMNS):
        for count in range(1, space.columns[node.columns[source]].run):
            add_move(space, source, target, count, 1)
