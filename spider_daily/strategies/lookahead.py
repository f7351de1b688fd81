"""Hints from the face-up cards alone: the first move of the best line found, or else a deal.

Following hints cannot loop. A line is worth the cost of the table it ends on plus a price for each move, and
is hinted only if that is less than the table costs now. The search is breadth first and tries a fixed number
of moves in a fixed order, so after the hinted move it finds the rest of the same line again, one price
cheaper. The best worth therefore falls with every hint, until a card is turned, dealt or removed.
"""

from collections import deque
from collections.abc import Iterator
from itertools import islice
from operator import itemgetter

from spider_daily.rules.actions import Command, Move, Play
from spider_daily.rules.cards import RUN_LENGTH
from spider_daily.rules.modes import Mode
from spider_daily.rules.positions import Position, can_deal
from spider_daily.strategies.lookahead_costs import MOVE_PRICE, Appraiser, Pile, Table, table_of

MOVES_TRIED = 2000

# Source, target and count: thousands of these are made, and a `Move` is slower.
_Shift = tuple[int, int, int]


def hint(mode: Mode, position: Position) -> Play | None:
    """None when no move leads anywhere and there is no deal."""
    lines = _lines(Appraiser(mode, position), table_of(position))
    _, first = min(islice(lines, MOVES_TRIED), key=itemgetter(0))
    if first:
        return Move(*first)
    return Command.DEAL if can_deal(mode, position) else None


def _lines(appraiser: Appraiser, start: Table) -> Iterator[tuple[int, _Shift | None]]:
    """For each move tried, its line's change in cost and first move; shortest lines first."""
    standing_still = 0, None
    yield standing_still
    queue: deque[tuple[Table, int, _Shift | None]] = deque([(start, *standing_still)])
    seen = {start}
    while queue:
        table, change_so_far, first = queue.popleft()
        piles = [appraiser[column] for column in table]
        for move in _moves(piles, appraiser.must_fill):
            source, target, _ = move
            after = _after(appraiser, table, move)
            if after in seen:
                yield standing_still
                continue
            seen.add(after)
            giver, taker = appraiser[after[source]], appraiser[after[target]]
            change = change_so_far + MOVE_PRICE + giver.cost + taker.cost
            change -= piles[source].cost + piles[target].cost
            removes_run = taker.height <= piles[target].height
            if removes_run or giver.turns_card:
                change += appraiser.prospects(after)
            else:
                queue.append((after, change, first or move))
            yield change, first or move


def _after(appraiser: Appraiser, table: Table, move: _Shift) -> Table:
    source, target, count = move
    columns, joined = list(table), table[target] + table[source][-count:]
    columns[source] = table[source][:-count]
    columns[target] = joined[:-RUN_LENGTH] if appraiser[joined].run == RUN_LENGTH else joined
    return tuple(columns)


def _moves(piles: list[Pile], must_fill: bool) -> Iterator[_Shift]:
    """A run is split only to make a longer one, or to fill a column for a deal when nothing else can."""
    columns_by_rank: dict[int, list[int]] = {}
    for column, pile in enumerate(piles):
        columns_by_rank.setdefault(pile.rank, []).append(column)
    empty = columns_by_rank.get(0)
    must_split = must_fill and empty and all(pile.run == pile.height for pile in piles)
    for source, pile in enumerate(piles):
        for count, rank, suit, splits_run in pile.groups:
            for target in columns_by_rank.get(rank + 1, ()):
                if not splits_run or (piles[target].suit == suit and piles[target].run + count > pile.run):
                    yield source, target, count
            if empty and count < pile.height and (must_split or not splits_run):
                yield source, empty[0], count
