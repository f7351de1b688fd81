"""The home page and the ending, as someone meets them who comes every day."""

import re

import pytest
from playwright.sync_api import expect

from app.core.clock import HOUR
from tests.browser.boards import PHONE, Board, case
from tests.browser.pages import sign_in
from tests.support.challenges import challenge_by
from tests.support.deals import EASY, EASY_WIN
from tests.support.house import set_house
from tests.support.tournaments import a_round, hold_tournament
from tests.support.visitors import unique

slow = pytest.mark.slow
MODES = ("spider-1", "spider-2", "spider-4", "black-widow-4")
SCREENS = ({"width": 360, "height": 740}, {"width": 740, "height": 340}, {"width": 1366, "height": 768})
SHARE_SHEET = "navigator.share = async ({ text }) => { window.shared = text; }"


@pytest.fixture
def site(shared_site):
    site = shared_site("sqlite")
    site.wait_for_expert()
    return site


def open_board(page, player, game):
    sign_in(page, player)
    page.goto(f"{player.server.url}/games/{game['id']}")
    (board := Board(page, player.server.url)).wait_for(game["moves"])
    return board


def test_a_returning_player_is_in_todays_game_in_one_tap_and_shares_it_in_one_more(site, new_page, me):
    me.finish(site.daily("spider-4"))
    site.next_day()
    win = site.solution_of(daily := site.daily("spider-4"))
    set_house(site, daily, (0, 28, 50), (8, 0, 240), (8, 0, len(win) - 1))
    sign_in(page := new_page(**PHONE), me)
    page.add_init_script(SHARE_SHEET)
    page.clock.set_fixed_time(site.now / 1000)
    page.goto(site.url)
    expect(page.locator(".goals b")).to_have_text(
        [f"Win in {len(win) - 1} moves", "Win in 240 moves", "At most 27 face down"]
    )
    page.locator(".primary").tap()
    page.wait_for_url("**/games/*")
    board = Board(page, site.url)
    assert board.game().items() >= {"contest": daily, "ranked": True}.items()
    expect(page.locator(".scoreboard")).not_to_contain_text(re.compile(r"Score|\bpar\b"))

    board.call("POST", f"/games/{board.game_id}/actions", {"actions": win[:-3]})
    page.reload()
    board.button("Finish in 3 moves").dblclick()
    ending = page.get_by_role("region", name=f"Won in {len(win)} moves: silver")
    expect(ending).to_be_visible()
    for text in (
        f"You beat House Regular. For gold: win in {len(win) - 1} moves.",
        "2 days in a row · 2 medals this month",
        "New deals in 12 h 0 min",
        f"Coach: {me.report({'id': board.game_id})['summary']}",
    ):
        expect(ending).to_contain_text(text)
    expect(ending).not_to_contain_text("Rank")
    assert (len(board.recorded()), me.report({"id": board.game_id})["by_solver"]) == (len(win), 0)
    board.button("Share").tap()
    page.wait_for_function("() => window.shared")
    assert "🥈" in page.evaluate("window.shared")


def test_a_link_from_elsewhere_shows_the_goals_and_does_not_spend_the_attempt(site, page, me):
    set_house(site, site.daily(), (0, 44, 5), (2, 9, 100), (6, 0, 150))
    sign_in(page, me)
    page.goto(f"{site.url}/play?contest={site.daily()}&start")
    goals = ["7 runs", "2 runs, at most 8 face down", "At most 32 face down"]
    expect(page.locator("#entry[open] .goals b")).to_have_text(goals)
    assert me.get(f"/contests/{site.daily()}")["entry"] is None
    page.goto(f"{site.url}/contests/{site.daily()}")
    expect(page.locator(".goals b")).to_have_text(goals)


@slow
@pytest.mark.parametrize("language", ["en", "fi", "nb"])
def test_the_fullest_home_page_and_ending_fit_their_screens(
    site, new_page, new_player, assert_accessible, language
):
    me, rival = new_player(), new_player(name=unique("W" * 17))
    for name in "The Tuesday evening club of the library", "Family", "Office":
        league = rival.post("/leagues", {"name": name}, 201)
        me.post(f"/invitations/{league['invitation']}")
    for mode in MODES:
        set_house(site, site.daily(mode), (1, 28, 50), (8, 0, 240), (8, 0, 200))
        me.win(site.daily(mode)), rival.finish(site.daily(mode))
    site.next_day()
    set_house(site, site.daily(), (1, 28, 50), (2, 20, 140), (8, 0, 50))
    hold_tournament(rival, a_round(site), league=league["id"])
    for _ in range(4):
        me.call("PUT", f"/me/challenges/{challenge_by(site, rival, HOUR)}", status=204)
    sign_in(page := new_page(**PHONE, locale=language), me)

    page.goto(site.url)
    expect(page.locator(".primary")).to_have_count(1)
    for part in ".primary", "#streak", "#waiting", "#daily-puzzle":
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollHeight") <= 2.5 * 740
    assert_accessible(page)

    rival.finish(site.daily())
    me.report(game := me.win(site.daily(), "deal", "undo"))
    open_board(page, me, game)
    for part in "#ending-rank", "#ending-coach b":
        expect(page.locator(part)).to_be_visible()
    for screen in SCREENS:
        page.set_viewport_size(screen)
        page.wait_for_function("() => ending.scrollHeight <= ending.clientHeight")
        expect(page.locator("#ending")).to_be_in_viewport(ratio=0.99)
    expect(page.locator("#ending :is(a, button):visible")).to_have_count(5)
    assert_accessible(page)


@slow
def test_the_ending_waits_for_the_winning_animation(site, new_page):
    board = Board(page := new_page(reduced_motion="no-preference"), site.url)
    page.clock.install()
    board.deal(EASY, EASY_WIN[:-1])
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 600)
    site.now += HOUR
    board.type(EASY_WIN[-1])
    expect(page.locator(".celebrating")).to_be_visible()
    page.clock.run_for(2000)
    expect(page.locator("#ending")).to_be_hidden()
    page.clock.run_for(1000)
    expect(page.get_by_role("region", name="You won!")).to_be_focused()


def test_with_only_useless_moves_left_the_board_says_so_also_offline(site, page):
    deal, actions = case("finish-offered-when-lost")
    board, notice = Board(page, site.url).deal(deal, actions), page.locator("#notice")
    expect(notice).to_contain_text("Only useless moves are left.")
    page.context.set_offline(True)
    notice.get_by_role("button", name="Undo").click()
    expect(page.locator("#moves")).to_have_text(str(len(actions) + 1))
    board.type("redo")
    notice.get_by_role("button", name="End the game").dblclick()
    expect(page.get_by_role("region", name="6 of 8 runs")).to_be_visible()
    expect(page.locator("dialog[open]")).to_have_count(0)
    expect(page.locator("#ending :is(a, button):visible")).to_have_count(4)
    page.context.set_offline(False)
    expect(page.locator("#ending-coach")).to_contain_text("Coach:")
    assert board.game()["status"] == "resigned"


@slow
def test_an_ending_left_open_over_midnight_offers_the_new_days_deal(site, page, me):
    for mode in MODES:
        game = me.finish(site.daily(mode))
    site.now += 12 * HOUR - 1000
    open_board(page, me, game)
    expect(page.locator("#ending .primary:visible")).to_have_text("Share")
    site.next_day()
    expect(page.locator("#ending .primary:visible")).to_have_attribute(
        "href", f"/play?contest={site.daily(MODES[-1])}"
    )
