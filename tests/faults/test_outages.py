"""A database that goes away, fills up or is locked, under a real server that is never restarted."""

import resource
import sqlite3
from contextlib import closing

import pytest

from tests.support.load import Load
from tests.support.postgres import Cluster
from tests.support.servers import ServerProcess, eventually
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
            resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, room)
            load.wait_for_more()
        assert load.refusals() == {"unavailable"}
        server.kill()
        load.assert_nothing_lost_or_doubled(server.start())
