import asyncio
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import select

from app import main
from app.core.clock import HOUR
from app.core.db.tables import jobs
from app.core.jobs import queue, waiting
from app.core.jobs.kinds import JobKind
from app.web.monitoring.metrics import Metrics
from app.web.monitoring.site_metrics import SiteMetrics
from tests.support.servers import eventually
from tests.support.sites import Site
from tests.support.visitors import Visitor


@pytest.fixture
def site_running(database_url, monkeypatch):
    """A site, not yet started, with one job for `handler`."""

    def make(handler):
        monkeypatch.setitem(main.JOBS, JobKind.PACK, handler)
        site = Site(database_url, metrics=Metrics())
        with site.database(writing=True) as connection:
            queue.enqueue(connection, JobKind.PACK, "ours", site.now)
        return site

    return make


def our_job(site):
    with site.database() as connection:
        return connection.execute(select(jobs).where(jobs.c.key == "ours")).first()


def runs(site, result):
    return site.metrics.registry.get_sample_value("spider_job_runs_total", {"kind": "pack", "result": result})


def test_a_job_that_raises_is_retried_up_to_the_limit_counted_and_shown_to_the_operator(
    site_running, monkeypatch
):
    monkeypatch.setattr("app.core.jobs.runner.POLL_SECONDS", 0.05)
    mended = threading.Event()

    async def handler(services, key):
        if not mended.is_set():
            raise LookupError

    with site_running(handler) as site:
        for attempt in range(1, queue.MAX_ATTEMPTS + 1):
            eventually(lambda attempt=attempt: (job := our_job(site)).attempts == attempt and not job.lease)
            site.now += HOUR
        assert (runs(site, "retried"), runs(site, "failed")) == (4, 1)
        site.metrics.registry.register(SiteMetrics(site.settings))
        assert site.metrics.registry.get_sample_value("spider_jobs", {"kind": "pack", "state": "failed"}) == 1
        assert "failed: pack ours: LookupError" in site.command("jobs", "list").output
        mended.set()
        assert site.command("jobs", "retry").output == "Jobs to be tried again: 1.\n"
        eventually(lambda: not our_job(site))
        assert runs(site, "done") == 1


def test_players_play_beside_a_long_job_and_a_stopping_server_gives_it_back(site_running):
    begun = threading.Event()

    async def handler(services, key):
        begun.set()
        await asyncio.Event().wait()

    with site_running(handler) as site:
        assert begun.wait(60)
        me = Visitor(site).register()
        assert me.play(me.deal(), "deal")["moves"] == 1
    assert (our_job(site).due_at, our_job(site).attempts) == (site.now, 0)


@pytest.mark.parametrize(
    ("seconds", "expected"), [(0, "cococ"), (60, "cccoo")], ids=["slow jobs", "quick jobs"]
)
def test_kinds_that_are_not_urgent_share_a_lane_by_time(new_database, monkeypatch, seconds, expected):
    monkeypatch.setattr("app.core.jobs.runner.SLICE_SECONDS", seconds)
    site, order = Site(new_database("sqlite")), []

    async def note(services, key):
        order.append(key[0])

    with site.database(writing=True) as connection:
        for kind, keys in ((JobKind.CHALLENGE_HOUSE, ["c1", "c2", "c3"]), (JobKind.OLD_LUCK, ["o1", "o2"])):
            monkeypatch.setitem(main.JOBS, kind, note)
            monkeypatch.setattr(kind, "need", None)
            for key in keys:
                queue.enqueue(connection, kind, key, site.now)
    with site:
        eventually(lambda: len(order) == 5)
    assert "".join(order) == expected


def test_a_waiting_request_reads_nothing_until_another_worker_has_ended_its_own_job(
    database_url, monkeypatch
):
    monkeypatch.setattr("app.core.jobs.runner.POLL_SECONDS", 0.01)
    looks, reads = Counter(), Counter()

    def counted_in(counter, ended_among):
        def counted(connection, kind, keys, now):
            counter.update(keys)
            return ended_among(connection, kind=kind, keys=keys, now=now)

        return counted

    for module, counter in (queue, looks), (waiting, reads):
        monkeypatch.setattr(module, "ended_among", counted_in(counter, module.ended_among))

    def wait_for(key):
        with site.database(writing=True) as connection:
            queue.enqueue(connection, JobKind.REPORT, key, site.now)
        return pool.submit(
            site.on_its_loop, waiting.wait_for_job(site.app.state.services, JobKind.REPORT, key, 600)
        )

    def end(key):
        with site.database(writing=True) as connection:
            queue.drop(connection, [key])

    # This site has no engine, so it leaves the reports to others.
    with Site(database_url) as site, ThreadPoolExecutor() as pool:
        early, late = wait_for("early"), wait_for("late")
        eventually(lambda: reads["early"] and reads["late"])
        end("early")
        early.result()
        enough = looks["late"] + 10
        eventually(lambda: looks["late"] > enough)
        assert (late.done(), reads["late"]) == (False, 1)
        end("late")
        late.result()
