"""Copying a SQLite database as a whole, also while it is in use."""

import shutil
import sqlite3
from contextlib import closing
from math import ceil
from pathlib import Path

from app.core.db.connections import LOCK_WAIT_SECONDS, write_lock

MEGABYTE = 1024 * 1024
# Left free beside a copy, for the live database and its write-ahead log to grow into.
SPARE_BYTES = 64 * MEGABYTE
PARTIAL_SUFFIX = ".partial"
_WRITE_FAULTS = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_FSYNC)
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class CopyFailed(Exception):
    """Its text names the file and the cause."""


class Damaged(CopyFailed):
    def __init__(self, file: Path, detail: object) -> None:
        super().__init__(f"{file} is damaged, or is no SQLite database ({' '.join(str(detail).split())})")


def copy_database(source: Path, target: Path) -> None:
    """`target` appears only once it is whole and checked, and only its owner can read it. No move waits for this."""
    partial = target.with_name(f".{target.name}{PARTIAL_SUFFIX}")
    try:
        if missing := missing_room(source, target.parent):
            raise CopyFailed(
                f"the disk of {target.parent} is too full: a copy needs {ceil(missing / MEGABYTE):,} MB more"
            )
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600, exist_ok=False)
        try:
            _copy_and_check(source, partial)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise CopyFailed(f"cannot write {target}: {error.strerror}") from None
    except sqlite3.Error as error:
        if error.sqlite_errorcode in _DAMAGE:
            raise Damaged(source, error) from None
        if error.sqlite_errorcode in _WRITE_FAULTS:
            raise CopyFailed(f"cannot write {target}: its disk is full or failing") from None
        raise


def missing_room(source: Path, folder: Path) -> int:
    """How many bytes would have to be freed for a copy in `folder`."""
    needed = sum(file.stat().st_size for file in _with_its_log(source) if file.exists()) + SPARE_BYTES
    return max(0, needed - shutil.disk_usage(folder).free)


def checked_schema(file: Path) -> str | None:
    """The revision of a sound database, or None if it is not one of ours."""
    try:
        with closing(sqlite3.connect(f"{file.absolute().as_uri()}?mode=ro", uri=True)) as connection:
            _check(connection, file)
            tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
            if not {"alembic_version", "games", "contests"} <= tables:
                return None
            return str(connection.execute("SELECT max(version_num) FROM alembic_version").fetchone()[0])
    except sqlite3.Error as error:
        raise Damaged(file, error) from None


def overwrite(database: Path, backup: Path) -> None:
    """In one transaction through SQLite, so a failure changes nothing and no old `-wal` file can be misapplied."""
    database.touch(mode=0o600)
    with (
        write_lock(database),
        closing(sqlite3.connect(f"{backup.absolute().as_uri()}?mode=ro", uri=True)) as source,
        closing(sqlite3.connect(database, timeout=LOCK_WAIT_SECONDS)) as target,
    ):
        source.backup(target)


def set_aside(database: Path, name: str) -> Path:
    """Rename a database that cannot be copied, with its log. Returns where it is now."""
    aside = database.with_name(name)
    for file, renamed in zip(_with_its_log(database), _with_its_log(aside), strict=True):
        if file.exists():
            file.rename(renamed)
    Path(f"{database}-shm").unlink(missing_ok=True)
    return aside


def _copy_and_check(source: Path, target: Path) -> None:
    with (
        closing(sqlite3.connect(source, timeout=LOCK_WAIT_SECONDS)) as live,
        closing(sqlite3.connect(target)) as copy,
    ):
        # A journal would be left behind by a crash, and the file is thrown away after any failure.
        copy.execute("PRAGMA journal_mode = OFF")
        # In one step: done in several, it would start over at every move.
        live.backup(copy)
        # One file, with no write-ahead log to forget.
        copy.execute("PRAGMA journal_mode = DELETE")
        _check(copy, source)


def _check(connection: sqlite3.Connection, file: Path) -> None:
    (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise Damaged(file, verdict)


def _with_its_log(database: Path) -> tuple[Path, Path]:
    return database, Path(f"{database}-wal")
