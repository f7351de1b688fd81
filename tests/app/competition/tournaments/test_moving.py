"""Changing the schedule on the day."""

from datetime import date, datetime, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest

from app.competition.tournaments.local_days import after, span_between
from app.competition.tournaments.organising import create_tournament
from app.competition.tournaments.round_jobs import store_deal
from app.competition.tournaments.schemas import NewTournament
from app.core.clock import DAY, HOUR, MINUTE, as_datetime, as_millis
from app.core.jobs import queue
from tests.support.deals import PROOFS
from tests.support.sites import moment
from tests.support.tournaments import a_round, hold_tournament

HELSINKI = ZoneInfo("Europe/Helsinki")


def times(tournament, since, unit=MINUTE):
    return [
        tuple((moment(each[end]) - since) / unit for end in ("opens_at", "closes_at"))
        for each in tournament["rounds"]
    ]


def test_an_open_round_is_lengthened_with_its_games_and_the_later_rounds_only_once(site, me):
    began = site.now
    path, (first, *_) = hold_tournament(me, *(a_round(site, minutes * MINUTE) for minutes in (0, 10, 25)))
    game = me.enter(first)
    for _ in range(2):
        changed = me.call("PATCH", f"{path}/rounds/{first}", {"duration_s": 900, "move_later": True})
        assert times(changed, began) == [(0, 15), (15, 25), (30, 40)]
    site.now += 12 * MINUTE
    assert moment(me.play(game, "deal")["deadline"]) == began + 15 * MINUTE
    site.now += 3 * MINUTE
    assert me.refusal("PATCH", f"{path}/rounds/{first}", {"duration_s": 1800})["reason"] == "round_has_ended"
    assert me.post(f"{path}/rounds/{first}/start", status=403)["reason"] == "round_has_opened"


@pytest.mark.parametrize(("move_later", "second"), [(True, (10, 20)), (False, (70, 80))])
def test_a_round_is_started_now_only_once(site, me, move_later, second):
    began = site.now
    path, (first, _) = hold_tournament(me, a_round(site, HOUR), a_round(site, 70 * MINUTE))
    for _ in range(2):
        started = me.post(f"{path}/rounds/{first}/start", {"move_later": move_later})
        assert times(started, began) == [(0, 10), second]
        site.now += MINUTE
    assert me.enter(first)["ranked"]


@pytest.mark.parametrize(("day", "hours"), [(date(2027, 3, 27), 23), (date(2027, 10, 30), 25)])
def test_a_day_ends_at_the_hour_when_it_began(day, hours):
    start = as_millis(datetime(day.year, day.month, day.day, 18, tzinfo=HELSINKI))
    end = start + hours * HOUR
    assert (after(start, DAY, HELSINKI.key), after(end, -DAY, HELSINKI.key)) == (end, start)
    assert span_between(start, end + MINUTE, HELSINKI.key) == DAY + MINUTE
    assert after(start, DAY, None) == start + DAY


@pytest.mark.any_database
def test_rounds_of_a_day_meet_when_the_clocks_change_also_after_a_move(site, me):
    evenings = [datetime(site.today.year, site.today.month, site.today.day, 18, tzinfo=HELSINKI)]
    evenings += [evenings[0] + timedelta(days=days) for days in range(1, 300)]
    change = next(day for day in range(4, 290) if evenings[day].utcoffset() != evenings[day - 1].utcoffset())
    days = evenings[change - 2 : change + 3]
    rounds = [{"suits": 1, "duration_s": 86400, "opens_at": each.isoformat()} for each in days[:3]]
    path, (first, *_) = hold_tournament(me, *rounds, time_zone=HELSINKI.key)
    moments = list(map(as_millis, days))
    assert times(me.get(path), 0, 1) == list(pairwise(moments[:4]))
    moved = me.call("PATCH", f"{path}/rounds/{first}", {"opens_at": days[1].isoformat(), "move_later": True})
    assert times(moved, 0, 1) == list(pairwise(moments[1:]))
    assert [each["duration_s"] for each in moved["rounds"]] == [86400] * 3
    me.post(f"{path}/close")
    for zone in ("Mars/Olympus", "../zone", "Europe"):
        body = {"name": "Cup", "rounds": rounds, "time_zone": zone}
        assert "must be a time zone" in me.refusal("POST", "/tournaments", body)["detail"]


def test_rounds_missed_while_the_server_was_off_do_not_open_together_and_get_new_times(site, me):
    wanted = NewTournament(name="Cup", rounds=[a_round(site, days * DAY, 3600) for days in (1, 2, 3, 9)])
    with site.database(writing=True) as connection:
        made = create_tournament(connection, me.id, wanted, site.now)
        queue.drop(connection, [made.id])
    began, path, first = site.now, f"/tournaments/{made.id}", made.rounds[0].id
    site.now += 4 * DAY
    with site.database(writing=True) as connection:
        for contest in made.rounds:
            store_deal(connection, made.id, contest.id, PROOFS[contest.mode], site.now)
    assert [each["unplayed"] for each in me.get(path)["rounds"]] == [True, True, True, False]
    practice = me.enter(first)
    change = {"opens_at": as_datetime(began + 6 * DAY).isoformat(), "move_later": True}
    moved = me.call("PATCH", f"{path}/rounds/{first}", change)
    assert [opens for opens, _ in times(moved, began, DAY)] == [6, 7, 8, 14]
    assert [(each["number"], each["state"]) for each in moved["rounds"]] == [
        (n, "waiting") for n in (1, 2, 3, 4)
    ]
    assert site.seed_of(moved["rounds"][0]["contest"]) == ""
    assert me.code("PATCH", f"{path}/rounds/{first}", change) == "not_found"
    assert me.play(practice, "deal")["contest"] is None
    me.post(f"{path}/close")


def test_an_open_cup_comes_before_any_number_of_newer_ones(site, me, new_player):
    path, _ = hold_tournament(new_player(), a_round(site), name="Open today")
    me.call("PUT", f"/me{path}", status=204)
    site.now += 1
    newer = [hold_tournament(me, a_round(site, 300 * DAY))[0] for _ in range(20)]
    assert "Open today" in me.fetch("GET", "/").text
    first = me.get("/tournaments", limit=1)
    assert len(me.get("/tournaments", cursor=first["next"])["tournaments"]) == len(newer)
    for each in newer:
        me.post(f"{each}/close")
