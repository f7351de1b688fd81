"""Moving an installation from SQLite to PostgreSQL."""

from sqlalchemy import Connection, Table, delete, func, insert, select

from app.core.db.tables import metadata, players, site, topics

_ROWS_AT_A_TIME = 2000
_TABLES = [table for table in metadata.sorted_tables if table is not topics]


def is_empty(connection: Connection) -> bool:
    return not any(
        connection.execute(select(table).limit(1)).first() for table in _TABLES if table is not site
    )


def copy_all(source: Connection, target: Connection) -> dict[str, int]:
    """Both are at this release's schema, and `target` is empty. Returns each table's rows, as `target` counts."""
    # The site's id comes along, as browsers hold cookies that are named after it.
    target.execute(delete(site))
    for table in _TABLES:
        _copy_table(source, target, table)
        if "serial" in table.c:
            last_serial = select(func.coalesce(func.max(table.c.serial), 1)).scalar_subquery()
            target.execute(
                select(func.setval(func.pg_get_serial_sequence(table.name, "serial"), last_serial))
            )
    target.exec_driver_sql(f"ANALYZE {', '.join(table.name for table in _TABLES)}")
    return {
        table.name: target.execute(select(func.count()).select_from(table)).scalar_one() for table in _TABLES
    }


def _copy_table(source: Connection, target: Connection, table: Table) -> None:
    query = select(table).execution_options(yield_per=_ROWS_AT_A_TIME)
    if table is players:
        # Accounts before the guests who point to them.
        query = query.order_by(players.c.merged_into.is_not(None))
    for rows in source.execute(query).partitions():
        target.execute(insert(table), [row._asdict() for row in rows])
