import re

import pytest

from app.core.clock import DAY, HOUR, MINUTE
from tests.support.challenges import challenge_by
from tests.support.house import set_house
from tests.support.tournaments import a_round, hold_tournament

pytestmark = pytest.mark.any_database


def main_action(visitor):
    """The address of the page's one main button, or `share`."""
    (button,) = re.findall(r'<\w+ [^>]*class="button primary"[^>]*>', visitor.fetch("GET", "/").text)
    return "share" if "data-share" in button else re.search(r'href="([^"&]+)', button)[1]


def waiting(visitor):
    return re.findall(r'id="waiting-([^"]+)"', visitor.fetch("GET", "/").text)


def test_a_newcomer_is_offered_the_lesson_until_they_have_played(site, me, nobody):
    me.deal(suits=4)
    assert main_action(nobody) == main_action(me) == "/learn/first"
    me.play(me.deal(suits=2), "deal", "resign")
    assert main_action(me) == f"/play?contest={site.daily('spider-2')}"


def test_a_regular_is_offered_each_usual_daily_and_then_to_share(site, me):
    for modes in ("spider-2", "spider-4"), ("spider-1", "spider-2", "spider-4"):
        for mode in modes:
            me.finish(site.daily(mode))
        site.next_day()
    for mode in "spider-2", "spider-4":
        assert main_action(me) == f"/play?contest={site.daily(mode)}"
        game = me.enter(site.daily(mode))
        assert main_action(me) == f"/games/{game['id']}"
        me.play(game, "resign")
    assert main_action(me) == "share"


def test_a_free_game_is_the_main_action_only_on_the_day_that_it_was_left(site, me):
    real = me.play(me.deal(suits=1), "deal")
    untouched = me.deal()
    assert main_action(me) == f"/games/{real['id']}"
    site.next_day()
    html = me.fetch("GET", "/").text
    assert main_action(me) == f"/play?contest={site.daily()}"
    assert (real["id"] in html, untouched["id"] in html) == (True, False)


def test_what_waits_is_listed_by_its_end_until_it_is_played(site, me, new_player):
    friend = new_player()
    challenge = challenge_by(site, friend, HOUR)
    me.call("PUT", f"/me/challenges/{challenge}", status=204)
    _, (first, second) = hold_tournament(me, a_round(site), a_round(site, 5 * MINUTE))
    for _ in range(3):
        site.now += 1
        hold_tournament(me, a_round(site, DAY))
    assert waiting(me)[:2] == [first, challenge]
    me.finish(first)
    assert waiting(me)[:2] == [challenge, second]
    me.finish(challenge)
    assert challenge not in waiting(me)


def test_a_game_in_its_hour_of_grace_is_not_lost_behind_another(site, me):
    late = site.daily()
    me.enter(late)
    site.next_day(at=MINUTE)
    me.enter(site.daily())
    assert waiting(me) == [late]


def test_a_streak_is_not_called_broken_while_yesterdays_game_is_under_way(site, me):
    me.finish(site.daily(), "deal")
    site.next_day()
    late = me.enter(site.daily())
    site.next_day(at=MINUTE)
    assert "Start a streak today" not in me.fetch("GET", "/").text
    me.play(late, "deal", "resign")
    assert "2 days in a row" in me.fetch("GET", "/").text


def test_one_who_comes_back_sees_their_streak_and_how_yesterday_ended(site, me, new_player):
    contest = site.daily("spider-2")
    new_player().win(contest)
    me.finish(contest, "deal")
    assert 'id="yesterday"' not in me.fetch("GET", "/").text
    site.next_day()
    home = me.fetch("GET", "/").text
    assert [text in home for text in ("1 day in a row", f'/contests/{contest}"', "Rank 2 of 2")] == [True] * 3
    assert "Your dailies in Spider, 2 suits" in me.fetch("GET", "/statistics").text


def test_a_card_names_the_house_player_who_did_best_on_its_deal(site, me, new_player):
    me.play(me.deal(suits=1), "deal", "resign")
    set_house(site, site.daily(), (0, 20, 50), (8, 0, 120), (3, 5, 100))
    for _ in range(3):
        new_player().finish(site.daily())
    for address in "/", f"/archive/{site.today}":
        assert re.findall(r"House \w+", me.fetch("GET", address).text.partition("<body")[2]) == [
            "House Regular"
        ]
