"""A consistent copy of a SQLite database that is in use."""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from app.core.db.connections import LOCK_WAIT_SECONDS


def back_up(source: Path, target: Path) -> None:
    """`target` appears only once it is whole and checked. Players are not held up meanwhile."""
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".backup-") as folder:
        partial = Path(folder) / "copy.db"
        partial.touch(mode=0o600)
        with (
            closing(sqlite3.connect(source, timeout=LOCK_WAIT_SECONDS)) as live,
            closing(sqlite3.connect(partial)) as copy,
        ):
            # In one step: done in several, it would start over at every move.
            live.backup(copy)
            # One file, with no write-ahead log to forget.
            copy.execute("PRAGMA journal_mode = DELETE")
            (verdict,) = copy.execute("PRAGMA quick_check").fetchone()
        if verdict != "ok":
            raise sqlite3.DatabaseError(f"it is damaged ({verdict})")
        partial.replace(target)
