import json
import re

import pytest
from sqlalchemy import func, select, update

from app.core.db.tables import games, reports
from app.play.coach.stored_reports import report_view
from app.play.games.solver_lines import MOST_LINES
from spider_daily.messages import ENGLISH
from spider_daily.rules.seeds import layout_for
from tests.support.deals import EASY, EASY_WIN, as_json, with_unseen_shuffled


@pytest.fixture(autouse=True)
def _expert(site):
    site.wait_for_expert()


def test_a_live_contests_game_has_a_report_for_its_player_and_for_others_once_final(site, me, nobody):
    game = me.play(me.enter(site.daily("spider-4")), "deal")
    path = f"/games/{game['id']}/report"
    assert me.code("GET", path) == "game_not_over"
    me.play(game, "resign")
    report = me.report(game)
    assert nobody.code("GET", path) == "contest_not_final"
    site.next_day()
    assert nobody.get(path) == report
    whole = report["opening"] + report["cards"] - report["play"] - report["resigned"]
    assert whole == pytest.approx(report["outcome"]) == 0
    assert report["play"] == pytest.approx(sum(decision["lost"] for decision in report["decisions"]))


def test_the_better_line_can_be_played_from_its_decision(me):
    game = me.play(me.deal(seed="spider"), "deal", "deal", "resign")
    worst = max(me.report(game)["decisions"], key=lambda decision: decision["lost"])
    branch = me.post(f"/games/{game['id']}/branch", {"moves": worst["after"]}, 201)
    assert worst["lost"] > 0
    assert [step["action"] for step in worst["steps"]] == worst["better"]
    assert (worst["principle"], worst["key_move"]) == ("turn_before_dealing", len(worst["better"]) - 1)
    assert me.play_all(branch, worst["better"])["moves"] == worst["after"] + len(worst["better"])


def test_a_report_is_the_same_whatever_lay_face_down(me):
    layout = layout_for("spider", 4)
    record = {"layout": as_json(layout), "actions": ["0>3:1", "4>6:1", "undo", "deal", "undo", "deal"]}
    other = {**record, "layout": as_json(with_unseen_shuffled(layout, record, 1))}
    first, second = (me.report(me.play(me.deal(**each), "resign")) for each in (record, other))
    assert first["decisions"]
    assert first == second


def test_a_report_is_kept_gives_the_statistics_their_accuracy_and_goes_with_its_player(site, me, monkeypatch):
    game = me.play(me.deal(suits=1), "deal", "deal", "deal", "resign")
    report = me.report(game)
    assert me.report(me.play(me.deal(suits=1), "deal", "resign"))["accuracy"] is not None
    with monkeypatch.context() as patch:
        patch.setattr(site.app.state.services.engine, "has", lambda engine: False)
        assert me.get(f"/games/{game['id']}/report") == report
        assert me.code("GET", f"/games/{me.play(me.deal(), 'resign')['id']}/report") == "not_ready"
    (accuracy,) = me.get("/me/statistics")["modes"][0]["accuracy"]
    assert (accuracy["game"], accuracy["accuracy"]) == (game["id"], report["accuracy"])

    def kept():
        with site.database() as connection:
            return connection.scalar(select(func.count()).select_from(reports))

    site.wait_for_jobs()
    before = kept()
    me.post("/me/delete", status=204)
    assert kept() == before - 3


def test_a_game_that_ran_out_of_time_has_a_report(site, me):
    game = me.play(me.enter(site.daily()), "deal")
    site.next_day()
    assert me.report(game)["outcome"] == 0


def declare(player, game, actions, status=204):
    body = {"version": game["version"], "actions": actions}
    return player.call("PUT", f"/games/{game['id']}/solver-line", body, status)


def test_the_solvers_line_is_left_out_as_far_as_it_was_played(me):
    game = me.play(me.deal(seed="spider"), "deal")
    for _ in range(2):
        declare(me, game, ["deal", "deal", "0>1:1", "deal"])
    report = me.report(me.play(game, "deal", "deal", "deal", "deal", "resign"))
    assert (report["by_solver"], [each["after"] for each in report["decisions"]]) == (2, [0, 3, 4, 5])


def test_all_that_follows_is_the_solvers_if_a_program_only_says_that_it_was_assisted(me):
    game = me.deal(**EASY, actions=EASY_WIN[:2])
    me.post(f"/games/{game['id']}/assist")
    report = me.report(me.play_all(game, EASY_WIN[2:]))
    assert report["by_solver"] == len(EASY_WIN) - 2
    assert all(each["until"] <= 2 for each in report["decisions"])
    assert report["expert"]["moves"] > 0


@pytest.mark.parametrize("declared", [True, False])
def test_a_branch_keeps_the_solvers_moves_up_to_its_own_first(me, declared):
    game = me.play(me.deal(seed="spider"), "deal")
    if declared:
        declare(me, game, ["deal"] * 4)
    else:
        me.post(f"/games/{game['id']}/assist")
    me.play(game, "deal", "deal", "deal")
    branch = me.call("POST", f"/games/{game['id']}/branch", {"moves": 3}, 201)
    assert me.report(me.play(branch, "deal", "deal", "resign"))["by_solver"] == 2


