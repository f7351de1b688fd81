"""The few statements that differ between the two databases, or that every move runs."""

import zlib
from collections.abc import Mapping, Sequence
from typing import Any

import orjson
from sqlalchemy import (
    ClauseElement,
    Column,
    ColumnElement,
    Connection,
    Table,
    bindparam,
    func,
    insert,
    select,
    update,
)
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.engine.interfaces import DBAPICursor
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement

Rows = Sequence[Mapping[str, Any]]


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

    def run_each(self, connection: Connection, rows: Rows) -> None:
        connection.connection.cursor().executemany(self._sql[connection.dialect.name], rows)


class Bulk:
    """A change to many rows. PostgreSQL gets one statement with them all, as each costs it a message otherwise."""

    def __init__(self, for_one_row: ClauseElement, for_json: str) -> None:
        self._for_one_row, self._for_json = Prepared(for_one_row), for_json

    @classmethod
    def insert(cls, table: Table) -> "Bulk":
        return cls(insert(table), f"INSERT INTO {table.name} SELECT * FROM {_rows_of(table)}")

    @classmethod
    def update(cls, key: Column[Any], names: Sequence[str]) -> "Bulk":
        table, changes = key.table, ", ".join(f'"{name}" = new."{name}"' for name in names)
        return cls(
            update(table).where(key == bindparam(key.name)).values({name: bindparam(name) for name in names}),
            f"UPDATE {table.name} SET {changes} FROM {_rows_of(table)} AS new "
            f"WHERE {table.name}.{key.name} = new.{key.name}",
        )

    def run(self, connection: Connection, rows: Rows) -> None:
        if connection.dialect.name == "sqlite":
            self._for_one_row.run_each(connection, rows)
        else:
            connection.connection.cursor().execute(self._for_json, [as_json(rows)])


def _rows_of(table: Table) -> str:
    return f"json_populate_recordset(NULL::{table.name}, %s)"


def as_json(values: Sequence[object]) -> str:
    return orjson.dumps(values).decode()


def is_among(column: Column[str], parameter: str) -> ColumnElement[bool]:
    """For a `Prepared`, whose text cannot grow with a list. The parameter is the list, `as_json`."""
    return _Among(column, bindparam(parameter))


class _Among(FunctionElement[bool]):
    inherit_cache = True


@compiles(_Among)
def _compile_among(element: _Among, compiler: SQLCompiler, **options: Any) -> str:
    column, values = (compiler.process(part, **options) for part in element.clauses)
    if compiler.dialect.name == "sqlite":
        return f"{column} IN (SELECT value FROM json_each({values}))"
    return f"{column} = ANY(ARRAY(SELECT json_array_elements_text(CAST({values} AS json))))"
