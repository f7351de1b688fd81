"""Games left unfinished when their contest became final."""

import asyncio
import threading
from datetime import date
from unittest.mock import patch

import pytest
from sqlalchemy import func, select, update

from app import main
from app.competition.contests.service import enter, stored_contest
from app.core.db.tables import games, results
from app.core.jobs.kinds import JobKind
from app.play.games import expiry
from tests.support.servers import eventually
from tests.support.sites import Site, moment
from tests.support.visitors import Visitor


@pytest.fixture
def site(database_url):
    site = Site(database_url)
    site.go_to(date(2030, 1, 1))
    return site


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


def test_a_reader_waits_for_the_results_that_it_shows(site):
    with site:
        me, _ = entrants(site, site.daily(), 2)
        site.next_day()
        assert len(me.get("/me/statistics")["modes"][0]["dailies"]) == 1
        entrants(site, later := site.daily(), 3)
        site.next_day()
        assert me.leaderboard(later)["total"] == 3
        assert me.get("/standings", suits=1, period="all")["total"] == 5


def test_a_reader_does_not_wait_for_a_whole_backlog_and_is_never_misled(site, monkeypatch):
    may_run = threading.Event()

    async def held_up(services, key):
        await asyncio.to_thread(may_run.wait, 60)
        return await expiry.expire_games(services, key)

    monkeypatch.setitem(main.JOBS, JobKind.EXPIRE_GAMES, held_up)
    with site, monkeypatch.context() as impatient:
        (me,) = entrants(site, contest := site.daily(), 1)
        site.next_day()
        impatient.setattr(expiry, "WAIT_SECONDS", 0)
        impatient.setattr(expiry, "PATIENT_SECONDS", 0)
        assert me.refusal("GET", f"/contests/{contest}/leaderboard")["reason"] == "still_settling"
        assert "still being ranked" in me.fetch("GET", f"/contests/{contest}").text
        assert (me.leaderboard(site.daily())["total"], ranked(site)) == (0, 0)
        impatient.undo()
        may_run.set()
        assert me.leaderboard(contest)["total"] == 1


def test_a_game_that_is_committed_after_the_job_has_looked_is_ranked_for_its_reader(site):
    with site:
        me, contest, last_instant = Visitor(site).register(), site.daily(), site.now
        with site.database() as connection:
            as_it_was = stored_contest(connection, contest)
        site.next_day()
        site.wait_for_database_jobs()
        with (
            site.database(writing=True) as connection,
            patch("app.competition.contests.service.get_contest", return_value=as_it_was),
        ):
            enter(connection, me.id, contest, last_instant)
        assert me.ranking(contest) == [me.name]


def test_a_damaged_game_keeps_no_other_from_being_ranked(site):
    with site:
        damaged, *_ = entrants(site, site.daily(), 3)
        with site.database(writing=True) as connection:
            connection.execute(
                update(games).where(games.c.player_id == damaged.id).values(mode="no such mode")
            )
        site.next_day()
        eventually(lambda: "failed: expire_games" in site.command("jobs", "list").output)
        assert ranked(site) == 2


def test_a_damaged_game_holds_back_neither_its_standings_nor_a_later_days(site, monkeypatch):
    monkeypatch.setattr(expiry, "WAIT_SECONDS", 60)
    with site:
        damaged, me = entrants(site, contest := site.daily(), 2)
        with site.database(writing=True) as connection:
            connection.execute(
                update(games).where(games.c.player_id == damaged.id).values(mode="no such mode")
            )
        site.next_day()
        assert me.ranking(contest) == [me.name]
        entrants(site, site.daily(), 3)
        site.next_day()
        assert me.get("/standings", suits=1, period="all")["total"] == 4


def test_more_damaged_games_than_one_run_takes_hold_back_no_later_game(site, monkeypatch):
    monkeypatch.setattr(expiry, "_GAMES_A_RUN", 2)
    monkeypatch.setattr(expiry, "_GAMES_AT_A_TIME", 2)
    with site:
        entrants(site, site.daily(), 3)
        with site.database(writing=True) as connection:
            connection.execute(update(games).values(mode="no such mode"))
        site.next_day()
        me, *_ = entrants(site, later := site.daily(), 5)
        site.next_day()
        assert me.leaderboard(later)["total"] == 5


def test_a_game_is_over_at_the_very_instant_of_its_deadline_before_any_job_has_run(site, monkeypatch):
    monkeypatch.delitem(main.JOBS, JobKind.EXPIRE_GAMES)
    with site:
        me = Visitor(site).register()
        game = me.enter(site.daily())
        site.now = moment(game["deadline"]) - 1
        game = me.play(game, "deal")
        site.now += 1
        assert me.code("POST", f"/games/{game['id']}/undo") == "game_over"


def test_a_game_that_is_ranked_late_finishes_at_its_deadline(site):
    with site:
        me, began = Visitor(site).register(), site.now
        deadline = moment(me.enter(contest := site.daily())["deadline"])
        site.go_to(date(2030, 1, 9))
        assert me.leaderboard(contest)["me"]["elapsed_ms"] == deadline - began
        with site.database() as connection:
            assert connection.scalar(select(results.c.finished_at)) == deadline
