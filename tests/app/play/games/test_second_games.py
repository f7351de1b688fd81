"""Actions that come too late for their game are kept as a second game."""

import pytest

from app.play.games import second_games
from tests.support.deals import EASY, EASY_WIN
from tests.support.visitors import side_by_side


def keep(player, game, *actions, status=201, **fields):
    return player.post(f"/games/{game['id']}/second", {"actions": actions, **fields}, status)


def recorded(player, game):
    return [frame["action"] for frame in player.get(f"/games/{game['id']}/replay")["frames"][1:]]


def test_late_actions_become_one_second_game_however_often_they_are_sent(me):
    first = me.play(me.deal(seed="spider"), "0>3:1", "deal")
    body = {"version": 1, "actions": ["4>6", "undo", "resign"]}
    answers = side_by_side(lambda: me.send("POST", f"/games/{first['id']}/second", body), 3)
    assert sorted(answer.status_code for answer in answers) == [200, 200, 201]
    second, unchanged = me.get("/games")["games"]
    assert [answer.json() for answer in answers] == [{"id": second["id"], "held": False}] * 3
    assert (second["status"], second["origin"], second["seed"]) == ("resigned", "offline", "spider")
    assert (recorded(me, second), recorded(me, unchanged)) == (["0>3:1", "4>6:1", "undo"], ["0>3:1", "deal"])


def test_actions_that_the_game_has_make_no_second_one_and_bad_ones_are_named(me):
    game = me.play(me.deal(seed="spider"), "0>3:1", "deal")
    assert keep(me, game, "0>3", "resign", status=200)["id"] == game["id"]
    for field, body in (
        ("actions", {"actions": ["resign", "deal"]}),
        ("version", {"version": 3, "actions": ["deal"]}),
    ):
        assert me.refusal("POST", f"/games/{game['id']}/second", body)["values"]["field"] == field
    assert recorded(me, keep(me, game, "deal", "0>0:1", "deal")) == ["deal"]


def test_a_second_game_counts_no_more_than_its_first_would(site, me):
    keep(me, me.deal(**EASY), *EASY_WIN)
    me.finish(site.daily())
    site.next_day()
    contest = me.get("/games")["games"][0]["contest"]
    helped = me.post(f"/games/{me.enter(contest)['id']}/assist")
    keep(me, helped, *site.solution_of(contest))
    won = [game["counts_as"] for game in me.get("/games")["games"] if game["status"] == "won"]
    assert won == ["helped", "from_record"]


@pytest.mark.parametrize("ending", ["resigning", "time"])
def test_in_a_live_contest_it_shows_nothing_until_the_ranked_game_is_over_and_never_ranks(site, me, ending):
    contest = site.daily()
    ranked, solution = me.play(me.enter(contest), "deal"), site.solution_of(contest)
    second, guess = keep(me, ranked, *solution), keep(me, ranked, "0>0:1")
    assert (second["held"], guess["held"], keep(me, ranked, *solution, status=200)) == (True, True, second)
    path = f"/games/{second['id']}"
    assert me.refusal("GET", path)["reason"] == "second_game_held"
    for method, route in map(
        str.split, ("GET hint", "GET replay", "GET report", "POST deal-stock", "POST branch")
    ):
        assert me.code(method, f"{path}/{route}") == "not_found"
    (listed,) = me.get("/games")["games"]
    assert (listed["columns"], set(listed["held_games"])) == (ranked["columns"], {second["id"], guess["id"]})

    me.play(ranked, "resign") if ending == "resigning" else site.next_day()
    opened = me.get(path)
    assert (opened["status"], opened["ranked"], opened["contest"]) == ("won", False, contest)
    assert (opened["secret"], opened["seed"] is None) == (ending == "resigning",) * 2
    leaderboard = me.leaderboard(contest)
    assert (leaderboard["total"], leaderboard["me"]["game"]) == (1, ranked["id"])
    assert me.get("/me/statistics")["streaks"]["won"] == 0


def test_after_a_sign_in_it_waits_for_the_accounts_ranked_game(site, me, new_player):
    account = new_player().add_password()
    ranked = account.play(account.enter(site.daily()), "deal")
    second = keep(me, me.enter(site.daily()), "deal", "deal")
    me.sign_in_as(account)
    assert me.code("GET", f"/games/{second['id']}") == "contest_not_final"
    account.play(ranked, "resign")
    assert second["id"] in me.fetch("GET", "/games").text


def test_only_so_many_are_held(site, me, monkeypatch):
    monkeypatch.setattr(second_games, "MAX_HELD", 1)
    keep(me, ranked := me.enter(site.daily()), "deal")
    assert me.code("POST", f"/games/{ranked['id']}/second", {"actions": ["deal", "deal"]}) == "limit_reached"
