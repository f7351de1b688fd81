"""Choosing among the lines that a search has found."""

from spider_engine.compiler import inlined, inner
from spider_engine.expert.kernels.bits import copy
from spider_engine.expert.kernels.features import runs_removed
from spider_engine.expert.kernels.memory import (
    COLUMNS,
    MAX_ENDS,
    NOTHING_NEW,
    REMOVES_RUN,
    RUN_LENGTH,
    RUNS_TO_WIN,
    Node,
    Space,
    Table,
)
from spider_engine.expert.kernels.network import sigmoid

CONSOLATION = 0.3
"""The most that a loss earns for its cards and runs. Without it, all lines of a lost game would be equal."""
OPENING_HIDDEN = 44

# Values of `End.aim`. Those below `COLUMNS` are the column in which a card is turned.
DEALING = COLUMNS
REMOVING = DEALING + 1


@inlined
def can_deal(space: Space, node: Node) -> bool:
    return space.root.stock_rows > 0 and (space.deal_on_empty or not node.empty)


@inlined
def is_stranded(space: Space, table: Table) -> bool:
    """Whether too few cards are left to fill the columns for a deal."""
    left = RUN_LENGTH * (RUNS_TO_WIN - runs_removed(table))
    return table.stock_rows > 0 and not space.deal_on_empty and left < COLUMNS * (table.stock_rows + 1)


@inner
def final_value(table: Table) -> float:
    """The value of a game that ends here."""
    removed, turned = runs_removed(table), OPENING_HIDDEN
    if removed == RUNS_TO_WIN:
        return 1.0
    for index in range(COLUMNS):
        turned -= table.piles[index].hidden
    return CONSOLATION * (turned / OPENING_HIDDEN + removed / RUNS_TO_WIN) / 2


@inlined
def score_of(space: Space, value: float, moves: int) -> float:
    """`move_price` keeps the player from shuffling cards for gains that are only the network's noise."""
    return value * (1 - moves * (space.discount + space.move_price * (1 - value)))


@inner
def choose_ends(space: Space) -> None:
    """Fill `space.ends`, best first, with at most `ends_per_aim` of each aim."""
    space.end_count = 0
    for number in range(space.node_count):
        node = space.nodes[number]
        deals = node.event == NOTHING_NEW
        if deals and not can_deal(space, node):
            continue
        aim = DEALING if deals else REMOVING + node.suit if node.event == REMOVES_RUN else node.move.source
        value = sigmoid(node.dealing if deals else node.standing)
        score = score_of(space, value, node.moves)

        alike = place = 0
        for index in range(space.end_count):
            if space.ends[index].aim == aim:
                alike, place = alike + 1, index
        if alike < space.ends_per_aim:
            place = min(space.end_count, MAX_ENDS - 1)
        if place == space.end_count:
            space.end_count += 1
        elif space.ends[place].score >= score:
            continue
        while place and space.ends[place - 1].score < score:
            copy(space.ends[place], space.ends[place - 1])
            place -= 1
        end = space.ends[place]
        end.node, end.deals, end.aim, end.value, end.score = number, deals, aim, value, score
