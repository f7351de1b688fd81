"""The few statements that differ between the two databases, or that every move runs."""

import zlib
from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import ClauseElement, Connection, Table, func, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.engine.interfaces import DBAPICursor


def upsert(connection: Connection, table: Table) -> sqlite.Insert | postgresql.Insert:
    """An INSERT that takes `on_conflict_do_nothing` and `on_conflict_do_update`."""
    return sqlite.insert(table) if connection.dialect.name == "sqlite" else postgresql.insert(table)


def take_lock(connection: Connection, name: str) -> None:
    """Wait for other transactions that took `name`. SQLite has one writer at a time, so it needs nothing."""
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_advisory_xact_lock(zlib.crc32(name.encode()))))


class Prepared:
    """A statement compiled once and run on the driver's own cursor, for the path of a move.

    `Connection.execute` costs several times what SQLite does. Values pass unconverted, so this suits
    integers and text; SQLite gives booleans back as 0 and 1.
    """

    def __init__(self, statement: ClauseElement) -> None:
        dialects = (sqlite.dialect(paramstyle="named"), postgresql.psycopg.dialect())  # type: ignore[no-untyped-call]
        self._sql = {dialect.name: str(statement.compile(dialect=dialect)) for dialect in dialects}

    def run(self, connection: Connection, values: Mapping[str, Any]) -> DBAPICursor:
        cursor = connection.connection.cursor()
        cursor.execute(self._sql[connection.dialect.name], values)
        return cursor

    def run_each(self, connection: Connection, rows: Sequence[Mapping[str, Any]]) -> None:
        if len(rows) == 1:
            # psycopg sets a pipeline up for `executemany`, which one row does not repay.
            self.run(connection, rows[0])
        else:
            connection.connection.cursor().executemany(self._sql[connection.dialect.name], rows)