def test_a_second_game_keeps_the_solvers_lines_that_began_before_it_parted(me):
    game = me.play(me.deal(seed="spider"), "deal")
    declare(me, game, ["deal", "deal"])
    other_way = me.play(game, "undo", "redo")
    declare(me, other_way, ["deal"])
    late = {"version": game["version"], "actions": ["deal", "deal", "deal", "resign"]}
    second = me.call("POST", f"/games/{game['id']}/second", late, 201)
    assert me.report(second)["by_solver"] == 2


def test_a_solvers_line_must_be_plays_from_the_present_table_and_there_is_a_limit(me):
    game = me.play(me.deal(seed="spider"), "deal")
    assert declare(me, game | {"version": 0}, ["deal"], 409)["code"] == "stale_version"
    assert declare(me, game, ["undo"], 422)["code"] == "invalid_request"
    for action in ["undo", "redo"] * (MOST_LINES // 2):
        declare(me, game, ["deal"])
        game = me.play(game, action)
    assert (
        me.code("PUT", f"/games/{game['id']}/solver-line", {"version": game["version"], "actions": ["deal"]})
        == "limit_reached"
    )


def test_a_chance_that_cannot_be_trusted_comes_with_a_word():
    decision = {"after": 0, "chance": 0.4, "lost": 0.2, "needless": 0, "better": None}
    decision["reason"] = {"reason": "verdict_sound", "values": {}}
    figures = dict.fromkeys(("cards", "play", "resigned", "outcome", "undone"), 0)
    stored = {"accuracy": None, "opening": 0.95, "opening_trusted": False, **figures}
    view = report_view(json.dumps(stored | {"decisions": [decision | {"trusted": False}, decision]}), ENGLISH)
    words = [(each.chance_word, each.left_word) for each in view.decisions]
    assert (view.opening_word, words) == ("very good", [("fair", "poor"), (None, None)])


def test_habits_show_from_the_fifth_game_with_their_lesson_and_examples(me):
    played = []
    for _ in range(5):
        assert "Your habits" not in me.fetch("GET", "/statistics").text
        played.append(me.play(me.deal(seed="spider"), "deal", "deal", "deal", "resign"))
        report = me.report(played[-1])
    assert sum("The deal came" in report["decisions"][index]["reason"] for index in report["costliest"]) == 1
    page = me.fetch("GET", "/statistics").text
    missed = [each for each in report["decisions"] if each["principle"] == "turn_before_dealing"]
    assert f"it cost you about {round(5 * sum(each['lost'] for each in missed), 1):g}." in page
    assert f"steady at {int(report['accuracy'])}." in page
    lesson, example = re.findall(r'href="(/principles/\w+|/games/[^"]+)"', page)[:2]
    assert "Turn cards before you deal" in me.fetch("GET", lesson).text
    assert (
        example
        == f"/games/{played[-1]['id']}/replay?better={max(missed, key=lambda each: each['lost'])['after']}"
    )
    assert me.fetch("GET", "/principles/nothing").status_code == 404


@pytest.mark.parametrize(("lost", "wins"), [(0.123, "1.2"), (0.9, "5")])
def test_a_habit_costs_tenths_of_a_win_and_at_most_one_win_a_game(site, me, lost, wins):
    missed = {"after": 0, "principle": "build_in_suit", "lost": lost, "needless": 0}
    stored = {"summary": None, "accuracy": 50, "outcome": 0, "decisions": [missed, missed]}
    for _ in range(5):
        me.report(game := me.play(me.deal(seed="spider"), "deal", "deal", "deal", "resign"))
        with site.database(writing=True) as connection:
            serial = connection.scalar(select(games.c.serial).where(games.c.id == game["id"]))
            its_report = update(reports).where(reports.c.game_serial == serial)
            connection.execute(its_report.values(report=json.dumps(stored)))
    assert f"it cost you about {wins}." in me.fetch("GET", "/statistics").text


@pytest.mark.any_database
def test_an_opened_record_is_judged_as_it_stands_and_no_other_unfinished_game_is(site, me, nobody):
    game = me.deal(suits=1, layout=as_json(layout_for("spider", 1)), actions=["deal"])
    path = f"/games/{game['id']}/report"
    assert me.code("GET", path) == "game_not_over"
    assert nobody.code("GET", f"{path}?unfinished=true") == "unauthenticated"
    assert me.get(path, unfinished=True)["result"]["moves"] == 1
    game = me.play(game, "deal")
    assert me.get(path, unfinished=True) == me.report(me.play(game, "resign"))
    for other in (me.enter(site.daily()), me.deal()):
        assert (
            me.code("GET", f"/games/{me.play(other, 'deal')['id']}/report?unfinished=true") == "game_not_over"
        )
