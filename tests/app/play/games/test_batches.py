import pytest

from tests.support.deals import EASY, EASY_WIN, FREE_WINS
from tests.support.visitors import side_by_side


def batch(me, game, actions, **more):
    return me.post(f"/games/{game['id']}/actions", {"actions": actions, **more})


def logged(me, game):
    return me.get(f"/games/{game['id']}/record")["actions"]


def test_a_batch_keeps_what_came_before_its_first_refusal_also_when_sent_again(me):
    game = me.deal(seed="spider")
    for _ in range(2):
        answer = batch(me, game, ["0>3:1", "deal", "2>2:1", "deal"], version=0)
        assert (answer["played"], answer["version"], answer["refusal"]["reason"]) == (2, 2, "same_column")
    assert logged(me, game) == ["0>3:1", "deal"]


def test_a_batch_ends_where_single_actions_would(me):
    actions = [*EASY_WIN[:8], "undo", "undo", "redo", "deal", "undo", "undo", "undo"]
    one_by_one, batched = me.play(me.deal(**EASY), *actions[:5]), me.play(me.deal(**EASY), *actions[:5])
    one_by_one, batched = me.play(one_by_one, *actions[5:]), batch(me, batched, actions[5:])
    for further in ("redo", "undo", "undo"):
        assert {**batched, "id": ""}.items() >= {**one_by_one, "id": ""}.items()
        one_by_one, batched = me.play(one_by_one, further), me.play(batched, further)


def test_racing_copies_of_a_batch_play_it_once(me):
    game = me.deal()
    answers = side_by_side(lambda: batch(me, game, ["deal", "undo", "deal"], version=0), 6)
    assert {(answer["played"], answer["version"]) for answer in answers} == {(3, 3)}


def test_a_batch_goes_on_after_those_of_its_actions_that_have_arrived(me):
    game = me.play(me.deal(), "deal")
    assert batch(me, game, ["deal", "undo"], version=0)["played"] == 2
    assert logged(me, game) == ["deal", "undo"]


@pytest.mark.parametrize(("actions", "version"), [(["undo", "deal"], 0), (["deal"], 0), (["deal"], 3)])
@pytest.mark.any_database
def test_a_batch_for_another_position_is_stale(me, actions, version):
    game = me.play(me.deal(), "deal", "deal")
    assert (
        me.code("POST", f"/games/{game['id']}/actions", {"actions": actions, "version": version})
        == "stale_version"
    )


def test_a_winning_batch_is_ranked_and_may_be_sent_again(site, me):
    game, win = me.enter(site.daily()), site.solution_of(site.daily())
    for _ in range(2):
        answer = batch(me, game, [*win, "undo"], version=0)
        assert (answer["status"], answer["played"], answer["refusal"]["code"]) == (
            "won",
            len(win),
            "game_over",
        )
    assert me.leaderboard(site.daily())["me"]["moves"] == len(win)
    assert me.code("POST", f"/games/{game['id']}/actions", {"actions": ["undo"]}) == "game_over"


@pytest.mark.parametrize("actions", [[], ["deal"] * 501, ["deal", "resign"]])
@pytest.mark.any_database
def test_a_batch_that_cannot_be_read_plays_nothing(me, actions):
    game = me.deal()
    assert (
        me.refusal("POST", f"/games/{game['id']}/actions", {"actions": actions})["values"]["field"]
        == "actions"
    )
    assert logged(me, game) == []


def test_an_offline_game_with_no_date_arrives_once_and_sets_no_best_time(site, me, new_player):
    seed, win = next(iter(FREE_WINS.items()))
    body = {"suits": 1, "seed": seed, "offline_id": "a1" * 8}
    game = me.deal(**body)
    assert me.post("/games", body)["id"] == game["id"] != new_player().deal(**body)["id"]
    won = batch(me, game, win)
    figures = me.get("/me/statistics")["modes"][0]
    assert (won["origin"], won["ranked"]) == ("offline", False)
    assert (figures["won"], figures["best_moves"], figures["best_time_ms"]) == (1, won["moves"], None)
