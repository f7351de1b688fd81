"""A database that goes away, fills up or is locked, under a real server that is never restarted."""

import resource
import shutil
import sqlite3
from contextlib import closing, contextmanager

import pytest
from sqlalchemy import event

from app.core.clock import DAY, MINUTE
from app.web.monitoring.site_metrics import SiteMetrics
from tests.support.load import Load
from tests.support.postgres import Cluster
from tests.support.servers import ServerProcess, eventually
from tests.support.sites import Site
from tests.support.visitors import Visitor


def test_postgresql_stopped_and_restarted_is_unavailable_and_then_recovers(tmp_path, postgres_programs):
    with Cluster(postgres_programs) as cluster, ServerProcess(tmp_path, cluster.new_database()) as server:
        me, contest = Visitor(server).register(), server.wait_for_dailies()[0]["id"]
        with Load([server]) as load, me.watching(contest) as events:
            load.wait_for_more()
            cluster.stop()
            response = me.send("POST", "/games")
            assert (response.json()["code"], response.headers["retry-after"]) == ("unavailable", "2")
            statuses = [
                me.fetch("GET", address).status_code for address in ("/healthz", "/readyz", "/", "/rules")
            ]
            assert statuses == [200, 503, 503, 200]
            cluster.start()
            load.wait_for_more()
            me.finish(contest)
            events.until("leaderboard", lambda board: board["total"] == 1)
        assert load.refusals() == {"unavailable"}
        load.assert_nothing_lost_or_doubled(server)


@pytest.mark.slow
def test_a_locked_sqlite_file_is_unavailable_for_writing_until_it_is_free(tmp_path):
    with ServerProcess(tmp_path) as server:
        with Load([server]) as load:
            load.wait_for_more()
            with closing(sqlite3.connect(tmp_path / "spider.db", timeout=60, isolation_level=None)) as other:
                other.execute("BEGIN EXCLUSIVE")
                eventually(load.refusals)
                assert load.players[0].stored_version(server) == load.players[0].version
            load.wait_for_more()
        assert load.refusals() == {"unavailable"}
        load.assert_nothing_lost_or_doubled(server)


@pytest.mark.slow
def test_a_full_disk_is_unavailable_until_there_is_room(tmp_path):
    """The process may write no byte to any file, its log included."""
    with ServerProcess(tmp_path) as server:
        with Load([server]) as load:
            load.wait_for_more()
            room = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
            eventually(lambda: all(player.refusals for player in load.players))
            assert Visitor(server).fetch("GET", "/rules").status_code == 200
            assert Visitor(server).fetch("GET", "/readyz").json()["reason"] == "disk_failing"
            resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, room)
            load.wait_for_more()
        assert load.refusals() == {"unavailable"}
        server.kill()
        load.assert_nothing_lost_or_doubled(server.start())


def test_on_a_full_disk_pages_open_and_every_answer_names_the_cause(tmp_path, monkeypatch):
    site = Site(f"sqlite:///{tmp_path}/spider.db")
    site.fresh_month()
    with site:
        me, contest = Visitor(site).register(), site.daily()
        me.enter(contest)
        game = me.deal()
        with full_disk(site), monkeypatch.context() as patch:
            patch.setattr("app.core.db.database.DISK_FAULT_SECONDS", 600)
            site.now += 2 * DAY
            assert me.refusal("POST", f"/games/{game['id']}/deal-stock")["reason"] == "disk_full"
            assert me.refusal("GET", "/me/statistics")["reason"] == "disk_full"
            ready = me.fetch("GET", "/readyz")
            assert (ready.status_code, ready.json()["reason"]) == (503, "disk_full")
            for address in ("/", "/games", "/statistics", "/standings", f"/contests/{contest}"):
                page = me.fetch("GET", address)
                assert (page.status_code, "disk is full" in page.text) == (200, True), address
            assert me.get(f"/contests/{contest}")["seed"] is None
        monkeypatch.setattr("app.core.db.database.DISK_FAULT_SECONDS", 1)
        eventually(lambda: me.fetch("GET", "/readyz").is_success)
        assert me.ranking(contest) == [me.name]


@contextmanager
def full_disk(site):
    """SQLite's own error, from every commit that has changed something."""

    def note_changes(connection):
        connection.info["changes"] = connection.connection.total_changes

    def fail(connection):
        if connection.connection.total_changes != connection.info.get(
            "changes", connection.connection.total_changes
        ):
            with closing(sqlite3.connect(":memory:")) as tiny:
                tiny.executescript("PRAGMA max_page_count = 1; CREATE TABLE t (c)")

    engine, hooks = site.app.state.services.db.engine, {"begin": note_changes, "commit": fail}
    for name, hook in hooks.items():
        event.listen(engine, name, hook)
    try:
        yield
    finally:
        for name, hook in hooks.items():
            event.remove(engine, name, hook)


def test_a_site_whose_engine_cannot_start_says_so_in_the_console_the_metrics_and_the_log(
    tmp_path, monkeypatch, capfd
):
    monkeypatch.setattr("app.core.engine.child.sys.executable", shutil.which("false"))
    with Site(f"sqlite:///{tmp_path}/spider.db", solver=True) as site:
        operator = Visitor(site).register().as_operator()
        eventually(lambda: site.app.state.services.engine.failed_starts)
        site.now += MINUTE
        site.wait_for_database_jobs()
        assert "process ends as it starts" in operator.fetch("GET", "/admin/server").text
    metrics = {
        each.name: each.samples[0].value for each in SiteMetrics(site.settings, lambda: site.now).collect()
    }
    assert metrics["spider_dailies_missing"] == 4
    assert "today's dailies cannot be made" in capfd.readouterr().err
