"""PostgreSQL, or another of its clients, stands still without hanging up."""

import asyncio
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psutil
import psycopg
import pytest

from app.competition.contests.service import enter
from tests.support.deals import EASY, EASY_WIN
from tests.support.load import Load
from tests.support.postgres import Cluster
from tests.support.servers import ServerProcess, command_after, eventually
from tests.support.sites import Site
from tests.support.tournaments import a_round, hold_tournament
from tests.support.visitors import Visitor, unique

RESULTS_LOCK = f"SELECT pg_advisory_xact_lock({zlib.crc32(b'results')})"
# It stops itself at the moment when it has the lock.
STOPPING_SERVER = command_after(
    "import os, signal, app.play.results.ledger as ledger",
    "take = ledger.take_lock",
    "ledger.take_lock = lambda *lock: (take(*lock), os.kill(os.getpid(), signal.SIGSTOP))",
)


def waiting_for_locks(site):
    with site.database() as connection:
        return connection.exec_driver_sql("SELECT count(*) FROM pg_locks WHERE NOT granted").scalar_one()


@contextmanager
def another_client(site, name):
    with psycopg.connect(site.database_url, application_name=name, autocommit=True) as connection:
        connection.execute("BEGIN")
        yield connection


def test_a_frozen_postgresql_is_unavailable_then_recovers_and_never_keeps_the_server_alive(
    tmp_path, postgres_programs
):
    quick = command_after("import app.core.db.database as database", "database.ANSWER_SECONDS = 3")
    with (
        Cluster(postgres_programs) as cluster,
        ServerProcess(tmp_path, cluster.new_database(), command=quick) as server,
    ):
        me = Visitor(server).register()
        with Load([server]) as load:
            load.wait_for_more()
            with cluster.frozen():
                assert [me.fetch("GET", path).status_code for path in ("/readyz", "/healthz")] == [503, 200]
                assert me.code("POST", "/games") == "unavailable"
                eventually(lambda: all(player.refusals for player in load.players))
            load.wait_for_more()
        assert load.refusals() == {"unavailable"}
        load.assert_nothing_lost_or_doubled(server)

        with Load([server]) as load:
            load.wait_for_more()
            with cluster.frozen():
                eventually(load.refusals)
                server.stop()
        assert load.refusals() == {"unavailable"}


@pytest.mark.usefixtures("postgres")
def test_a_server_that_stops_with_the_results_lock_loses_it(tmp_path, new_database):
    url = new_database("postgresql")
    with ServerProcess(tmp_path, url) as healthy, ThreadPoolExecutor(1) as pool:
        contest = healthy.wait_for_dailies()[0]["id"]
        with ServerProcess(tmp_path, url, command=STOPPING_SERVER) as stopping:
            unlucky = Visitor(stopping).register()
            path = f"/games/{unlucky.enter(contest)['id']}/resign"
            pool.submit(unlucky.send, "POST", path, {"version": 0})
            eventually(lambda: psutil.Process(stopping.process.pid).status() == psutil.STATUS_STOPPED)

            me = Visitor(healthy).register()
            me.finish(contest)
            Visitor(healthy, unlucky.token).post(path, {"version": 0})
            assert me.leaderboard(contest)["total"] == 2


@pytest.mark.usefixtures("postgres")
def test_moves_and_reads_pass_those_who_wait_for_the_results_lock(new_database, monkeypatch):
    monkeypatch.setattr("app.core.db.connections.LOCK_WAIT_SECONDS", 120)
    monkeypatch.setattr("app.core.db.database.ANSWER_SECONDS", 120)
    with Site(new_database("postgresql")) as site, ThreadPoolExecutor(24) as pool:
        site.fresh_month()
        players = [Visitor(site).register() for _ in range(25)]
        (me, mine), *others = [(player, player.enter(site.daily())) for player in players]
        with another_client(site, "someone else") as holder:
            holder.execute(RESULTS_LOCK)
            finishing = [pool.submit(player.play, game, "resign") for player, game in others]
            eventually(lambda: waiting_for_locks(site) >= 3)
            mine = me.play_all(me.play(mine, "deal", "undo", "redo"), ["deal", "undo", "undo"])
            assert me.get(f"/games/{mine['id']}")["version"] == 6
            assert not any(each.done() for each in finishing)
        assert {each.result()["status"] for each in finishing} == {"resigned"}


@pytest.mark.usefixtures("postgres")
def test_no_write_uses_a_pipeline_in_which_postgresql_would_not_notice_a_stalled_client(
    shared_site, monkeypatch
):
    site = shared_site("postgresql")
    monkeypatch.delattr(psycopg.Cursor, "executemany")
    operator, guest = Visitor(site).register().as_operator(), Visitor(site).register()
    guest.play_all(guest.deal(**EASY, actions=EASY_WIN[:5]), EASY_WIN[5:9])
    guest.win(site.daily())
    guest.sign_in_as(operator)
    hold_tournament(operator, a_round(site), a_round(site))
    people = [{"name": unique("Pupil")} for _ in range(2)]
    operator.post("/admin/rosters", {"people": people, "league": "Class", "reason": "New"}, 201)
    assert operator.ranking(site.daily()) == [operator.name]


@pytest.mark.usefixtures("postgres")
def test_a_long_queue_is_no_outage_while_those_ahead_are_answered(new_database, monkeypatch):
    monkeypatch.setattr("app.core.db.database.ANSWER_SECONDS", 3)

    async def crowd(db):
        writes = (
            db.write(lambda connection: connection.exec_driver_sql("SELECT pg_sleep(0.1)").rowcount)
            for _ in range(120)
        )
        return await asyncio.gather(*writes)

    with Site(new_database("postgresql")) as site:
        assert site.on_its_loop(crowd(site.app.state.services.db)) == [1] * 120


@pytest.mark.usefixtures("postgres")
def test_those_who_enter_a_round_do_not_wait_for_each_other(shared_site):
    site = shared_site("postgresql")
    first, second = Visitor(site).register(), Visitor(site).register()
    _, (race,) = hold_tournament(first, a_round(site))
    with site.database(writing=True) as connection:
        enter(connection, first.id, race, site.now)
        assert second.enter(race)["ranked"]
