import json

import pytest

from spider_daily.rules.seeds import layout_for
from tests.support.deals import EASY, EASY_WIN, as_solvitaire


def test_a_game_opens_with_ten_face_up_cards_and_nothing_else(me):
    game = me.deal(seed=" spider ")
    assert [column["cards"][0] for column in game["columns"]][:3] == ["8C", "4D", "8S"]
    assert [(column["hidden"], len(column["cards"])) for column in game["columns"]] == [(5, 1)] * 4 + [
        (4, 1)
    ] * 6
    expected = {
        "variant": "spider",
        "suits": 4,
        "seed": "spider",
        "version": 0,
        "score": 500,
        "ranked": False,
    }
    assert game.items() >= expected.items()
    assert me.get(f"/games/{game['id']}") == game


def test_a_random_game_names_the_seed_that_deals_it_again(me):
    game = me.post("/games", status=201)
    assert me.deal(seed=game["seed"])["columns"] == game["columns"]
    assert me.deal()["seed"] != game["seed"]


@pytest.mark.any_database
def test_a_winnable_deal_is_the_one_that_the_solver_won(site, me, monkeypatch):
    # Nearly every shuffle can be won, so winning the deal would not show where it came from.
    site.wait_for_solver()
    engine, proofs = site.app.state.services.engine, []
    prove_deal = engine.prove_deal

    async def watched(*arguments, **options):
        proofs.append(await prove_deal(*arguments, **options))
        return proofs[-1]

    monkeypatch.setattr(engine, "prove_deal", watched)
    monkeypatch.setattr("app.play.games.routes._PROOF_WAIT_SECONDS", 50)
    game = me.deal(suits=2, winnable=True)
    assert [proof.seed for proof in proofs] == [game["seed"]]
    assert me.play_all(game, list(map(str, proofs[0].solution)))["status"] == "won"


def test_a_record_rebuilds_the_position_the_count_and_the_undo_stack(me):
    game = me.play(me.deal(suits=2), "deal", "deal", "undo")
    copy = me.deal(**me.get(f"/games/{game['id']}/record"))
    assert (copy["columns"], copy["moves"], copy["seed"]) == (game["columns"], 3, None)
    assert me.play(copy, "redo", "undo", "undo")["columns"] == me.play(game, "undo")["columns"]


@pytest.mark.any_database
def test_a_solvitaire_deal_opens_as_a_body_and_as_a_pasted_file(me):
    deal, dealt = as_solvitaire(layout_for("spider", 2)), me.play(me.deal(seed="spider", suits=2), "deal")
    pasted = me.call("POST", "/games/import", status=201, content=f"Try:\n```\n{json.dumps(deal)}\n```")
    for game in (me.deal(**deal), pasted):
        assert me.play(game, "deal")["columns"] == dealt["columns"]
    assert "stock: must be a list" in me.refusal("POST", "/games", deal | {"stock": 5})["detail"]


@pytest.mark.any_database
def test_a_record_file_opens_as_it_was_saved(me):
    saved = json.dumps({**EASY, "actions": EASY_WIN}).replace("TS", "10s").encode("utf-16")
    assert me.call("POST", "/games/import", content=saved, status=201)["status"] == "won"
    assert "empty" in me.refusal("POST", "/games/import", content=b"")["detail"]


def test_a_branch_plays_on_from_an_earlier_point(me):
    start = me.deal(seed="branching")
    one_deal = me.play(start, "deal")
    path = f"/games/{me.play(one_deal, 'deal', 'resign')['id']}/branch"
    branch = me.post(path, {"moves": 1}, 201)
    assert (branch["columns"], branch["status"], branch["seed"]) == (
        one_deal["columns"],
        "playing",
        "branching",
    )
    assert me.post(path, status=201)["columns"] == start["columns"]
    assert me.refusal("POST", path, {"moves": 3})["detail"] == "moves: the game has only 2"


@pytest.mark.parametrize(
    ("body", "named"),
    [
        ({"suits": 3}, "suits:"),
        ({"suits": True}, "suits:"),
        ({"suit": 1}, "'suit': there is no such field"),
        ({"variant": "klondike"}, "variant:"),
        ({"seed": -1}, "seed:"),
        ({"seed": 1.5}, "seed:"),
        ({"seed": "a\0"}, "seed:"),
        ({"seed": "a", "winnable": True}, "only one of"),
        ({"actions": ["deal"]}, "actions need a layout"),
        ({**EASY, "suits": 4}, "layout: suits is 4"),
        ({**EASY, "actions": ["deal", "0>0:1"]}, "actions: Action 2 (0>0:1)"),
    ],
)
@pytest.mark.any_database
def test_a_bad_request_names_its_field_and_deals_nothing(me, body, named):
    refusal = me.refusal("POST", "/games", body)
    assert refusal["code"] == "invalid_request"
    assert named in refusal["detail"]
    assert me.get("/games")["games"] == []
