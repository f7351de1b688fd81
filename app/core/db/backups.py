"""The backups of a SQLite database that are made without being asked for, and how long they are kept."""

import hashlib
import os
import re
from contextlib import suppress
from datetime import UTC, datetime
from glob import escape
from pathlib import Path
from typing import Literal, NamedTuple, cast, get_args

from filelock import FileLock, Timeout

from app.core.clock import SECOND, Millis, as_datetime
from app.core.db.sqlite_files import PARTIAL_SUFFIX, CopyFailed, copy_database, missing_room

Occasion = Literal["daily", "before-migration", "before-prune", "before-restore", "before-clock-correction"]
DAILY_BACKUPS = 7
TIME_IN_NAMES = "%Y-%m-%dT%H%M%SZ"
BACKUP_WAIT_SECONDS = 120


class BackupUnderWay(CopyFailed):
    def __init__(self, database: Path) -> None:
        super().__init__(f"another backup of {database} has not ended in {BACKUP_WAIT_SECONDS} seconds")


class Backup(NamedTuple):
    made_at: datetime
    occasion: Occasion
    file: Path
    size: int


class Backups:
    def __init__(self, database: Path, folder: Path | None = None) -> None:
        self.database = database
        self.folder = folder or database.with_name("backups")
        self._prefix = database.stem
        if self.folder != database.with_name("backups"):
            # Another site may use the same folder and file name, and neither may remove the other's backups.
            self._prefix += f"-{hashlib.sha256(bytes(database)).hexdigest()[:6]}"

    def existing(self) -> list[Backup]:
        """The newest first. Files with other names are never touched."""
        shape = re.compile(rf"{re.escape(self._prefix)}-({'|'.join(get_args(Occasion))})-(.+)\.db")
        found = []
        for file in self.folder.glob("*.db"):
            # Its time may not parse, or another process may just have removed it.
            with suppress(ValueError, FileNotFoundError):
                if named := shape.fullmatch(file.name):
                    made_at = datetime.strptime(named[2], TIME_IN_NAMES).replace(tzinfo=UTC)
                    found.append(Backup(made_at, cast("Occasion", named[1]), file, file.stat().st_size))
        return sorted(found, reverse=True)

    def make(self, occasion: Occasion, now: Millis) -> Path:
        """Older backups go after this one has been checked, unless the disk has no room for it beside them."""
        lock = Path(f"{self.database}.backup-lock")
        try:
            had_folder = self.folder.exists()
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(lock, timeout=BACKUP_WAIT_SECONDS):
                self._give_to_the_owner(lock, *([] if had_folder else [self.folder]))
                self._remove_partial_copies()
                if occasion == "daily":
                    self._make_room()
                # Two in one second must not share a name.
                while (file := self._file_for(occasion, now)).exists():
                    now += SECOND
                copy_database(self.database, file)
                self._give_to_the_owner(file)
                self._remove_older(occasion, file, as_datetime(now))
        except Timeout:
            raise BackupUnderWay(self.database) from None
        except OSError as error:
            raise CopyFailed(f"cannot use {error.filename or self.folder}: {error.strerror}") from None
        return file

    def _file_for(self, occasion: Occasion, now: Millis) -> Path:
        return self.folder / f"{self._prefix}-{occasion}-{as_datetime(now):{TIME_IN_NAMES}}.db"

    def _remove_partial_copies(self) -> None:
        """A crash leaves one behind."""
        for occasion in get_args(Occasion):
            for file in self.folder.glob(f".{escape(self._prefix)}-{occasion}-*{PARTIAL_SUFFIX}"):
                file.unlink()

    def _remove_older(self, occasion: Occasion, newest: Path, now: datetime) -> None:
        # One that is dated in the future was made by a wrong clock, and counts as the oldest.
        others = sorted(
            (each for each in self.existing() if each.file != newest), key=lambda each: each.made_at > now
        )
        if occasion == "before-migration":
            for backup in others:
                if backup.occasion == occasion:
                    backup.file.unlink()
        elif occasion == "daily":
            self._keep_a_week([each for each in others if each.occasion != "before-migration"])

    def _keep_a_week(self, backups: list[Backup]) -> None:
        """Keep `DAILY_BACKUPS` daily ones with the newest, and any other that is not older than those."""
        dailies = [place for place, each in enumerate(backups) if each.occasion == "daily"]
        kept = dailies[DAILY_BACKUPS - 2] + 1 if len(dailies) >= DAILY_BACKUPS - 1 else len(backups)
        # On a small disk, more go, until there is room for tomorrow's.
        while len(backups) > kept or (backups and missing_room(self.database, self.folder)):
            backups.pop().file.unlink()

    def _make_room(self) -> None:
        """The oldest go if that is enough for a new one. The newest, and that from before a migration, stay."""
        spare = [each for each in self.existing() if each.occasion != "before-migration"][1:]
        if missing_room(self.database, self.folder) <= sum(each.size for each in spare):
            while spare and missing_room(self.database, self.folder):
                spare.pop().file.unlink()

    def _give_to_the_owner(self, *paths: Path) -> None:
        """What a command run by root makes here must stay usable by the server."""
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            owner = self.database.stat()
            for path in paths:
                os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)
