import hashlib
from collections import Counter

from app.core.clock import HOUR, MINUTE
from tests.support.visitors import side_by_side


def test_the_first_game_is_ranked_and_resumed_and_later_ones_are_practice(site, me):
    ranked = me.play(me.enter(site.daily()), "deal")
    assert me.enter(site.daily(), 200) == ranked
    entry = me.get(f"/contests/{site.daily()}")["entry"]
    assert entry == {"game": ranked["id"], "status": "playing", "runs": 0, "moves": 1, "struck": False}
    me.play(ranked, "resign")
    practice = me.win(site.daily())
    assert (ranked["ranked"], practice["ranked"], practice["seed"]) == (True, False, None)
    assert [entry["game"] for entry in me.leaderboard(site.daily())["entries"]] == [ranked["id"]]


def test_two_tabs_entering_at_once_make_one_ranked_game_and_one_result(site, me):
    answers = side_by_side(lambda: me.send("POST", f"/contests/{site.daily()}/games"), 8)
    assert Counter(answer.status_code for answer in answers) == {201: 1, 200: 7}
    (game_id,) = {answer.json()["id"] for answer in answers}
    side_by_side(lambda: me.send("POST", f"/games/{game_id}/resign"), 8)
    assert me.leaderboard(site.daily())["total"] == 1


def test_a_daily_begun_at_2358_and_won_at_0005_counts_for_the_day_it_began(site, me, new_player):
    yesterday = site.daily()
    site.next_day(at=-2 * MINUTE)
    game = me.enter(yesterday)
    site.now += 7 * MINUTE
    assert me.get(f"/contests/{yesterday}")["state"] == "closing"
    assert new_player().enter(yesterday)["ranked"] is False
    me.play(me.enter(yesterday, 200), *site.solution_of(yesterday))
    entry = me.leaderboard(yesterday)["me"]
    assert (entry["game"], entry["won"], entry["elapsed_ms"]) == (game["id"], True, 7 * MINUTE)
    assert me.leaderboard(site.daily())["total"] == 0
    assert me.enter(site.daily())["ranked"] is True


def test_an_unfinished_game_expires_at_final_and_ranks_once_as_it_stood(site, me, nobody):
    contest = site.daily()
    game = me.play(me.enter(contest), "deal")
    site.next_day(at=HOUR - 1)
    assert nobody.leaderboard(contest)["total"] == 0
    site.now += 1
    assert me.get(f"/games/{game['id']}")["status"] == "expired"
    assert me.code("POST", f"/games/{game['id']}/deal-stock") == "game_over"
    site.now += 5 * HOUR
    for board in side_by_side(lambda: nobody.leaderboard(contest), 6):
        assert [(entry["moves"], entry["elapsed_ms"]) for entry in board["entries"]] == [(1, 13 * HOUR)]
        assert board["total"] == 1


def test_a_contest_keeps_its_seed_until_final_and_then_proves_itself(site, me):
    path = f"/contests/{site.daily('spider-4')}"
    sealed = me.get(path)
    assert (sealed["seed"], sealed["solution"], sealed["state"]) == (None, None, "open")
    site.next_day()
    final = me.get(path)
    assert hashlib.sha256(f"{final['id']}:{final['seed']}".encode()).hexdigest() == sealed["commitment"]
    won = me.play(me.deal(seed=final["seed"]), *final["solution"])
    assert (won["status"], won["moves"]) == ("won", sealed["par"])


def test_a_clock_set_back_never_gives_a_game_negative_time(site, me, monkeypatch):
    # As before the job that follows the clock back has run.
    monkeypatch.setattr("app.core.jobs.runner._STEP_BACK", HOUR)
    game = me.enter(site.daily())
    site.now -= MINUTE
    assert me.play(game, "resign")["elapsed_ms"] == 0
    assert me.leaderboard(site.daily(), around="me")["me"]["rank"] == 1


def test_one_who_asks_only_for_a_ranked_game_is_told_why_there_is_none_and_dealt_nothing(
    site, me, new_player
):
    path, wanted = f"/contests/{site.daily()}/games", {"only_ranked": True}
    late, resuming = new_player(), new_player()
    me.play(me.post(path, wanted, 201), "resign")
    assert me.refusal("POST", path, wanted)["reason"] == "attempt_used"
    site.next_day(at=-1)
    game = resuming.post(path, wanted, 201)
    site.now += 1
    refusal = late.refusal("POST", path, wanted)
    assert (refusal["status"], refusal["code"], refusal["reason"]) == (409, "only_practice", "daily_closed")
    assert resuming.post(path, wanted)["id"] == game["id"]
    assert [len(each.get("/games")["games"]) for each in (me, late)] == [1, 0]


def test_the_terms_of_entry_give_the_time_left_and_then_todays_daily_until_that_is_finished(site, me):
    path = f"/contests/{site.daily('spider-2')}/entry"
    assert me.get(path) == {"closes_in_ms": 12 * HOUR, "needs_name": False, "today": None}
    site.next_day(at=MINUTE)
    assert me.get(path) == {"closes_in_ms": 0, "needs_name": False, "today": site.daily("spider-2")}
    me.finish(site.daily("spider-2"))
    assert me.get(path)["today"] is None
