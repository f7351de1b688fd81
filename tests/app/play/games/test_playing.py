from collections import Counter

from sqlalchemy import update

from app.core.clock import HOUR, MINUTE, SECOND
from app.core.db.tables import games
from spider_daily.rules.history import MAX_ACTIONS
from tests.spider_daily.rules.tables import table
from tests.support.deals import EASY, EASY_WIN
from tests.support.visitors import request_for, side_by_side


def test_a_game_is_won_move_by_move(me):
    game = me.play(me.deal(**EASY), *EASY_WIN)
    assert (game["status"], game["completed"], game["score"]) == ("won", ["S"] * 8, 1240)
    assert (game["legal_moves"], game["can_undo"], game["can_deal"]) == ([], False, False)


def test_undo_and_redo_bring_back_removed_runs_from_the_stored_log(me):
    before = me.deal(**EASY, actions=EASY_WIN[:54])
    dealt = me.play(before, "deal")
    undone = me.play(dealt, "undo")
    assert (len(dealt["completed"]), undone["completed"], undone["columns"]) == (4, [], before["columns"])
    assert me.play(undone, "redo")["columns"] == dealt["columns"]


def test_a_refusal_changes_nothing_and_marks_the_columns(me):
    game = me.deal(seed="spider")
    refusal = me.refusal("POST", f"/games/{game['id']}/move", {"from": 0, "to": 1})
    assert (refusal["status"], refusal["code"], refusal["columns"]) == (409, "illegal_move", [0, 1])
    assert me.get(f"/games/{game['id']}") == game


def test_a_request_repeated_with_its_version_plays_once(me):
    path = f"/games/{me.deal()['id']}/deal-stock"
    answers = side_by_side(lambda: me.post(path, {"version": 0}), 12)
    assert {(answer["version"], answer["stock_rows"]) for answer in answers} == {(1, 4)}


def test_requests_without_a_version_each_play_and_lose_no_card(me):
    path = f"/games/{me.deal()['id']}"
    statuses = side_by_side(lambda: me.send("POST", f"{path}/deal-stock").status_code, 12)
    assert Counter(statuses) == {200: 5, 409: 7}
    assert sum(column["hidden"] + len(column["cards"]) for column in me.get(path)["columns"]) == 104


def test_only_the_same_action_is_a_retry(me):
    path = f"/games/{me.play(me.deal(seed='spider'), '0>3:1')['id']}"
    assert me.post(f"{path}/move", {"from": 0, "to": 3, "version": 0})["moves"] == 1
    assert me.code("POST", f"{path}/move", {"from": 0, "to": 3, "count": 2, "version": 0}) == "stale_version"
    assert me.code("POST", f"{path}/undo", {"version": 0}) == "stale_version"
    assert me.code("POST", f"{path}/undo", {"version": 2}) == "stale_version"


def test_a_resent_win_or_resignation_is_answered_and_anything_else_is_game_over(me):
    won = me.play(me.deal(**EASY, actions=EASY_WIN[:-1]), EASY_WIN[-1])
    assert me.post(f"/games/{won['id']}/move", {**request_for(EASY_WIN[-1])[1], "version": 59}) == won
    resigned = me.play(me.deal(), "resign")
    assert (resigned["version"], resigned["moves"]) == (1, 0)
    assert me.post(f"/games/{resigned['id']}/resign", {"version": 0}) == resigned
    assert me.code("POST", f"/games/{resigned['id']}/resign") == "game_over"
    assert me.code("POST", f"/games/{won['id']}/undo", {"version": 3}) == "game_over"


def test_a_game_without_a_move_or_a_deal_is_stuck_until_undone(me):
    game = me.play(me.deal(seed=227), *["deal"] * 5)
    assert (game["status"], game["legal_moves"], game["can_undo"]) == ("stuck", [], True)
    assert me.play(game, "undo")["status"] == "playing"


def test_an_empty_column_that_a_split_could_fill_is_not_stuck(site, me):
    game, (_, position) = me.deal(), table("KS QS", "", stock="AS", others="AD")
    with site.database(writing=True) as connection:
        connection.execute(update(games).where(games.c.id == game["id"]).values(position=position.to_text()))
    game = me.get(f"/games/{game['id']}")
    assert (game["can_deal"], game["status"]) == (False, "playing")
    assert me.play(game, "0>1:1")["can_deal"] is True


def test_a_pause_in_an_unranked_game_counts_for_two_minutes_at_most(site, me):
    game = me.deal()
    site.now += 5 * SECOND
    game = me.play(game, "deal")
    site.now += HOUR
    assert me.get(f"/games/{game['id']}")["elapsed_ms"] == 5 * SECOND
    assert me.play(game, "undo")["elapsed_ms"] == 5 * SECOND + 2 * MINUTE


def test_a_game_at_the_limit_of_actions_can_only_be_resigned(me):
    game = me.deal(**EASY, actions=["deal", "undo"] * (MAX_ACTIONS // 2))
    assert me.code("POST", f"/games/{game['id']}/redo") == "limit_reached"
    assert me.play(game, "resign")["status"] == "resigned"
