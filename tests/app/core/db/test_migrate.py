import hashlib
import subprocess
import sys

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import select

from app.core.db.migrate import is_in_use, migrate, schema_of
from app.core.db.tables import SCHEMA, metadata, results
from app.core.db.urls import parse_url
from app.core.paths import MIGRATIONS
from tests.app.core.db.releases import RELEASES, assert_whole, copy_in_postgresql, copy_of, dump, kept_from
from tests.support.servers import eventually, free_port
from tests.support.sites import Site, run_command
from tests.support.visitors import Visitor, side_by_side

MIGRATE = "import sys, app.core.db.migrate as m, app.core.db.urls as u; m.migrate(u.parse_url(sys.argv[1]))"
OLD_SERVER = """
import sys, app.core.db.connections as e, app.core.db.urls as u
connection = e.open_engine(u.parse_url(sys.argv[1])).connect()
if connection.dialect.name == "sqlite":
    connection.exec_driver_sql("PRAGMA journal_mode = WAL")
connection.exec_driver_sql("SELECT count(*) FROM games").all()
connection.rollback()
print(flush=True)
sys.stdin.read()
"""
# A released revision is never edited: databases in use have already run it.
RELEASED_REVISIONS = {
    "0001_first_schema.py": "fa7e8e8281fcc784",
    "0002_contest_kinds_and_jobs.py": "ecf158bcd31b09f7",
    "0003_game_origins.py": "8cb0d2176f3266f9",
    "0004_house_players_reports_and_luck.py": "75d37cd2ae466e9a",
    "0005_entries_visits_and_standings.py": "49904858642831ce",
    "0006_tournaments_invitations_and_the_audit_log.py": "5bf0a9e013c08ba5",
    "0007_packed_logs_and_the_clock.py": "b48ea4fdfeecacd4",
    "0008_stored_finality_and_the_sites_id.py": "c2aaf1917a7643f7",
    "0009_enrolments_former_players_and_held_games.py": "978a8348bacb3b9e",
    "0010_solver_lines.py": "e350fc70904e3529",
    "0011_puzzles.py": "fd1ec52fc53761a2",
    "0012_receipts_and_device_codes.py": "ffa8a4377e2d1852",
    "0013_single_sign_on_and_announcements.py": "421db3360b2627c4",
    "0014_list_ids_attendance_and_time_zones.py": "18b1a56f0d54f169",
    "0015_tournament_standings.py": "8aac9c6e4ef4a963",
}


def test_the_migrations_make_the_schema_that_the_code_expects_also_when_run_at_once(database_url):
    side_by_side(lambda: subprocess.run([sys.executable, "-c", MIGRATE, database_url], check=True), 3)
    with Site(database_url).database() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_a_percent_sign_in_the_address_is_no_trouble(tmp_path):
    migrate(parse_url(f"sqlite:///{tmp_path}/new folder/100%25.db"))
    assert (tmp_path / "new folder" / "100%.db").stat().st_mode & 0o777 == 0o600


def test_a_database_from_a_newer_release_is_refused_clearly(database_url):
    with Site(database_url).database(writing=True) as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    result = run_command(database_url, "players", "list")
    assert result.exit_code == 1
    assert "written by a newer release (schema 9999)" in result.output


def test_a_server_is_not_ready_once_a_later_release_has_migrated(database_url):
    with Site(database_url) as site:
        assert Visitor(site).fetch("GET", "/readyz").status_code == 200
        with site.database(writing=True) as connection:
            connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
        assert Visitor(site).fetch("GET", "/readyz").status_code == 503


def test_nothing_is_migrated_under_a_running_server_or_in_a_dry_run(tmp_path, database_kind, database_url):
    on_sqlite = database_kind == "sqlite"
    url = copy_of("1.0.0", tmp_path) if on_sqlite else copy_in_postgresql("1.0.0", tmp_path, database_url)
    with subprocess.Popen(
        [sys.executable, "-c", OLD_SERVER, url], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as old:
        old.stdout.readline()
        for command in (["players", "list"], ["serve", "--port", str(free_port())]):
            assert "was left as it is" in run_command(url, *command).output
    assert "was left as it is" in run_command(url, "prune", "--dry-run").output
    assert schema_of(parse_url(url)) == "0001"
    eventually(lambda: not is_in_use(parse_url(url)))
    assert f"from schema 0001 to {SCHEMA}" in run_command(url, "players", "list").output
    assert schema_of(parse_url(url)) == SCHEMA


@pytest.mark.parametrize("release", RELEASES)
def test_the_database_of_every_release_opens_whole(tmp_path, database_kind, database_url, release):
    on_sqlite = database_kind == "sqlite"
    assert_whole(
        copy_of(release, tmp_path) if on_sqlite else copy_in_postgresql(release, tmp_path, database_url),
        release,
    )


@pytest.mark.slow
def test_results_from_the_first_release_get_their_luck(tmp_path):
    url, kept = copy_of("1.0.0", tmp_path), kept_from("1.0.0")
    with Site(url, now=kept["now"], solver=True) as site:
        site.wait_for_jobs()
        with site.database() as connection:
            lucks = connection.scalars(select(results.c.luck)).all()
    assert len(lucks) == 4
    assert None not in lucks


@pytest.mark.parametrize(("name", "digest"), RELEASED_REVISIONS.items())
def test_a_released_revision_is_unchanged(name, digest):
    assert hashlib.sha256((MIGRATIONS / "versions" / name).read_text().encode()).hexdigest()[:16] == digest


def test_each_new_database_gets_an_id_of_its_own(tmp_path):
    for name in "ab":
        migrate(parse_url(f"sqlite:///{tmp_path}/{name}.db"))
    first, second = (
        [line for line in dump(tmp_path / f"{name}.db") if 'INTO "site"' in line] for name in "ab"
    )
    assert first != second
