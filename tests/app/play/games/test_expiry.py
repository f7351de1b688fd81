"""Games left unfinished when their contest became final."""

from datetime import date

import pytest
from sqlalchemy import func, select

from app import main
from app.core.db.tables import results
from app.core.jobs.kinds import JobKind
from app.play.games import expiry
from tests.support.servers import eventually
from tests.support.sites import Site
from tests.support.visitors import Visitor


@pytest.fixture
def site(database_url):
    site = Site(database_url)
    site.go_to(date(2030, 1, 1))
    return site


@pytest.fixture
def no_job(monkeypatch):
    monkeypatch.delitem(main.JOBS, JobKind.SETTLE)


def entrants(site, contest, count):
    players = [Visitor(site).register() for _ in range(count)]
    for player in players:
        player.play(player.enter(contest), "deal")
    return players


def ranked(site):
    with site.database() as connection:
        return connection.scalar(select(func.count()).select_from(results))


def test_the_job_ranks_them_with_nobody_reading_though_the_server_was_off_at_final(site):
    with site:
        entrants(site, site.daily(), 12)
    site.go_to(date(2030, 1, 9))
    with site:
        eventually(lambda: ranked(site) == 12)


def test_without_the_job_each_reader_settles_what_it_shows_and_no_more(site, no_job):
    with site:
        me, _ = entrants(site, site.daily(), 2)
        site.next_day()
        assert (len(me.get("/me/statistics")["modes"][0]["dailies"]), ranked(site)) == (1, 1)
        entrants(site, later := site.daily(), 3)
        site.next_day()
        assert (me.leaderboard(later)["total"], ranked(site)) == (3, 4)
        assert (me.get("/standings", suits=1, period="all")["total"], ranked(site)) == (5, 5)


def test_a_reader_does_not_wait_for_a_whole_backlog_and_is_never_misled(site, no_job, monkeypatch):
    with site:
        (me,) = entrants(site, contest := site.daily(), 1)
        site.next_day()
        with monkeypatch.context() as patch:
            patch.setattr(expiry, "SETTLING_SECONDS", -1)
            assert me.refusal("GET", f"/contests/{contest}/leaderboard")["reason"] == "still_settling"
            assert "still being ranked" in me.fetch("GET", f"/contests/{contest}").text
        assert me.leaderboard(contest)["total"] == 1
