import pytest

from tests.support.deals import EASY, EASY_WIN

pytestmark = pytest.mark.any_database

# After these, column 4 is empty.
TO_AN_EMPTY_COLUMN = EASY_WIN[:11]


def test_without_undo_neither_undo_nor_redo_is_played_in_a_game_or_its_copies(me):
    game = me.play(me.deal(rules={"undo": False}), "deal")
    record = me.get(f"/games/{game['id']}/record")
    branch = me.post(f"/games/{game['id']}/branch", {"moves": 1}, 201)
    for each in (game, branch, me.deal(**record), me.post("/games/import", record, 201)):
        assert (each["rules"], each["can_undo"]) == ({"undo": False, "deal_on_empty": False}, False)
        assert {me.code("POST", f"/games/{each['id']}/{route}") for route in ("undo", "redo")} == {
            "undo_not_allowed"
        }
    assert "without undo" in me.refusal("POST", "/games", {**record, "actions": ["deal", "undo"]})["detail"]


def test_relaxed_rules_deal_onto_an_empty_column_and_undo_takes_it_back(me):
    assert me.deal(**EASY, actions=TO_AN_EMPTY_COLUMN)["can_deal"] is False
    game = me.deal(**EASY, actions=TO_AN_EMPTY_COLUMN, rules={"deal_on_empty": True})
    dealt = me.play(game, "deal")
    assert (game["can_deal"], game["columns"][4]["cards"], dealt["columns"][4]["cards"]) == (True, [], ["5S"])
    assert me.play(dealt, "undo")["columns"] == game["columns"]


@pytest.mark.parametrize(("variant", "mixed"), [("spider", False), ("black_widow", True)])
def test_a_game_and_its_replay_give_the_rules_as_flags(me, variant, mixed):
    game = me.deal(variant=variant, rules={"deal_on_empty": True})
    flags = {"undo": True, "deal_on_empty": True, "moves_mixed_groups": mixed}
    assert game["flags"] == me.get(f"/games/{game['id']}/replay")["flags"] == flags


def test_a_challenge_passes_its_rules_to_its_games_and_its_rematch_and_verifies(site, me):
    site.wait_for_solver()
    rules = {"undo": False, "deal_on_empty": True}
    contest = me.post("/contests", {"suits": 1, "rules": rules, "duration_s": 30}, 201)
    rematch = me.post(f"/contests/{contest['id']}/rematch", status=201)
    assert contest["rules"] == rematch["rules"] == me.win(contest["id"])["rules"] == rules
    site.next_day()
    assert site.command("verify", f"{site.url}/contests/{contest['id']}").output.startswith("ok ")


def test_statistics_keep_each_choice_of_rules_apart(me):
    for rules in ({"undo": False}, {"undo": False}, {"deal_on_empty": True}):
        me.play(me.deal(suits=1, rules=rules), "deal", "resign")
    statistics = me.get("/me/statistics")
    assert [mode["played"] for mode in statistics["modes"]] == [0] * 4
    assert [(*mode["rules"].values(), mode["played"]) for mode in statistics["with_options"]] == [
        (False, False, 2),
        (True, True, 1),
    ]


@pytest.mark.parametrize("rules", [{"undo": "no"}, {"redo": False}, True])
def test_unknown_rules_are_refused(me, rules):
    assert "rules" in me.refusal("POST", "/games", {"rules": rules})["values"]["field"]
