"""A system clock that was ahead and is corrected, or that falls behind by mistake."""

from datetime import date, timedelta

import pytest
from sqlalchemy import func, select

from app.competition.tournaments.round_jobs import store_deal
from app.core.clock import DAY, HOUR, MINUTE, SECOND, as_datetime
from app.core.db.tables import jobs
from app.core.jobs import queue
from app.core.jobs.kinds import JobKind
from spider_daily.rules.modes import MODES
from tests.support.challenges import challenge_by
from tests.support.deals import PROOFS
from tests.support.sites import Site
from tests.support.tournaments import a_round, hold_tournament
from tests.support.visitors import Visitor

YEAR = 365 * DAY
MODE = MODES["spider-1"]
TODAY = date(2030, 1, 7)


@pytest.fixture
def site(database_url):
    site = Site(database_url)
    site.go_to(TODAY)
    with site:
        site.wait_for_database_jobs()
        yield site


def set_clock(site, moment):
    site.now = moment
    site.wait_for_database_jobs()


def is_queued(site, kind, key):
    with site.database() as connection:
        return queue.is_queued(connection, kind, key)


def test_what_was_revealed_stays_final(site, me, new_player):
    noon, contests = site.now, (site.daily(), challenge_by(site, me, HOUR))
    unfinished = [me.play(me.enter(contest), "deal") for contest in contests]
    site.now += 2 * DAY
    assert all(me.get(f"/contests/{contest}")["seed"] for contest in contests)
    set_clock(site, site.now)
    set_clock(site, noon + MINUTE)

    assert me.get("/daily")["date"] == TODAY.isoformat()
    for contest, game in zip(contests, unfinished, strict=True):
        assert me.get(f"/contests/{contest}")["state"] == "final"
        assert new_player().enter(contest)["ranked"] is False
        assert me.code("POST", f"/games/{game['id']}/undo") == "game_over"
        assert me.ranking(contest) == [me.name]


def test_a_game_ends_with_its_contest_though_the_clock_goes_back_before_it_is_ranked(site, me):
    noon, game = site.now, me.enter(site.daily())
    with site.database(writing=True) as connection:
        connection.exec_driver_sql("UPDATE contests SET is_final = true")
    assert me.code("POST", f"/games/{game['id']}/deal-stock") == "game_over"
    set_clock(site, noon - MINUTE)
    assert me.ranking(site.daily()) == [me.name]


def test_a_round_that_was_closed_early_stays_final(site, me, new_player):
    cup, (first,) = hold_tournament(me, a_round(site))
    set_clock(site, site.now + 50 * SECOND)
    me.post(f"{cup}/close")
    set_clock(site, site.now - 40 * SECOND)
    assert (me.get(cup)["state"], new_player().enter(first)["ranked"]) == ("final", False)


def test_a_daily_that_opened_too_early_is_dealt_again_and_its_games_become_practice(site, me, new_player):
    noon, today, other = site.now, site.daily(), new_player()
    me.win(today)
    site.next_day()
    set_clock(site, site.now)
    won, unfinished = me.win(tomorrow := site.daily()), other.enter(tomorrow)
    assert me.get("/standings", suits=1)["me"]["dailies"] == 2

    with site.set_to(days_ahead=1):
        set_clock(site, noon + MINUTE)
    assert (site.seed_of(tomorrow), is_queued(site, JobKind.COMING_DAILY, tomorrow)) == (None, True)
    assert me.get("/standings", suits=1)["me"]["dailies"] == 1
    kept = me.get(f"/games/{won['id']}")
    assert (kept["status"], kept["ranked"], kept["contest"], kept["moves"]) == (
        "won",
        False,
        None,
        won["moves"],
    )
    assert other.play(unfinished, "deal")["ranked"] is False
    if backups := site.settings.backups:
        assert "before-clock-correction" in [each.occasion for each in backups.existing()]

    site.next_day()
    assert (me.leaderboard(tomorrow)["total"], me.enter(tomorrow)["ranked"]) == (0, True)


def test_rounds_return_to_their_scheduled_times_for_fresh_cards(site, me):
    noon = site.now
    cup, (early, put_off, later) = hold_tournament(
        me, a_round(site, DAY), a_round(site, 9 * DAY), a_round(site, 40 * DAY)
    )
    schedule, seed = me.get(cup)["rounds"], site.seed_of(later)
    set_clock(site, noon + DAY)
    me.win(early)
    set_clock(site, noon + 9 * DAY + 5 * MINUTE)
    with site.database(writing=True) as connection:
        connection.exec_driver_sql(f"UPDATE contests SET seed = '', is_final = false WHERE id = '{put_off}'")
        store_deal(connection, cup.rpartition("/")[2], put_off, PROOFS[MODE], site.now)
    assert me.get(cup)["rounds"][1]["state"] == "open"

    set_clock(site, noon + MINUTE)
    assert me.get(cup)["rounds"] == schedule
    assert [site.seed_of(each) for each in (early, put_off, later)] == ["", "", seed]
    assert me.get(f"{cup}/standings")["entries"] == []
    assert is_queued(site, JobKind.ROUNDS, cup.rpartition("/")[2])


