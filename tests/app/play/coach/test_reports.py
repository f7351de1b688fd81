import pytest
from sqlalchemy import func, select

from app.core.db.tables import reports
from spider_daily.rules.seeds import layout_for
from tests.support.deals import as_json, with_unseen_shuffled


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
    assert whole == pytest.approx(report["outcome"], abs=0.001) == pytest.approx(0, abs=0.001)


def test_the_better_line_can_be_played_from_its_decision(me):
    game = me.play(me.deal(seed="spider"), "deal", "deal", "resign")
    worst = max(me.report(game)["decisions"], key=lambda decision: decision["lost"])
    branch = me.post(f"/games/{game['id']}/branch", {"moves": worst["after"]}, 201)
    assert worst["lost"] > 0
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
