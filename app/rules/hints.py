"""Hints from the face-up cards alone: the first move of the best line found, or else a deal.

Following hints cannot loop. A line is worth the cost of the table it ends on plus a price for each move, and
is hinted only if that is less than the table costs now. The search is breadth first, in a fixed order, over
a fixed number of tables, so after the hinted move it finds the rest of the same line again, one price
cheaper. The best worth therefore falls with every hint, until a card is turned or dealt.
"""

from collections import deque
from collections.abc import Iterator

from app.rules.actions import Command, Move, Play
from app.rules.cards import RUN_LENGTH
from app.rules.hint_costs import MOVE_PRICE, Appraiser, Pile, Table, table_of
from app.rules.positions import Position
from app.rules.variants import Variant

MAX_TABLES = 1500


def hint(variant: Variant, position: Position) -> Play | None:
    """None when no move leads anywhere and there is no deal."""
    if move := _first_move_of_best_line(Appraiser(variant, position), table_of(position)):
        return Move(*move)
    return Command.DEAL if position.can_deal else None


def _first_move_of_best_line(appraiser: Appraiser, start: Table) -> tuple[int, int, int] | None:
    least, best = appraiser.cost(start), None
    queue: deque[tuple[Table, int, tuple[int, int, int] | None]] = deque([(start, least, None)])
    seen = {start}
    while queue:
        table, worth, first = queue.popleft()
        piles = [appraiser[column] for column in table]
        for move in _moves(piles, appraiser.has_stock):
            source, target, count = move
            columns = list(table)
            columns[source] = table[source][:-count]
            columns[target] += table[source][-count:]
            taker = appraiser[columns[target]]
            if removes_run := taker.run == RUN_LENGTH:
                columns[target] = columns[target][:-RUN_LENGTH]
                taker = appraiser[columns[target]]
            after = tuple(columns)
            if after in seen:
                continue
            seen.add(after)
            giver = appraiser[columns[source]]
            total = worth + MOVE_PRICE + giver.cost + taker.cost - piles[source].cost - piles[target].cost
            if removes_run or giver.turns_card:
                total += appraiser.prospects(after)
            else:
                queue.append((after, total, first or move))
            if total < least:
                least, best = total, first or move
            if len(seen) == MAX_TABLES:
                return best
    return best


def _moves(piles: list[Pile], has_stock: bool) -> Iterator[tuple[int, int, int]]:
    """A run is split only onto its own suit, or to fill a column for a deal when nothing else can."""
    columns_by_rank: dict[int, list[int]] = {}
    for column, pile in enumerate(piles):
        columns_by_rank.setdefault(pile.rank, []).append(column)
    empty = columns_by_rank.get(0)
    must_split = has_stock and empty and all(pile.is_one_run for pile in piles)
    for source, pile in enumerate(piles):
        for count, rank, suit, splits_run in pile.groups:
            for target in columns_by_rank.get(rank + 1, ()):
                if not splits_run or piles[target].suit == suit:
                    yield source, target, count
            if empty and count < pile.height and (must_split or not splits_run):
                yield source, empty[0], count
