"""A breadth-first search that tries every legal play. Only this can prove that a position is lost."""

from app.solver.kernels.boards import add_deal, add_move, is_full, keep_if_new, start_seen
from app.solver.kernels.compiler import Index, inner, kernel
from app.solver.kernels.memory import COLUMNS, EMPTY, NOWHERE, Memory, Space


@inner
def add_every_play(space: Space, parent: Index) -> bool:
    """False if memory ran out first."""
    board = space.boards[parent]
    may_deal = board.stock_rows > 0
    for target in range(COLUMNS):
        taker = space.piles[board.piles[target]]
        may_deal &= board.piles[target] != EMPTY
        for source in range(COLUMNS):
            giver = space.piles[board.piles[source]]
            fitting = taker.rank - giver.rank
            fewest, most = (max(1, fitting), fitting) if taker.rank else (1, giver.movable)
            for count in range(fewest, min(most, giver.movable) + 1):
                if is_full(space):
                    return False
                boards_before, piles_before = space.board_count, space.pile_count
                add_move(space, parent, source, target, count)
                keep_if_new(space, boards_before, piles_before)
    if may_deal:
        if is_full(space):
            return False
        boards_before, piles_before = space.board_count, space.pile_count
        add_deal(space, parent)
        keep_if_new(space, boards_before, piles_before)
    return True


@kernel
def explore(memory: Memory, boards: int) -> bool:
    """Try every play from the next `boards` boards in the queue. False if memory ran out."""
    space = memory[0]
    if not space.layer_start:
        start_seen(space, 2 * space.board_limit)
    for _ in range(boards):
        if space.layer_start == space.board_count or space.winner != NOWHERE:
            break
        if not add_every_play(space, space.layer_start):
            return False
        space.layer_start += 1
    return True
