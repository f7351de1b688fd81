import socket

import pytest

from spider_daily.rules.seeds import layout_for
from tests.spider_engine.solver.puzzles import HARD_SEED
from tests.support.deals import EASY, EASY_WIN, as_json, with_unseen_shuffled
from tests.support.servers import eventually

pytestmark = pytest.mark.any_database

STUCK_AFTER_FIVE_DEALS = 227


@pytest.fixture(autouse=True)
def _solver(site):
    site.wait_for_expert()


def test_a_hint_can_be_played_and_a_finished_game_has_none(me):
    game = me.deal(seed="spider")
    hint = me.get(f"/games/{game['id']}/hint")
    game = me.post(f"/games/{game['id']}/move", hint["move"])
    assert game["last_action"] == hint["action"]
    assert (hint["line"][0], 0 < hint["chance"] < 1, bool(hint["reason"])) == (hint["action"], True, True)
    over = me.get(f"/games/{me.play(game, 'resign')['id']}/hint")
    assert (over["action"], over["move"], over["chance"]) == (None, None, None)


def test_asking_again_gives_the_next_idea_and_comes_round(me):
    path = f"/games/{me.deal(seed='spider')['id']}/hint"
    ideas = me.get(path)["ideas"]
    lines = [tuple(me.get(path, idea=number)["line"]) for number in range(ideas + 1)]
    assert (len(set(lines)), lines[-1]) == (ideas, lines[0])
    assert ideas > 1


def test_while_the_expert_starts_a_hint_comes_without_a_chance(site, me, monkeypatch):
    monkeypatch.setattr(site.app.state.services.engine, "has", lambda engine: False)
    game = me.deal(seed="spider")
    hint = me.get(f"/games/{game['id']}/hint")
    assert (hint["chance"], hint["move"] in game["legal_moves"], bool(hint["reason"])) == (None, True, True)


@pytest.mark.parametrize("variant", ["spider", "black_widow"])
def test_hints_are_the_same_whatever_lies_face_down(me, variant):
    layout = layout_for("hints", 4)
    game = me.deal(variant=variant, layout=as_json(layout))
    for turn in range(12):
        path = f"/games/{game['id']}"
        hint, record = me.get(f"{path}/hint"), me.get(f"{path}/record")
        record["layout"] = as_json(with_unseen_shuffled(layout, record, turn))
        assert me.get(f"/games/{me.deal(**record)['id']}/hint") == hint
        game = me.play(game, hint["action"], *(["undo", "redo", "deal", "undo"] if turn == 3 else []))


@pytest.mark.usefixtures("rates_on")
def test_a_cancelled_search_stops_and_makes_room_for_the_next(site, me, monkeypatch):
    # So that the engine's queue holds nothing but this search.
    site.wait_for_jobs()
    services = site.app.state.services
    monkeypatch.setattr("app.play.coach.routes.REVIEW_SECONDS", 3600)
    endless, easy = me.deal(seed=HARD_SEED), me.deal(**EASY)
    with socket.create_connection(("127.0.0.1", site.port)) as connection:
        head = f"POST /api/v1/games/{endless['id']}/review HTTP/1.1\r\nAuthorization: Bearer {me.token}\r\nHost: x"
        connection.sendall(f"{head}\r\n\r\n".encode())
        eventually(lambda: services.engine.queued)
        assert me.code("POST", f"/games/{easy['id']}/analysis") == "rate_limited"
        # Nor does a hint wait for it.
        assert me.get(f"/games/{easy['id']}/hint")["chance"]
    eventually(lambda: not services.engine.queued)
    assert me.post(f"/games/{easy['id']}/analysis")["verdict"] == "winnable"


def test_practice_has_hints_but_no_analysis_until_the_contest_is_final(site, me):
    ranked = me.finish(site.daily())
    practice = f"/games/{me.enter(site.daily())['id']}"
    assert me.code("GET", f"/games/{ranked['id']}/hint") == "ranked_game"
    assert me.get(f"{practice}/hint")["action"]
    assert me.code("POST", f"{practice}/analysis") == "contest_not_final"
    site.next_day()
    assert me.post(f"{practice}/analysis")["verdict"] == "winnable"
    assert me.post(f"/games/{ranked['id']}/review")["last_winnable"] == 0
    assert me.code("POST", f"/games/{ranked['id']}/assist") == "ranked_game"


@pytest.mark.slow
def test_a_stuck_game_is_proved_unwinnable_and_its_review_names_the_next_action(me, monkeypatch):
    monkeypatch.setattr("app.play.coach.routes.REVIEW_SECONDS", 3)
    game = me.play(me.deal(seed=STUCK_AFTER_FIVE_DEALS), *["deal"] * 5)
    assert me.post(f"/games/{game['id']}/analysis") == {"verdict": "unwinnable", "solution": None}
    review = me.post(f"/games/{game['id']}/review")
    assert (review["last_winnable"] < 5, review["next_action"]) == (True, "deal")


def test_a_review_gives_a_point_from_which_a_branch_wins(me):
    game = me.play(me.deal(**EASY, actions=EASY_WIN[:50]), "resign")
    review = me.post(f"/games/{game['id']}/review")
    branch = me.post(f"/games/{game['id']}/branch", {"moves": review["last_winnable"]}, 201)
    assert (review["last_winnable"], me.play(branch, *review["solution"])["status"]) == (50, "won")
