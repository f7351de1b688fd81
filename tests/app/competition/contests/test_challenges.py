import re

import pytest

from app.core.clock import DAY, MINUTE, SECOND
from tests.support.challenges import challenge_by
from tests.support.visitors import side_by_side


@pytest.fixture
def challenge(site, me):
    site.wait_for_solver()
    return me.post("/contests", {"suits": 1, "duration_s": 60}, 201)


def test_everyone_with_the_link_plays_the_same_proven_deal_until_the_end(site, me, new_player, challenge):
    friend = new_player()
    theirs = friend.enter(challenge["id"])
    assert me.enter(challenge["id"])["columns"] == theirs["columns"]
    me.play(me.enter(challenge["id"], 200), *site.solution_of(challenge["id"]))
    site.now += 60 * SECOND
    assert friend.get(f"/contests/{challenge['id']}")["state"] == "final"
    assert friend.ranking(challenge["id"]) == [me.name, friend.name]
    assert [each["id"] for each in friend.get("/me/challenges")["contests"]] == [challenge["id"]]
    assert me.get("/standings", suits=1)["total"] == 0


def test_progress_shows_counts_and_no_cards(me, new_player, nobody, challenge):
    friend = new_player()
    me.play(me.enter(challenge["id"]), "deal")
    friend.finish(challenge["id"])
    friend.enter(challenge["id"])
    entrants = nobody.get(f"/contests/{challenge['id']}/progress")["entrants"]
    assert [each.pop("player")["id"] for each in entrants] == [friend.id, me.id]
    assert entrants[1] == {"status": "playing", "runs": 0, "hidden": 44, "moves": 1, "elapsed_ms": None}


def test_everyone_who_offers_a_rematch_gets_the_same_one(me, new_player, challenge):
    path = f"/contests/{challenge['id']}"
    assert new_player().code("POST", f"{path}/rematch") == "forbidden"
    answers = side_by_side(lambda: me.send("POST", f"{path}/rematch"), 3)
    assert sorted(answer.status_code for answer in answers) == [200, 200, 201]
    assert {answer.json()["id"] for answer in answers} == {me.get(path)["rematch"]}
    rematch = answers[0].json()
    assert (rematch["suits"], rematch["final_at"]) == (1, challenge["final_at"])
    assert rematch["commitment"] != challenge["commitment"]


def test_the_page_of_a_challenge_has_one_main_action_also_with_a_rematch(me, new_player, challenge):
    def main_actions(player):
        page = player.fetch("GET", f"/contests/{challenge['id']}").text
        return re.findall(r'class="button primary"[^>]*>([^<]+)', page)

    friend = new_player()
    me.finish(challenge["id"])
    assert main_actions(me) == ["Share"]
    me.post(f"/contests/{challenge['id']}/rematch", status=201)
    assert (main_actions(me), main_actions(friend)) == (["Go to the rematch"], ["Play"])
    friend.enter(challenge["id"])
    assert main_actions(friend) == ["Resume"]


def test_a_rematch_reaches_all_who_played_and_is_offered_again_once_it_has_run_out(
    site, me, new_player, challenge
):
    friend, onlooker, path = new_player(), new_player(), f"/contests/{challenge['id']}"
    friend.finish(challenge["id"])
    onlooker.call("PUT", f"/me/challenges/{challenge['id']}", status=204)
    for offerer, other in (friend, me), (me, friend):
        rematch = offerer.post(f"{path}/rematch", status=201)["id"]
        offer, listed = other.get(path)["open_rematch"], other.get("/me/challenges")
        assert (offer["id"], offer["host"]["id"], listed["rematches"]) == (rematch, offerer.id, [rematch])
        assert rematch in [each["id"] for each in listed["contests"]]
        assert other.post(f"{path}/rematch")["id"] == rematch
        site.now += MINUTE
        assert (other.get(path)["open_rematch"], other.get(path)["rematch"]) == (None, rematch)
    assert len(onlooker.get("/me/challenges")["contests"]) == 1


def test_the_race_orders_ties_as_the_leaderboard_does_and_has_a_winner_once_all_have_finished(
    site, me, new_player, challenge
):
    contest, quick, late = challenge["id"], new_player(), new_player()

    def race():
        found = me.get(f"/contests/{contest}/summary")["race"]
        return found["playing"], found["winner"] and found["winner"]["id"]

    slow_game, late_game = me.enter(contest), late.enter(contest)
    site.now += 5 * SECOND
    me.play(slow_game, "resign")
    quick.finish(contest)
    assert race() == (1, None)
    site.now += SECOND
    late.play(late_game, "resign")
    entrants = me.get(f"/contests/{contest}/progress")["entrants"]
    assert [each["player"]["name"] for each in entrants] == me.ranking(contest)
    assert ([each["elapsed_ms"] for each in entrants], race()) == ([0, 5000, 6000], (0, quick.id))
    assert f"<bdi>{quick.name}</bdi> wins the race" in me.fetch("GET", f"/contests/{contest}").text


@pytest.mark.parametrize("seconds", [29, 7 * 24 * 3600 + 1])
def test_a_challenge_lasts_from_30_seconds_to_7_days(me, seconds):
    assert me.refusal("POST", "/contests", {"duration_s": seconds})["detail"].startswith("duration_s:")


def test_a_challenge_and_its_rematch_have_seeds_of_128_bits(site, me):
    site.wait_for_solver()
    challenge = me.post("/contests", {"suits": 1}, 201)["id"]
    rematch = me.post(f"/contests/{challenge}/rematch", status=201)["id"]
    assert [len(bytes.fromhex(site.seed_of(each))) for each in (challenge, rematch)] == [16, 16]


def test_a_players_challenges_are_all_listed_open_ones_first_with_host_and_result(site, me, new_player):
    host = new_player()

    def challenge(duration):
        site.now += 1
        return challenge_by(site, host, duration)

    opened, unseen, *ended = challenge(DAY), challenge(DAY), *(challenge(MINUTE) for _ in range(5))
    for _ in range(2):
        me.call("PUT", f"/me/challenges/{opened}", status=204)
    for each in ended:
        me.finish(each, "deal")
    site.now += 2 * MINUTE
    listed, query = [], {}
    while not listed or query["cursor"]:
        page = me.get("/me/challenges", limit=2, **query)
        listed, query = listed + page["contests"], {"cursor": page["next"]}
    assert [each["id"] for each in listed] == [opened, *reversed(ended)]
    assert {each["host"]["name"] for each in listed} == {host.name}
    assert [each["entry"] and each["entry"]["moves"] for each in listed] == [None, *[1] * 5]
    assert opened in me.fetch("GET", "/").text
    assert unseen not in me.fetch("GET", "/challenges").text
