from unittest.mock import patch

import pytest
from sqlalchemy import func, select

from app.core.clock import DAY, system_clock
from app.core.db.migrate import schema_of
from app.core.db.tables import SCHEMA, metadata
from app.core.db.urls import parse_url
from tests.app.core.db.releases import RELEASES, assert_whole, copy_in_postgresql, copy_of, dump
from tests.support.servers import free_port
from tests.support.sites import Site, run_command
from tests.support.visitors import Visitor


def site_id(database_url):
    with Site(database_url).database() as connection:
        return connection.exec_driver_sql("SELECT id FROM site").scalar_one()


def row_counts(database_url):
    with Site(database_url).database() as connection:
        tables = [table for table in metadata.sorted_tables if table.name != "topics"]
        return {table.name: connection.scalar(select(func.count()).select_from(table)) for table in tables}


@pytest.mark.slow
def test_an_installation_is_copied_into_postgresql_whole_and_only_once(tmp_path, new_database):
    source, target = copy_of(RELEASES[-1], tmp_path), new_database("postgresql")
    assert run_command(source, "copy-to-postgres", target).exit_code == 0
    assert row_counts(target) == row_counts(source)
    assert all(row_counts(source).values())
    assert_whole(target, RELEASES[-1])
    assert site_id(target) == site_id(source)
    assert "holds data already" in run_command(source, "copy-to-postgres", target).output


@pytest.mark.slow
def test_a_copy_into_the_postgresql_of_an_earlier_release_migrates_neither_database(tmp_path, new_database):
    target = copy_in_postgresql(RELEASES[0], tmp_path, new_database("postgresql"))
    source = copy_of(RELEASES[0], tmp_path)
    earlier = schema_of(parse_url(source))
    refused = run_command(source, "copy-to-postgres", target)
    assert (refused.exit_code, "holds another release's site" in refused.output) == (1, True)
    assert schema_of(parse_url(source)) == schema_of(parse_url(target)) == earlier != SCHEMA


def test_pruning_removes_idle_guests_and_abandoned_free_games_and_never_a_result(database_url):
    site = Site(database_url, now=system_clock() - 100 * DAY)
    site.next_day()
    with site:
        idle, ranked, account, returning = (Visitor(site).register() for _ in range(4))
        contest = site.daily()
        idle.play(idle.deal(), "resign")
        ranked.finish(contest)
        account.add_password().deal()
        finished = account.play(account.deal(), "resign")
        resumed = returning.deal()
        site.now += 50 * DAY
        returning.play(resumed, "deal")

        assert "Would remove: unfinished free games 1, guests 1." in site.command("prune", "--dry-run").output
        assert "Removed: unfinished free games 1, guests 1." in site.command("prune").output
        assert idle.code("GET", "/me") == "unauthenticated"
        assert ranked.ranking(contest) == [ranked.name]
        assert [game["id"] for game in account.get("/games")["games"]] == [finished["id"]]
        assert len(returning.get("/games")["games"]) == 1


def test_a_database_is_not_copied_to_postgresql_while_a_server_runs(live_server):
    result = run_command(
        live_server.database_url, "copy-to-postgres", f"postgres://127.0.0.1:{free_port()}/d"
    )
    assert (result.exit_code, "Stop the server first" in result.output) == (1, True)


def test_on_a_terminal_prune_says_what_will_go_asks_and_backs_up_first(tmp_path):
    with Site(f"sqlite:///{tmp_path}/spider.db", now=system_clock() - 100 * DAY) as site:
        Visitor(site).register(name="Idle").deal()

    def prune(answer):
        with patch("app.cli.database.sys") as system:
            system.stdin.isatty.return_value = True
            return run_command(site.database_url, "prune", typed=answer).output

    assert "unfinished free games 1, guests 1.\nRemove them" in prune("n\n")
    assert ("Idle" in site.command("players", "list").output, list(tmp_path.glob("backups/*prune*"))) == (
        True,
        [],
    )
    assert "Removed: unfinished free games 1, guests 1." in prune("y\n")
    (backup,) = tmp_path.glob("backups/*before-prune*.db")
    assert "Idle" not in site.command("players", "list").output
    assert "Idle" in run_command(f"sqlite:///{backup}", "players", "list").output


@pytest.mark.parametrize("release", RELEASES[:-1])
def test_migrate_keeps_a_backup_that_is_exactly_the_earlier_releases_database(tmp_path, release):
    url = copy_of(release, tmp_path)
    as_released = dump(tmp_path / "release.db")
    assert f"is at this release's schema, {SCHEMA}" in run_command(url, "migrate").output
    assert "Migrating" not in run_command(url, "migrate").output
    (backup,) = (tmp_path / "backups").iterdir()
    assert (dump(backup), dump(tmp_path / "release.db") == as_released) == (as_released, False)


def test_nothing_is_migrated_if_no_backup_can_be_made(tmp_path, monkeypatch):
    url = copy_of("1.1.0", tmp_path)
    monkeypatch.setattr("app.core.db.sqlite_files.SPARE_BYTES", 1 << 60)
    assert "no backup could be made first: the disk of" in run_command(url, "migrate").output
    assert schema_of(parse_url(url)) == "0007"
