"""Ranks without counting rows.

Every entry of a leaderboard has a `sort_key`: one integer, lower first. For a few shifts we keep how many entries
share each `sort_key >> shift`. The number ahead of a key is then one short sum a shift, however many there are.
"""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, func, select

from app.core.db.statements import upsert
from app.core.db.tables import tallies


class Tally(NamedTuple):
    leaderboard: str
    shifts: tuple[int, ...]
    """Coarsest first. Stored, so a change needs a migration."""

    def total(self, connection: Connection) -> int:
        query = select(_ENTRIES).where(self._at(self.shifts[0]))
        return int(connection.execute(query).scalar_one())

    def ahead_of(self, connection: Connection, sort_key: int) -> int:
        """Entries in cells before the finest cell of `sort_key`."""
        sums, counted_below = [], 0
        for shift in self.shifts:
            cells = tallies.c.prefix.between(counted_below >> shift, (sort_key >> shift) - 1)
            sums.append(select(_ENTRIES).where(self._at(shift), cells).scalar_subquery())
            counted_below = sort_key >> shift << shift
        return sum(connection.execute(select(*sums)).one())

    def cell_start(self, sort_key: int) -> int:
        return sort_key >> self.shifts[-1] << self.shifts[-1]

    def cells(self, connection: Connection, shift: int, first: int, last: int) -> dict[int, int]:
        """Entries by prefix, in order."""
        query = (
            select(tallies.c.prefix, tallies.c.entries)
            .where(self._at(shift), tallies.c.prefix.between(first, last), tallies.c.entries > 0)
            .order_by(tallies.c.prefix)
        )
        return {prefix: entries for prefix, entries in connection.execute(query)}  # noqa: C416

    def _at(self, shift: int) -> ColumnElement[bool]:
        return (tallies.c.leaderboard == self.leaderboard) & (tallies.c.shift == shift)


_ENTRIES = func.coalesce(func.sum(tallies.c.entries), 0)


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
