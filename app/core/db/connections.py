"""Connections, set up so that a commit is on disk and a wait has an end."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any
from weakref import WeakSet

from filelock import lock_descriptor
from sqlalchemy import URL, Connection, Engine, create_engine, event

from app.core.db.urls import sqlite_file

LOCK_WAIT_SECONDS = 3
POOL_SIZE = 9
# A busy server frees the write lock only for moments.
_LOCK_POLL_SECONDS = 0.001
# libpq waits for minutes on a silent server unless told otherwise. The address may override these.
POSTGRES_DEFAULTS = {
    "connect_timeout": "3",
    "keepalives_idle": "10",
    "tcp_user_timeout": "10000",
    "application_name": "spider-daily",
    # Without it, a database in SQL_ASCII gives its text as bytes.
    "client_encoding": "utf8",
}


class _SQLiteConnection(sqlite3.Connection):
    """Closes its cursors when a transaction ends.

    An error's traceback keeps a half-read cursor alive. That would hold the connection on an old snapshot, where it
    reads stale rows and cannot write.
    """

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._cursors: WeakSet[sqlite3.Cursor] = WeakSet()

    def cursor(self) -> sqlite3.Cursor:  # type: ignore[override]
        self._cursors.add(cursor := super().cursor())
        return cursor

    def commit(self) -> None:
        self._close_cursors()
        super().commit()

    def rollback(self) -> None:
        self._close_cursors()
        super().rollback()

    def _close_cursors(self) -> None:
        for cursor in list(self._cursors):
            cursor.close()


def open_engine(url: URL, *, foreign_keys: bool = True) -> Engine:
    """Turn `foreign_keys` off to migrate: SQLite rebuilds a table by dropping it, which would cascade."""
    # Parameters hold seeds and token hashes, and errors end up in the log.
    options: dict[str, Any] = {"hide_parameters": True, "pool_size": POOL_SIZE, "max_overflow": 0}
    # SQLite drops a connection's cached pages when another has written, so the last one used is the warmest.
    options["pool_use_lifo"] = True
    if not sqlite_file(url):
        engine = create_engine(url.set(query={**POSTGRES_DEFAULTS, **url.query}), **options)
        # Insert many rows in one statement, not in a pipeline: PostgreSQL's timeout for idle transactions
        # does not cover a client that stops in the middle of one.
        engine.dialect.use_insertmanyvalues_wo_returning = True
        return engine

    engine = create_engine(
        url, connect_args={"timeout": LOCK_WAIT_SECONDS, "factory": _SQLiteConnection}, **options
    )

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
    file = sqlite_file(engine.url)
    with (
        write_lock(file) if file and writing else nullcontext(),
        engine.connect() as connection,
        transaction_on(connection, writing=writing),
    ):
        yield connection


@contextmanager
def write_lock(database: Path) -> Iterator[None]:
    """One lock for all processes that write to a SQLite file.

    Before 3.51.3, SQLite corrupts the file if one connection commits just as another starts a checkpoint
    (sqlite.org/wal.html#walresetbug). Its own lock is free by then, but a checkpoint runs inside a COMMIT, which
    this lock covers. The only other checkpoint is made on closing, and only when no other connection is open.
    """
    # Read-only, so that the server can still use a lock file that a command run by root has made.
    descriptor = os.open(f"{database}.write-lock", os.O_RDONLY | os.O_CREAT, 0o644)
    try:
        gives_up_at = time.monotonic() + LOCK_WAIT_SECONDS
        while not lock_descriptor(descriptor, blocking=False):
            if time.monotonic() > gives_up_at:
                raise TimeoutError("another process is writing to it")
            time.sleep(_LOCK_POLL_SECONDS)
        yield
    finally:
        os.close(descriptor)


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
