"""A page that is left open past a deadline deals no practice game unasked."""

from datetime import timedelta

import pytest
from playwright.sync_api import expect

from app.core.clock import HOUR, MINUTE, as_datetime
from tests.browser.boards import PHONE, Board
from tests.browser.pages import press, sign_in
from tests.support.challenges import challenge_by

pytestmark = pytest.mark.any_database


def test_start_on_a_page_left_open_over_midnight_says_so_and_offers_todays_daily(
    site, new_page, me, assert_accessible
):
    sign_in(page := new_page(**PHONE), me)
    site.now += 12 * HOUR - 10 * MINUTE
    page.goto(f"{site.url}/play?contest={site.daily('spider-2')}")
    expect(page.locator("#entry")).to_contain_text("you get an hour of grace")
    site.next_day(at=5 * MINUTE)
    page.get_by_role("button", name="Start", exact=True).dblclick()
    expect(page.get_by_role("dialog", name="Too late for a ranked game")).to_contain_text(
        "A new day has begun"
    )
    assert me.get("/games")["games"] == []
    assert_accessible(page)
    page.get_by_role("link", name="Play today’s daily").press("Enter")
    expect(page.locator("#entry")).to_be_visible()
    expect(page.locator("#entry-deadline")).to_be_hidden()
    press(page, "Start")
    (board := Board(page, site.url)).wait_for(0)
    assert (board.game()["contest"], board.game()["ranked"]) == (site.daily("spider-2"), True)


@pytest.mark.slow
def test_yesterdays_link_asks_before_practice_unless_it_was_a_link_to_practise(site, page, me):
    sign_in(page, me)
    yesterday, board = site.daily(), Board(page, site.url)
    site.next_day(at=5 * MINUTE)
    page.goto(f"{site.url}/play?contest={yesterday}")
    press(page, "Practise")
    board.wait_for(0)
    assert (board.game()["contest"], board.game()["ranked"]) == (yesterday, False)
    page.goto(f"{site.url}/contests/{yesterday}")
    expect(page.locator("#grace")).to_contain_text("an hour of grace")
    page.get_by_role("link", name="Practise").click()
    board.wait_for(0)
    assert len(me.get("/games")["games"]) == 2


@pytest.mark.slow
@pytest.mark.parametrize("title", ["Too late for a ranked game", "You have played this deal"])
def test_start_deals_nothing_once_a_challenge_has_ended_or_was_played_elsewhere(site, page, me, title):
    sign_in(page, me)
    page.goto(f"{site.url}/play?contest={(challenge := challenge_by(site, me, MINUTE))}")
    expect(page.locator("#entry")).to_contain_text("This contest ends in")
    if title.startswith("Too late"):
        site.now += MINUTE
    else:
        me.finish(challenge)
    press(page, "Start")
    expect(page.get_by_role("dialog", name=title).get_by_role("link")).to_have_text(
        ["Play today’s daily", "Leaderboard"]
    )
    assert [game for game in me.get("/games")["games"] if not game["ranked"]] == []


@pytest.mark.slow
@pytest.mark.parametrize("days_wrong", [-3, 3])
def test_the_board_counts_down_by_the_servers_clock(site, page, me, days_wrong):
    sign_in(page, me)
    game = me.enter(challenge_by(site, me, HOUR))
    site.now += 53 * MINUTE
    page.clock.set_fixed_time(as_datetime(site.now) + timedelta(days=days_wrong))
    page.goto(f"{site.url}/games/{game['id']}")
    expect(page.locator("#kind")).to_contain_text("ends in 7:00")


@pytest.mark.slow
def test_an_open_archive_gains_the_new_day(site, page):
    page.goto(f"{site.url}/archive")
    site.next_day()
    expect(page.locator(f"a[href='/archive/{site.today}']")).to_be_visible()
