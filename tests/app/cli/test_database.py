import pytest
from sqlalchemy import func, select

from app.core.clock import DAY, system_clock
from app.core.db.tables import metadata
from tests.app.core.db.releases import RELEASES, assert_whole, copy_of
from tests.support.load import Load
from tests.support.servers import ServerProcess
from tests.support.sites import Site, run_command
from tests.support.visitors import Visitor


def row_counts(database_url):
    with Site(database_url).database() as connection:
        tables = [table for table in metadata.sorted_tables if table.name != "announcements"]
        return {table.name: connection.scalar(select(func.count()).select_from(table)) for table in tables}


@pytest.mark.slow
def test_a_backup_made_under_load_restores_every_game_whole(tmp_path, live_server):
    with Load([live_server]) as load:
        load.wait_for_more()
        acknowledged = load.versions()
        assert run_command(live_server.database_url, "backup", f"{tmp_path}/spider.db").exit_code == 0
    with ServerProcess(tmp_path) as restored:
        for player, version in zip(load.players, acknowledged, strict=True):
            assert player.stored_version(restored) >= version


def test_a_backup_never_overwrites_and_never_invents_a_database(tmp_path, live_server):
    (taken := tmp_path / "taken").write_text("precious")
    assert "never overwrites" in run_command(live_server.database_url, "backup", str(taken)).output
    assert (
        "cannot write" in run_command(live_server.database_url, "backup", f"{tmp_path}/no/folder.db").output
    )
    assert (
        "there is no database"
        in run_command(f"sqlite:///{tmp_path}/typo.db", "backup", f"{tmp_path}/b.db").output
    )
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("taken", "precious")]


@pytest.mark.slow
def test_an_installation_is_copied_into_postgresql_whole_and_only_once(tmp_path, new_database):
    source, target = copy_of(RELEASES[-1], tmp_path), new_database("postgresql")
    assert run_command(source, "copy-to-postgres", target).exit_code == 0
    assert row_counts(target) == row_counts(source)
    assert all(row_counts(source).values())
    assert_whole(target, RELEASES[-1])
    assert "holds data already" in run_command(source, "copy-to-postgres", target).output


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
