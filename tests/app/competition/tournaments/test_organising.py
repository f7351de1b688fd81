from zoneinfo import ZoneInfo

import pytest
from sqlalchemy import select

from app.competition.tournaments.organising import create_tournament
from app.competition.tournaments.round_jobs import store_deal
from app.competition.tournaments.schemas import NewTournament
from app.core.clock import DAY, HOUR, MINUTE, SECOND, as_datetime
from app.core.db.tables import contests
from app.core.jobs import queue
from tests.support.deals import PROOFS
from tests.support.sites import moment
from tests.support.tournaments import a_round, hold_tournament


def states(visitor, path):
    return [(each["number"], each["state"]) for each in visitor.get(path)["rounds"]]


def test_a_job_gives_each_round_a_deal_of_its_own_with_the_tournaments_rules(site, me, nobody):
    rounds = [{"suits": 1, "duration_s": 600}, {"suits": 1, "duration_s": 60}, a_round(site, 2 * DAY)]
    made = me.post("/tournaments", {"name": "Cup", "rules": {"undo": False}, "rounds": rounds}, 201)
    assert [each["state"] for each in made["rounds"]] == ["proving", "proving", "waiting"]
    site.wait_for_jobs()
    first, second, third = (each["contest"] for each in made["rounds"])
    shown = nobody.get(f"/contests/{second}")
    assert (shown["kind"], shown["seed"], shown["rules"]["undo"]) == ("round", None, False)
    assert shown["tournament"] == {"id": made["id"], "name": "Cup", "round": 2}
    assert site.seed_of(first) != site.seed_of(second)
    assert me.win(first)["status"] == "won"
    assert (me.code("POST", f"/contests/{third}/games"), site.seed_of(third)) == ("not_found", "")
    site.now += DAY
    site.wait_for_jobs()
    assert (me.code("GET", f"/contests/{third}"), bool(site.seed_of(third))) == ("not_found", True)
    site.now += DAY
    assert me.enter(third)["ranked"]


def test_a_round_that_gets_its_deal_late_keeps_its_length(site, me):
    with site.database(writing=True) as connection:
        wanted = NewTournament(name="Cup", rounds=[{"suits": 1, "duration_s": 60}])
        made = create_tournament(connection, me.id, wanted, site.now)
        # So that the job leaves it to this test.
        queue.drop(connection, [made.id])
    (contest,), path = made.rounds, f"/tournaments/{made.id}"
    site.now += HOUR
    assert (me.code("POST", f"/contests/{contest.id}/games"), me.get(path)["state"]) == (
        "not_ready",
        "waiting",
    )
    with site.database(writing=True) as connection:
        store_deal(connection, made.id, contest.id, PROOFS[contest.mode], site.now)
    assert moment(me.get(f"/contests/{contest.id}")["closes_at"]) == site.now + MINUTE


def test_only_a_round_that_has_not_opened_can_be_moved_or_cancelled(site, me, new_player):
    path, (first, second, third) = hold_tournament(
        me, a_round(site), a_round(site, HOUR), a_round(site, 2 * HOUR)
    )
    for method, body in (("PATCH", {"duration_s": 60}), ("DELETE", None)):
        assert me.refusal(method, f"{path}/rounds/{first}", body)["reason"] == "round_has_opened"
        assert new_player().refusal(method, f"{path}/rounds/{second}", body)["reason"] == "only_organiser"
    me.call("DELETE", f"{path}/rounds/{second}")
    assert me.code("DELETE", f"{path}/rounds/{second}") == "not_found"
    in_helsinki = as_datetime(site.now + MINUTE).astimezone(ZoneInfo("Europe/Helsinki")).isoformat()
    moved = me.call("PATCH", f"{path}/rounds/{third}", {"opens_at": in_helsinki})["rounds"][1]
    assert (moment(moved["opens_at"]), moment(moved["closes_at"])) == (
        site.now + MINUTE,
        site.now + 11 * MINUTE,
    )
    assert states(me, path) == [(1, "open"), (2, "waiting")]
    site.now += MINUTE
    assert me.get(f"/contests/{third}")["tournament"]["round"] == 2


