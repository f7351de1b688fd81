"""Bringing a database up to this release's schema."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from filelock import FileLock, Timeout
from sqlalchemy import URL, Connection, text

from app.core.db.connections import open_engine, transaction
from app.core.db.statements import take_lock
from app.core.db.tables import SCHEMA
from app.core.db.urls import sqlite_file
from app.core.paths import MIGRATIONS

_OTHER_CLIENTS = text(
    "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND usename = current_user "
    "AND backend_type = 'client backend' AND application_name = current_setting('application_name') "
    "AND pid != pg_backend_pid()"
)
# Longer than the wait for a backup, which a migration begins with.
SCHEMA_WAIT_SECONDS = 600
_OLDEST_SQLITE = (3, 35)
# In SQL_ASCII, PostgreSQL stores our UTF-8 as it comes.
_ENCODINGS = ("UTF8", "SQL_ASCII")


class UnusableDatabase(Exception):
    """Its text says why, and what to do."""


def migrate(url: URL, before: Callable[[str], None] = lambda _: None) -> None:
    """Safe to run from several processes at once. A migration that fails changes nothing.

    `before` is given an earlier release's schema just before that is migrated. It is where a backup is made.
    """
    if not (file := sqlite_file(url)):
        _upgrade(url, before)
        return
    _check_sqlite_version()
    with schema_lock(file):
        _prepare_file(file)
        if (schema := schema_of(url)) and schema < SCHEMA:
            _refuse_if_in_use(url)
        _upgrade(url, before)


@contextmanager
def schema_lock(file: Path) -> Iterator[None]:
    """Held while a SQLite file is migrated or replaced. No server can start on it meanwhile."""
    file.parent.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(f"{file}.lock", timeout=SCHEMA_WAIT_SECONDS):
            yield
    except Timeout:
        raise UnusableDatabase(
            f"another process is still migrating or restoring it after {SCHEMA_WAIT_SECONDS} seconds: "
            "let that end or stop it, and try again"
        ) from None


def _check_sqlite_version() -> None:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise UnusableDatabase(
            f"this Python has SQLite {sqlite3.sqlite_version}, and 3.35 or newer is needed: "
            "use a newer Python build or the container image, or PostgreSQL"
        )


def check_known(revision: str) -> None:
    if revision not in {script.revision for script in ScriptDirectory(MIGRATIONS).walk_revisions()}:
        raise UnusableDatabase(
            f"it was written by a newer release (schema {revision}): "
            "upgrade spider-daily, or restore a backup made before the upgrade"
        )


def schema_of(url: URL) -> str | None:
    """None for an empty database."""
    with _connected(url) as connection:
        return MigrationContext.configure(connection).get_current_revision()


def is_in_use(url: URL) -> bool:
    """Whether a server has the database open. This process must have no connection to it."""
    if file := sqlite_file(url):
        with closing(sqlite3.connect(file, timeout=0)) as connection:
            try:
                connection.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
            except sqlite3.DatabaseError as error:
                # Any other error is from a file too damaged to read, which `restore` must still replace.
                return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
        return False
    with _connected(url) as postgres:
        return bool(postgres.scalar(_OTHER_CLIENTS))


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


@contextmanager
def _connected(url: URL) -> Iterator[Connection]:
    """Leaves no connection open, which `is_in_use` would take for a server's."""
    engine = open_engine(url)
    try:
        with engine.connect() as connection:
            yield connection
    finally:
        engine.dispose()


def _prepare_file(file: Path) -> None:
    if not file.exists():
        # It will hold the seeds of open contests.
        file.touch(mode=0o600)
    with closing(sqlite3.connect(file)) as connection:
        connection.execute("PRAGMA journal_mode = WAL")


def _upgrade(url: URL, before: Callable[[str], None]) -> None:
    # Under a name of its own, so that servers which start together are not taken for one of the earlier release.
    named = url if sqlite_file(url) else url.update_query_dict({"application_name": "spider-daily migration"})
    engine = open_engine(named, foreign_keys=False)
    try:
        with transaction(engine, writing=True) as connection:
            if connection.dialect.name == "postgresql":
                # Another server's migration may take long, but not by that server standing still.
                connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
                connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = '1min'")
            take_lock(connection, "migrate")
            if not (current := MigrationContext.configure(connection).get_current_revision()):
                _check_encoding(connection)
            elif current != SCHEMA:
                check_known(current)
                if not sqlite_file(url):
                    _refuse_if_in_use(url)
                before(current)
            command.upgrade(alembic_config(connection), "head")
    finally:
        engine.dispose()


def _refuse_if_in_use(url: URL) -> None:
    """A server of the earlier release would fail on every request, and what it wrote would miss the backup."""
    if is_in_use(url):
        raise UnusableDatabase(
            "a server of an earlier release has it open, so it was left as it is: stop that first"
        )


def _check_encoding(connection: Connection) -> None:
    if connection.dialect.name != "postgresql":
        return
    if (encoding := connection.scalar(text("SHOW server_encoding"))) not in _ENCODINGS:
        raise UnusableDatabase(
            f"its encoding is {encoding}, which cannot hold every name: make one with `createdb -E UTF8 -T template0`"
        )
