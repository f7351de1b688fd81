import re

import pytest

from app.core.clock import MINUTE
from spider_engine.luck.evidence import SUSPECT_FROM
from tests.support.visitors import unique

pytestmark = pytest.mark.usefixtures("luck_is_worked_out")

MODES = ("spider-1", "spider-2", "spider-4", "black-widow-4")


def weigh(site):
    site.now += MINUTE
    site.wait_for_jobs()


def play_the_solvers_wins(site, player):
    for mode in MODES:
        player.win(site.daily(mode))
    weigh(site)


def test_foreknowledge_is_listed_and_marked_until_the_operator_clears_it(site, me, new_player, nobody):
    honest = new_player()
    honest.finish(site.daily(), "deal")
    assert honest.leaderboard(site.daily())["me"]["luck"] is None
    play_the_solvers_wins(site, me)

    lucky, plain = nobody.leaderboard(site.daily())["entries"]
    assert (lucky["rank"], lucky["luck"] > 100, lucky["marked"]) == (1, True, True)
    assert (0 < plain["luck"] < 100, plain["marked"]) == (True, False)
    assert [entry["marked"] for entry in nobody.get("/standings", suits=1)["entries"]] == [True, False]
    listing = site.command("players", "suspects").output
    (line,) = (line for line in listing.splitlines() if lucky["game"] in line)
    assert (me.name in listing, honest.name in listing, "faster than a hand" in line) == (True, False, True)

    site.command("players", "clear", me.name)
    site.next_day()
    me.finish(site.daily(), "deal")
    weigh(site)
    assert me.leaderboard(site.daily())["me"]["marked"] is False
    assert me.name not in site.command("players", "suspects").output


@pytest.mark.slow
def test_a_suspects_games_are_compared_with_the_strongest_level(site, me, monkeypatch):
    weigh(site)
    monkeypatch.setattr("app.manage.suspects.jobs.SUSPECT_FROM", SUSPECT_FROM)
    for mode in ("spider-1", "spider-2"):
        me.win(site.daily(mode))
    weigh(site)
    game = me.leaderboard(site.daily())["me"]["game"]
    (line,) = (line for line in site.command("players", "suspects").output.splitlines() if game in line)
    assert re.search(r"\b\d+%", line)


@pytest.mark.slow
def test_luck_survives_a_strike_and_follows_a_guest_who_signs_in(site, me, new_player):
    account = new_player(name=unique("Account")).add_password()
    play_the_solvers_wins(site, me)
    entry = me.leaderboard(site.daily())["me"]
    for command in ("strike", "restore"):
        site.command("results", command, entry["game"])
    me.sign_in_as(account)
    weigh(site)
    merged = account.leaderboard(site.daily())["me"]
    assert (merged["player"]["id"], merged["luck"], merged["marked"]) == (account.id, entry["luck"], True)


def test_signing_in_from_the_scouts_browser_does_not_remove_the_mark(site, me, new_player):
    contest, scout = site.daily(), new_player()
    for mode in MODES:
        scout.finish(site.daily(mode), "deal")
    site.now += MINUTE
    play_the_solvers_wins(site, me.add_password())
    site.next_day()
    scout.sign_in_as(me)
    weigh(site)
    assert me.leaderboard(contest)["me"]["marked"]


@pytest.mark.slow
def test_a_cleared_guest_stays_cleared_on_signing_in(site, me, new_player):
    play_the_solvers_wins(site, me)
    site.command("players", "clear", me.id)
    me.sign_in_as(new_player().add_password())
    weigh(site)
    assert me.leaderboard(site.daily())["me"]["marked"] is False


@pytest.mark.slow
def test_a_game_that_is_put_off_holds_back_those_begun_after_it(site, me):
    put_off = me.play(me.enter(site.daily("spider-4")), "deal")
    for mode in ("spider-1", "spider-2"):
        me.win(site.daily(mode))
    weigh(site)
    assert me.leaderboard(site.daily())["me"]["marked"] is False
    me.play(put_off, "resign")
    weigh(site)
    assert me.leaderboard(site.daily())["me"]["marked"]