def test_ending_ranks_games_as_they_stand_and_cancels_what_is_to_come(site, me, new_player):
    path, (first, second) = hold_tournament(me, a_round(site), a_round(site, HOUR))
    rival = new_player()
    game = rival.play(rival.enter(first), "deal")
    me.finish(first)
    practice = me.enter(first)
    site.now += 5 * SECOND
    assert me.post(f"{path}/close")["state"] == "final"
    assert states(me, path) == [(1, "final")]
    assert rival.refusal("POST", f"/games/{game['id']}/deal-stock", {})["reason"] == "game_expired"
    entry = rival.get(f"{path}/standings")["me"]
    assert me.get(f"/games/{practice['id']}/record")["actions"] == []
    copy = me.fetch("GET", "/tournaments/new", params={"copy": path.split("/")[-1]}).text
    assert ('value="300" selected' in copy, 'value="now" checked' in copy) == (True, True)
    assert (entry["player"]["id"], entry["elapsed_ms"]) == (rival.id, 5 * SECOND)
    assert me.get(f"/games/{game['id']}/record")["actions"] == ["deal"]
    assert not me.enter(first)["ranked"]
    with site.database() as connection:
        assert not connection.scalar(select(contests.c.id).where(contests.c.id == second))


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"rounds": []}, "rounds: must have at least 1"),
        ({"rounds": [{"duration_s": 60}] * 21}, "rounds: must have at most 20"),
        ({"rounds": [{"duration_s": 8 * 24 * 3600}]}, "rounds.0.duration_s: must be at most"),
        ({"rounds": [{"duration_s": 60, "opens_at": "2031-01-01T10:00"}]}, "with its zone"),
        ({"rounds": [{"duration_s": 60, "opens_at": "2031-02-30T10:00Z"}]}, "with its zone"),
        ({"rounds": [{"duration_s": 60, "opens_at": 1924992000}]}, "with its zone"),
        ({"rounds": [{"duration_s": 60, "opens_at": "2001-01-01T10:00Z"}]}, "must not be in the past"),
        ({"rounds": [{"duration_s": 60, "opens_at": "2999-01-01T10:00Z"}]}, "within a year"),
        ({"best_of": 2}, "best_of: must be at most 1"),
        ({"league": "notmine"}, "not in a league"),
    ],
)
@pytest.mark.any_database
def test_a_bad_tournament_is_refused_with_its_cause_and_leaves_nothing(me, change, said):
    assert (
        said
        in me.refusal("POST", "/tournaments", {"name": "Cup", "rounds": [{"duration_s": 60}], **change})[
            "detail"
        ]
    )
    assert me.get("/tournaments")["tournaments"] == []


def test_a_player_runs_only_so_many_and_they_are_listed_unfinished_first(site, me):
    body = {"name": "Cup", "rounds": [a_round(site, 300 * DAY)]}
    made = [me.post("/tournaments", body, 201)["id"] for _ in range(20)]
    assert me.code("POST", "/tournaments", body) == "limit_reached"
    me.post(f"/tournaments/{made[7]}/close")
    first = me.get("/tournaments", limit=19)
    (last,) = me.get("/tournaments", cursor=first["next"])["tournaments"]
    assert (last["id"], last["rounds"], len(first["tournaments"])) == (made[7], [], 19)
    for each in made:
        me.post(f"/tournaments/{each}/close")


def test_a_guests_tournaments_follow_a_sign_in_and_outlast_a_deletion(site, me, new_player):
    account, other = new_player().add_password(), new_player()
    own, _ = hold_tournament(me, a_round(site))
    opened, _ = hold_tournament(other, a_round(site))
    me.call("PUT", f"/me{opened}", status=204)
    me.sign_in_as(account)
    listed = {
        f"/tournaments/{each['id']}": each["may_change"] for each in me.get("/me/export")["tournaments"]
    }
    assert listed == {own: True, opened: False}
    other.post("/me/delete", status=204)
    assert me.get(opened)["host"] is None
