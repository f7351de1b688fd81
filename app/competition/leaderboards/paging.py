"""Pages of an ordered table by key, so that a deep page costs what the top one does."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, Select, tuple_

from app.core.db.tables import players
from app.core.http.schemas import make_cursor, read_cursor
from app.play.players.schemas import PublicPlayer
from spider_engine.luck.evidence import MARKED_FROM

PLAYER_COLUMNS = (
    players.c.name.label("player_name"),
    players.c.kind.label("player_kind"),
    (players.c.evidence >= MARKED_FROM).label("marked"),
)


def player_of(row: Row[Any]) -> PublicPlayer:
    """For a row that was selected with `PLAYER_COLUMNS`."""
    return PublicPlayer(id=row.player_id, name=row.player_name, kind=row.player_kind)


def key_in(order: Sequence[ColumnElement[Any]], row: Row[Any]) -> tuple[Any, ...]:
    return tuple(getattr(row, column.name) for column in order)


@dataclass(frozen=True, slots=True)
class Pages:
    rows: Select[Any]
    order: Sequence[ColumnElement[Any]]
    """Unique and ascending. In a large table, the tail of an index."""
    values: Mapping[str, object] | None = None
    """The parameters of `rows`."""

    def read(
        self, connection: Connection, limit: int, cursor: str | None, around: Row[Any] | None
    ) -> tuple[list[Row[Any]], str | None]:
        """A page, and the cursor of the one after it."""
        if around:
            middle = key_in(self.order, around)
            before = self._before(connection, middle, limit - 1)
            after = self._after(connection, middle, limit)
            # Near the bottom, more of those above fill the page.
            above = max((limit - 1) // 2, limit - 1 - len(after))
            found = [*reversed(before[:above]), around, *after]
        else:
            start = (
                read_cursor(cursor, *(column.type.python_type for column in self.order)) if cursor else None
            )
            found = self._after(connection, start, limit + 1)
        page = found[:limit]
        return page, make_cursor(*key_in(self.order, page[-1])) if len(found) > limit else None

    def _after(self, connection: Connection, key: tuple[Any, ...] | None, limit: int) -> list[Row[Any]]:
        query = self.rows.where(tuple_(*self.order) > key) if key else self.rows
        return list(connection.execute(query.order_by(*self.order).limit(limit), self.values))

    def _before(self, connection: Connection, key: tuple[Any, ...], limit: int) -> list[Row[Any]]:
        query = self.rows.where(tuple_(*self.order) < key).order_by(*(column.desc() for column in self.order))
        return list(connection.execute(query.limit(limit), self.values))