def test_what_was_made_under_the_wrong_clock_goes_on_under_the_right_one(site, me, luck_is_worked_out):
    noon = site.now
    set_clock(site, noon + YEAR)
    _, (at_once,) = hold_tournament(me, {"suits": 1, "duration_s": 3600})
    games = [me.enter(contest) for contest in (challenge_by(site, me, HOUR), at_once)] + [me.deal()]
    site.now += 20 * SECOND
    games = [me.play(game, "deal") for game in games]

    set_clock(site, noon + MINUTE)
    for game in games[:2]:
        assert (
            me.get(f"/contests/{game['contest']}")["final_at"] == me.get(f"/games/{game['id']}")["deadline"]
        )
        assert me.get(f"/games/{game['id']}")["deadline"] == as_datetime(site.now + HOUR).isoformat().replace(
            "+00:00", "Z"
        )
    site.now += 30 * SECOND
    for game in games:
        assert 50 * SECOND <= me.play(game, "resign")["elapsed_ms"] < 5 * MINUTE
    with site.database() as connection:
        assert connection.scalar(select(func.max(jobs.c.due_at))) < noon + DAY


@pytest.mark.parametrize(
    "behind", [HOUR, 2 * DAY + 20 * HOUR, 50 * YEAR], ids=["an hour", "into a skipped night", "fifty years"]
)
def test_a_clock_that_falls_behind_takes_no_result_away(database_url, behind):
    site = Site(database_url)
    site.go_to(TODAY)
    with site:
        site.wait_for_database_jobs()
        me, other = Visitor(site).register(), Visitor(site).register()
        for _ in range(3):
            site.next_day()
            set_clock(site, site.now)
            me.win(site.daily())
        with site.database(writing=True) as connection:
            # The site has been running day and night, but for its first night.
            connection.exec_driver_sql(
                f"UPDATE uptime SET until = {site.now} WHERE since = {site.now - 2 * DAY}"
            )
        noon, running = site.now, other.enter(site.daily())
        standings = me.get("/standings", suits=1, period="all")
        set_clock(site, noon - behind)
        set_clock(site, noon + MINUTE)
        assert me.get("/standings", suits=1, period="all") == standings
        assert me.ranking(site.daily()) == [me.name]
        assert MINUTE <= other.play(running, "resign")["elapsed_ms"] <= HOUR + 2 * MINUTE


def test_a_clock_that_falls_back_past_midnight_into_a_time_that_the_site_has_had_takes_nothing_away(site, me):
    me.win(site.daily())
    with site.database(writing=True) as connection:
        connection.exec_driver_sql(f"UPDATE uptime SET since = {site.now - 20 * HOUR}")
    noon = site.now
    set_clock(site, noon - 13 * HOUR)
    set_clock(site, noon)
    assert me.ranking(site.daily()) == [me.name]


def test_a_server_that_runs_one_evening_a_week_loses_nothing_to_a_date_in_between(site, me):
    noon = site.now
    for week in (1, 2, 3):
        site.go_to(TODAY + timedelta(weeks=week))
        for _ in range(2):
            set_clock(site, site.now + MINUTE)
        me.win(site.daily())
        with site.database(writing=True) as connection:
            connection.exec_driver_sql(f"UPDATE uptime SET since = since - {HOUR} WHERE until = {site.now}")
    set_clock(site, noon + 2 * DAY)
    assert me.get("/standings", suits=1, period="all")["me"]["dailies"] == 3


def test_a_coming_daily_that_nobody_entered_is_dealt_again_however_long_the_clock_was_ahead(site, me):
    noon = site.now
    site.next_day()
    tomorrow = site.daily()
    set_clock(site, noon + YEAR)
    with site.database(writing=True) as connection:
        # As after an upgrade: only the latest time is known.
        connection.exec_driver_sql(f"DELETE FROM uptime WHERE since < {site.now}")
    with site.set_to(days_ahead=1):
        set_clock(site, noon)
    assert (site.seed_of(tomorrow), is_queued(site, JobKind.COMING_DAILY, tomorrow)) == (None, True)


def test_cards_that_were_practised_after_the_closing_are_not_ranked_when_the_clock_goes_back(site, me):
    contest = site.daily()
    set_clock(site, site.now + 12 * HOUR + 10 * MINUTE)
    assert me.enter(contest)["ranked"] is False
    set_clock(site, site.now - 30 * MINUTE)
    assert me.enter(contest)["ranked"] is False


def test_a_long_pause_after_the_correction_counts_in_full(site, me):
    noon = site.now
    set_clock(site, noon + 2 * HOUR)
    game = me.enter(site.daily())
    set_clock(site, noon + MINUTE)
    site.now += 2 * HOUR
    assert 2 * HOUR <= me.play(game, "resign")["elapsed_ms"] < 2 * HOUR + 2 * MINUTE
