"""Many rows in one statement, which is given them as JSON.

The drivers' `executemany` gives up Python's global lock for every row, and a busy event loop is slow to give it back.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import orjson
from sqlalchemy import (
    JSON,
    Connection,
    FromClause,
    Insert,
    Table,
    Text,
    Update,
    bindparam,
    cast,
    column,
    func,
    insert,
    select,
    update,
)

Rows = Sequence[Mapping[str, Any]]


def insert_all(connection: Connection, table: Table, rows: Rows) -> None:
    connection.execute(_insert(connection.dialect.name, table, tuple(rows[0])), _as_parameters(rows))


def update_all(connection: Connection, table: Table, rows: Rows) -> None:
    """Each row's first value is its key."""
    connection.execute(_update(connection.dialect.name, table, tuple(rows[0])), _as_parameters(rows))


@cache
def _insert(dialect: str, table: Table, names: tuple[str, ...]) -> Insert:
    return insert(table).from_select(names, _given_rows(dialect, table, names).select())


@cache
def _update(dialect: str, table: Table, names: tuple[str, ...]) -> Update:
    (key, *changed), new = names, _given_rows(dialect, table, names)
    return update(table).where(table.c[key] == new.c[key]).values({name: new.c[name] for name in changed})


def _given_rows(dialect: str, table: Table, names: tuple[str, ...]) -> FromClause:
    text = bindparam("rows", type_=Text)
    if dialect == "sqlite":
        each = func.json_each(text).table_valued("value")
        rows = select(*(func.json_extract(each.c.value, f"$.{name}").label(name) for name in names))
    else:
        typed = (column(name, table.c[name].type) for name in names)
        rows = select(
            func.json_to_recordset(cast(text, JSON)).table_valued(*typed).render_derived(with_types=True)
        )
    # Without the limit, PostgreSQL expects a hundred rows, and reads all of a small table to change one.
    return rows.limit(bindparam("count")).subquery()


def _as_parameters(rows: Rows) -> dict[str, object]:
    return {"rows": orjson.dumps(rows).decode(), "count": len(rows)}
