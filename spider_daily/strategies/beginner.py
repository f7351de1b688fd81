"""A beginner: takes the most obvious move, never plans, and deals when none is left.

It cannot loop. Each move turns a card, joins two runs in suit, or takes a group off a card that it does not
follow; the only others fill a column for the deal, and it never takes those back.
"""

from spider_daily.rules.actions import Command, Move, Play
from spider_daily.rules.cards import RANK_OF
from spider_daily.rules.modes import Mode
from spider_daily.rules.positions import Position, can_deal, legal_moves


def hint(mode: Mode, position: Position) -> Play | None:
    """None when it sees nothing to do."""
    moves = legal_moves(mode, position)
    best = max(moves, key=lambda move: _appeal(position, move), default=None)
    if best and _appeal(position, best):
        return best
    if can_deal(mode, position):
        return Command.DEAL
    fillers = [move for move in moves if position.stock_rows and _fills_column(position, move)]
    return min(fillers, key=lambda move: _splits_run(position, move), default=None)


def _appeal(position: Position, move: Move) -> int:
    """0 for a move that it would not make. Joining a suit comes first, then turning a card, then high cards."""
    (hidden, cards), onto = position.columns[move.source], position.columns[move.target].cards
    lowest, left = cards[-move.count], cards[: -move.count]
    joins = bool(onto) and onto[-1][1] == lowest[1]
    if left and RANK_OF[left[-1]] == RANK_OF[lowest] + 1:
        helps = joins and not _splits_run(position, move)
    elif left or hidden:
        helps = True
    elif position.stock_rows:
        # It would only have to fill the column again.
        helps = joins and position.hidden > 0
    else:
        helps = bool(onto)
    return helps * (100 * bool(onto) + 40 * joins + 20 * (not left) + RANK_OF[lowest])


def _fills_column(position: Position, move: Move) -> bool:
    return not position.columns[move.target].cards and move.count < len(position.columns[move.source].cards)


def _splits_run(position: Position, move: Move) -> bool:
    cards = position.columns[move.source].cards
    lower, upper = cards[-move.count - 1], cards[-move.count]
    return RANK_OF[lower] == RANK_OF[upper] + 1 and lower[1] == upper[1]
