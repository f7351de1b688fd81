"""Whole games, from the deal to the win."""

import pytest
from playwright.sync_api import expect

from tests.browser.boards import PHONE, Board
from tests.support.deals import EASY, EASY_WIN
from tests.support.visitors import Visitor


@pytest.mark.slow
def test_a_daily_won_by_dragging_is_on_its_leaderboard(page, shared_site):
    site = shared_site("sqlite")
    board, win = Board(page, site.url), site.solution_of(site.daily())
    page.goto(f"{board.url}/play?contest={site.daily()}")
    expect(page.locator("#entry")).to_contain_text("one ranked attempt, and each undo costs a move")
    board.button("Start").click()
    board.wait_for(0)

    board.play(win, by=board.drag)

    ending = page.get_by_role("region", name=f"Won in {len(win)} moves")
    name = board.call("GET", "/me")["name"]
    ending.get_by_role("link", name="Leaderboard").click()
    own_row = page.locator("tr[aria-current]")
    expect(own_row).to_contain_text(name)
    expect(own_row).to_contain_text(str(len(win)))


@pytest.mark.slow
def test_a_game_is_won_by_touch_on_a_phone(new_page, live_server):
    board = Board(new_page(**PHONE), live_server.url).deal(EASY)
    board.set_option("Select, then place")

    board.play(EASY_WIN, by=board.tap)

    expect(board.page.get_by_role("heading", name="You won!")).to_be_visible()
    assert board.game()["status"] == "won"


@pytest.mark.slow
def test_a_game_is_won_by_keyboard_alone(board, page, assert_accessible):
    board.deal(EASY)

    board.play(EASY_WIN, by=board.type)

    expect(page.get_by_role("region", name="You won!")).to_be_focused()
    expect(page.get_by_role("log")).to_contain_text("Completed a run of spades, 8 of 8.")
    assert_accessible(page)
    page.keyboard.press("n")
    page.keyboard.press("Enter")
    board.wait_for(0)
    board.assert_matches_server()


@pytest.mark.slow
def test_a_dailys_ending_gives_ranks_streak_and_the_next_daily_and_stays_true(page, shared_site):
    site = shared_site("sqlite")
    board, rival = Board(page, site.url).enter_daily(site.daily()), Visitor(site).register()
    board.call("POST", f"/invitations/{rival.post('/leagues', {'name': 'Club'}, 201)['invitation']}")
    board.from_menu("Resign")
    page.locator("#question").get_by_role("button", name="Resign").click()
    ending = page.locator("#ending")
    expect(ending).to_contain_text("1 day in a row")
    expect(page.locator("#ending-rank")).to_be_hidden()
    rival.win(site.daily())
    expect(page.locator("#ending-rank")).to_contain_text("Rank 2 of 2 · 2 of 2 in \u2068Club")
    expect(ending).to_contain_text(f"as \u2068{board.call('GET', '/me')['name']}")
    ending.get_by_role("link", name="Next daily: Spider, 2 suits").click()
    expect(page.get_by_role("dialog", name="Spider, 2 suits")).to_be_visible()
