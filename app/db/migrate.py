"""Bringing a database up to this release's schema."""

import sqlite3
from contextlib import closing
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from filelock import FileLock
from sqlalchemy import URL, Connection

from app.db.engine import open_engine, transaction
from app.db.statements import take_lock
from app.db.urls import sqlite_file
from app.paths import MIGRATIONS


class NewerDatabase(Exception):
    def __init__(self, revision: str) -> None:
        super().__init__(
            f"the database was written by a newer release (schema {revision}): "
            "upgrade spider-daily, or restore a backup made before the upgrade"
        )


def migrate(url: URL) -> None:
    """Safe to run from several processes at once. A migration that fails changes nothing."""
    if not (file := sqlite_file(url)):
        _upgrade(url)
        return
    file.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{file}.lock"):
        _prepare_file(file)
        _upgrade(url)


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


def _prepare_file(file: Path) -> None:
    if not file.exists():
        # It will hold the seeds of open contests.
        file.touch(mode=0o600)
    with closing(sqlite3.connect(file)) as connection:
        connection.execute("PRAGMA journal_mode = WAL")


def _upgrade(url: URL) -> None:
    engine = open_engine(url, foreign_keys=False)
    try:
        with transaction(engine, writing=True) as connection:
            if connection.dialect.name == "postgresql":
                # Another server's migration may take long, but not by that server standing still.
                connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
                connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = '1min'")
            take_lock(connection, "migrate")
            config = alembic_config(connection)
            known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
            current = MigrationContext.configure(connection).get_current_revision()
            if current and current not in known:
                raise NewerDatabase(current)
            command.upgrade(config, "head")
    finally:
        engine.dispose()
