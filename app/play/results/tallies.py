"""Ranks without counting rows.

Every entry of a leaderboard has a `sort_key`: one integer, lower first. For a few shifts we keep how many entries
share each `sort_key >> shift`. The number ahead of a key is then one short sum a shift, however many there are.
"""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import Connection, Select, bindparam, func, select

from app.core.db.statements import upsert
from app.core.db.tables import tallies


class Tally(NamedTuple):
    leaderboard: str
    shifts: tuple[int, ...]
    """Coarsest first. Stored, so a change needs a migration."""

    def total(self, connection: Connection) -> int:
        values = {"leaderboard": self.leaderboard, "shift": self.shifts[0]}
        return int(connection.execute(_TOTAL, values).scalar_one())

    def ahead_of(self, connection: Connection, sort_key: int) -> int:
        """Entries in cells before the finest cell of `sort_key`."""
        values, counted_below = dict[str, int](), 0
        for shift in self.shifts:
            values |= {f"first_{shift}": counted_below >> shift, f"last_{shift}": (sort_key >> shift) - 1}
            counted_below = sort_key >> shift << shift
        return sum(
            connection.execute(_sums_at(self.shifts), {"leaderboard": self.leaderboard, **values}).one()
        )

    def cell_start(self, sort_key: int) -> int:
        return sort_key >> self.shifts[-1] << self.shifts[-1]

    def cells(self, connection: Connection, shift: int, first: int, last: int) -> dict[int, int]:
        """Entries by prefix, in order."""
        query = (
            select(tallies.c.prefix, tallies.c.entries)
            .where(tallies.c.leaderboard == self.leaderboard, tallies.c.shift == shift)
            .where(tallies.c.prefix.between(first, last), tallies.c.entries > 0)
            .order_by(tallies.c.prefix)
        )
        return {prefix: entries for prefix, entries in connection.execute(query)}  # noqa: C416


_SUM = select(func.coalesce(func.sum(tallies.c.entries), 0)).where(
    tallies.c.leaderboard == bindparam("leaderboard")
)
_TOTAL = _SUM.where(tallies.c.shift == bindparam("shift"))


@cache
def _sums_at(shifts: tuple[int, ...]) -> Select[Any]:
    """For each shift, the entries between a first and a last cell."""
    cells = (
        tallies.c.prefix.between(bindparam(f"first_{shift}"), bindparam(f"last_{shift}")) for shift in shifts
    )
    return select(
        *(
            _SUM.where(tallies.c.shift == shift, its).scalar_subquery()
            for shift, its in zip(shifts, cells, strict=True)
        )
    )


def adjust(connection: Connection, changes: Iterable[tuple[Tally, int, int]]) -> None:
    """Each change is a tally, a sort key, and how many entries with that sort key come (or, if negative, go)."""
    cells: Counter[tuple[str, int, int]] = Counter()
    for tally, sort_key, entries in changes:
        for shift in tally.shifts:
            cells[tally.leaderboard, shift, sort_key >> shift] += entries
    rows = [
        {"leaderboard": leaderboard, "shift": shift, "prefix": prefix, "entries": entries}
        for (leaderboard, shift, prefix), entries in cells.items()
        if entries
    ]
    if rows:
        insert = upsert(connection, tallies)
        added = {"entries": tallies.c.entries + insert.excluded.entries}
        adding = insert.on_conflict_do_update(index_elements=tallies.primary_key, set_=added)
        # With RETURNING, SQLAlchemy sends all the rows in one statement.
        connection.execute(adding.returning(tallies.c.shift), rows)
