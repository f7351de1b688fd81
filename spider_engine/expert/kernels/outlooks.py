"""What is expected of the rest of a game: its value, how often it is won, and how many moves a win takes.

The search goes by the value alone, which mixes the other two. They are worked out only for a table that was chosen.
"""

from spider_engine.compiler import inlined, inner
from spider_engine.expert.kernels.ends import final_value, is_stranded
from spider_engine.expert.kernels.features import runs_removed
from spider_engine.expert.kernels.memory import RUNS_TO_WIN, Node, Outlook, Space, Table
from spider_engine.expert.kernels.network import evaluate_afresh, logit_of, sigmoid
from spider_engine.expert.kernels.nodes import write_table
from spider_engine.expert.kernels.shapes import MOVES, VALUE, WINS

MOST_MOVES = 500
"""The network gives the moves to a win as a share of this."""


@inlined
def set_outlook(outlook: Outlook, value: float, wins: float, winning_moves: float) -> None:
    outlook.value, outlook.wins, outlook.winning_moves = value, wins, winning_moves


@inlined
def add_outlook(total: Outlook, outlook: Outlook, share: float) -> None:
    total.value += share * outlook.value
    total.wins += share * outlook.wins
    total.winning_moves += share * outlook.winning_moves


@inlined
def step_back(space: Space, outlook: Outlook, moves: int, deals: bool) -> None:
    """Turn the outlook at a line's end into that at its start. Every win has the same deals, so they cost nothing."""
    outlook.value *= 1 - space.discount * moves
    outlook.winning_moves += outlook.wins * (moves + deals)


@inner
def final_outlook(table: Table, outlook: Outlook) -> None:
    set_outlook(outlook, final_value(table), 1.0 if runs_removed(table) == RUNS_TO_WIN else 0.0, 0.0)


@inner
def read_outlook(space: Space, stock_rows: int, deals: bool, outlook: Outlook) -> None:
    """Of the table that the network saw last."""
    wins = sigmoid(logit_of(space, stock_rows, WINS + deals))
    moves = MOST_MOVES * sigmoid(logit_of(space, stock_rows, MOVES + deals))
    set_outlook(outlook, sigmoid(logit_of(space, stock_rows, VALUE + deals)), wins, wins * moves)


@inner
def node_outlook(space: Space, node: Node, deals: bool, outlook: Outlook) -> None:
    table = space.table
    write_table(space, node, table)
    if runs_removed(table) == RUNS_TO_WIN:
        final_outlook(table, outlook)
    elif is_stranded(space, table):
        set_outlook(outlook, 0.0, 0.0, 0.0)
    else:
        evaluate_afresh(space, node, table)
        read_outlook(space, table.stock_rows, deals, outlook)


@inner
def searched_outlook(space: Space, outlook: Outlook) -> None:
    """Of the root, with the best line that the last search found."""
    if not space.end_count:
        final_outlook(space.root, outlook)
        return
    best = space.ends[0]
    node_outlook(space, space.nodes[best.node], best.deals, outlook)
    step_back(space, outlook, space.nodes[best.node].moves, best.deals)
