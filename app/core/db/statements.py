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
    select,
)
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.engine.interfaces import DBAPICursor
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement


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


class Bulk:
    """A change to any number of rows in one statement, which gets them as JSON.

    Row by row, each would cost a message to PostgreSQL, or on SQLite a wait for Python's global lock.
    """

    def __init__(self, table: Table, names: Sequence[str], statement: str) -> None:
        """`statement` has `{new}` for the table of rows given."""
        extracted = ", ".join(f"json_extract(value, '$.{name}') AS {name}" for name in names)
        # Without the limit, the planner expects a hundred rows, and reads all of a small table to change one.
        counted = f"SELECT * FROM json_populate_recordset(NULL::{table.name}, %(rows)s) LIMIT %(count)s"
        self._sql = {
            "sqlite": statement.format(new=f"(SELECT {extracted} FROM json_each(:rows)) AS new"),
            "postgresql": statement.format(new=f"({counted}) AS new"),
        }

    @classmethod
    def insert(cls, table: Table, names: Sequence[str] = ()) -> "Bulk":
        """Of every column, unless some are named."""
        listed = ", ".join(names := names or table.c.keys())
        return cls(table, names, f"INSERT INTO {table.name} ({listed}) SELECT {listed} FROM {{new}}")

    @classmethod
    def update(cls, table: Table, key: str, names: Sequence[str]) -> "Bulk":
        changes = ", ".join(f"{name} = new.{name}" for name in names)
        matching = f"{table.name}.{key} = new.{key}"
        return cls(table, [key, *names], f"UPDATE {table.name} SET {changes} FROM {{new}} WHERE {matching}")

    @classmethod
    def add(cls, table: Table, name: str) -> "Bulk":
        """Inserts rows, or where one is there already, adds to its column `name`. No key may be given twice."""
        names, key = table.c.keys(), ", ".join(table.primary_key.columns.keys())
        # Without a WHERE, SQLite takes ON for the start of a join.
        inserting = (
            f"INSERT INTO {table.name} ({', '.join(names)}) SELECT {', '.join(names)} FROM {{new}} WHERE true"
        )
        adding = f"ON CONFLICT ({key}) DO UPDATE SET {name} = {table.name}.{name} + excluded.{name}"
        return cls(table, names, f"{inserting} {adding}")

    def run(self, connection: Connection, rows: Sequence[Mapping[str, Any]]) -> None:
        values = {"rows": as_json(rows), "count": len(rows)}
        connection.connection.cursor().execute(self._sql[connection.dialect.name], values)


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
