import resource
import shutil
import sqlite3
import subprocess
from contextlib import closing
from functools import partial

import pytest
from filelock import FileLock

from tests.app.core.db.releases import assert_whole, copy_of, dump
from tests.support.load import Load
from tests.support.servers import COMMAND, ServerProcess, environment
from tests.support.sites import Site, run_command


@pytest.fixture
def backup(tmp_path):
    (folder := tmp_path / "old backups?").mkdir()
    copy_of("1.1.0", folder)
    return folder / "release.db"


@pytest.fixture
def database(tmp_path):
    Site(f"sqlite:///{tmp_path}/spider.db")
    return tmp_path / "spider.db"


def restore(database, file):
    return run_command(f"sqlite:///{database}", "restore", str(file))


@pytest.mark.slow
def test_a_backup_made_under_load_restores_every_game_whole(tmp_path, live_server):
    with Load([live_server]) as load:
        load.wait_for_more()
        acknowledged = load.versions()
        assert run_command(live_server.database_url, "backup", f"{tmp_path}/copy.db").exit_code == 0
    assert restore(tmp_path / "spider.db", tmp_path / "copy.db").exit_code == 0
    with ServerProcess(tmp_path) as restored:
        for player, version in zip(load.players, acknowledged, strict=True):
            assert player.stored_version(restored) >= version


def test_a_backup_never_overwrites_and_never_invents_a_database(tmp_path, database):
    (folder := tmp_path / "out").mkdir()
    (taken := folder / "taken").write_text("precious")
    back_up = partial(run_command, f"sqlite:///{database}", "backup")
    assert "never overwrites" in back_up(str(taken)).output
    assert "cannot write" in back_up(f"{folder}/no/folder.db").output
    assert (
        "there is no database"
        in run_command(f"sqlite:///{folder}/typo.db", "backup", f"{folder}/b.db").output
    )
    assert [(path.name, path.read_text()) for path in folder.iterdir()] == [("taken", "precious")]


def test_a_disk_that_fills_during_a_backup_is_blamed_and_not_the_database(tmp_path, database):
    (folder := tmp_path / "out").mkdir()
    done = subprocess.run(
        [*COMMAND, "backup", folder / "copy.db"],
        env=environment(SPIDER_DATABASE_URL=f"sqlite:///{database}"),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000)),
        capture_output=True,
        text=True,
    )
    assert (done.stderr, list(folder.iterdir())) == (
        f"Error: cannot write {folder}/copy.db: its disk is full or failing\n",
        [],
    )


def test_restore_keeps_the_present_database_and_puts_the_backup_in_its_place(database, backup):
    before = dump(database)
    assert restore(database, backup).exit_code == 0
    (kept,) = database.parent.glob("backups/*before-restore*.db")
    assert (dump(kept), dump(database), database.stat().st_mode & 0o777) == (before, dump(backup), 0o600)
    assert_whole(f"sqlite:///{database}", "1.1.0")


@pytest.mark.parametrize("present", ["sound", "deleted", "damaged"])
def test_restore_copes_with_a_leftover_write_ahead_log(tmp_path, database, backup, present):
    with closing(sqlite3.connect(database, isolation_level=None)) as crashing:
        crashing.execute("UPDATE site SET id = 'only in the log'")
        (crashed := tmp_path / "crashed").mkdir()
        for file in tmp_path.glob("spider.db*"):
            shutil.copy(file, crashed)
    if present == "deleted":
        (crashed / "spider.db").unlink()
    elif present == "damaged":
        (crashed / "spider.db").write_bytes(b"not a database" * 999)

    assert restore(crashed / "spider.db", backup).exit_code == 0
    assert dump(crashed / "spider.db") == dump(backup)
    if present == "sound":
        assert "only in the log" in "".join(dump(next(crashed.glob("backups/*.db"))))
    assert len(list(crashed.glob("spider-damaged-*.db"))) == (present == "damaged")


@pytest.mark.parametrize(
    ("lock", "limit", "told"),
    [
        ("backup-lock", "backups.BACKUP_WAIT_SECONDS", "has not ended in 0 seconds. Try again later"),
        ("lock", "migrate.SCHEMA_WAIT_SECONDS", "another process is still migrating or restoring it"),
    ],
)
def test_a_wait_for_a_lock_ends_and_changes_nothing(database, backup, monkeypatch, lock, limit, told):
    monkeypatch.setattr(f"app.core.db.{limit}", 0)
    before = dump(database)
    with FileLock(f"{database}.{lock}"):
        result = restore(database, backup)
    assert (result.exit_code, told in result.output, dump(database)) == (1, True, before)
    assert restore(database, backup).exit_code == 0


def test_restore_refuses_a_database_that_is_in_use(live_server, backup):
    result = run_command(live_server.database_url, "restore", str(backup))
    assert (result.exit_code, "Stop the server first" in result.output) == (1, True)


def _run(file, statement):
    with closing(sqlite3.connect(file, isolation_level=None)) as connection:
        connection.execute(statement)


SPOILED = {
    "empty": (lambda file: file.write_bytes(b""), "is no database of Spider Daily"),
    "text": (lambda file: file.write_text("name,points\n" * 99), "is damaged, or is no SQLite database"),
    "cut off": (lambda file: file.write_bytes(file.read_bytes()[:-5000]), "is damaged"),
    "a page lost": (
        lambda file: file.write_bytes((data := file.read_bytes())[:8192] + bytes(4096) + data[12288:]),
        "is damaged",
    ),
    "another program's": (lambda file: _run(file, "DROP TABLE contests"), "is no database of Spider Daily"),
    "newer": (lambda file: _run(file, "UPDATE alembic_version SET version_num = '9999'"), "a newer release"),
}


@pytest.mark.parametrize("kind", SPOILED)
def test_restore_refuses_a_file_that_is_no_sound_backup(database, backup, kind):
    (spoil, message), before = SPOILED[kind], dump(database)
    spoil(backup)
    result = restore(database, backup)
    assert (result.exit_code, message in result.output, dump(database)) == (1, True, before), result.output


def test_restore_refuses_the_database_itself(database):
    assert "is the database itself" in restore(database, database).output
