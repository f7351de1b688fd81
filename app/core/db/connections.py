"""Connections, set up so that a commit is on disk and a wait has an end."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event

from app.core.db.urls import sqlite_file

LOCK_WAIT_SECONDS = 3
POOL_SIZE = 8
# libpq waits for minutes on a silent server unless told otherwise. The address may override these.
POSTGRES_DEFAULTS = {
    "connect_timeout": "3",
    "keepalives_idle": "10",
    "tcp_user_timeout": "10000",
    "application_name": "spider-daily",
}


def is_safe_for_several_writers(sqlite_version: tuple[int, int, int]) -> bool:
    """Earlier releases can, rarely, corrupt a write-ahead log when two processes write at the same instant."""
    backports = {(3, 44): 6, (3, 50): 7}
    major, minor, patch = sqlite_version
    return sqlite_version >= (3, 51, 3) or patch >= backports.get((major, minor), patch + 1)


def open_engine(url: URL, *, foreign_keys: bool = True) -> Engine:
    """Turn `foreign_keys` off to migrate: SQLite rebuilds a table by dropping it, which would cascade."""
    # Parameters hold seeds and token hashes, and errors end up in the log.
    options: dict[str, Any] = {"hide_parameters": True, "pool_size": POOL_SIZE, "max_overflow": 0}
    # SQLite drops a connection's cached pages when another has written, so the last one used is the warmest.
    options["pool_use_lifo"] = True
    if not sqlite_file(url):
        return create_engine(url.set(query={**POSTGRES_DEFAULTS, **url.query}), **options)

    engine = create_engine(url, connect_args={"timeout": LOCK_WAIT_SECONDS}, **options)

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        # The driver would begin transactions too late and lose updates; `begin` does it instead.
        connection.isolation_level = None
        connection.execute(f"PRAGMA foreign_keys = {int(foreign_keys)}")
        connection.execute("PRAGMA synchronous = FULL")
        # Or a savepoint over more than a few pages would go through a temporary file.
        connection.execute("PRAGMA temp_store = MEMORY")

    return engine


@contextmanager
def transaction(engine: Engine, *, writing: bool) -> Iterator[Connection]:
    """Commits unless the block raises. A reader sees one moment; on SQLite, a writer is the only one."""
    with engine.connect() as connection, transaction_on(connection, writing=writing):
        yield connection


@contextmanager
def transaction_on(connection: Connection, *, writing: bool, idle_seconds: float = 0) -> Iterator[None]:
    """PostgreSQL frees the locks of a writer that is silent for `idle_seconds`, if that is given."""
    with connection.begin():
        if connection.dialect.name == "sqlite":
            connection.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")
        elif writing:
            connection.exec_driver_sql(
                f"SET LOCAL lock_timeout = '{LOCK_WAIT_SECONDS}s'; "
                f"SET LOCAL idle_in_transaction_session_timeout = '{idle_seconds}s'"
            )
        else:
            connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        yield
