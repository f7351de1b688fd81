"""The focus is always somewhere that can be seen, and nothing happens out of sight."""

import pytest
from playwright.sync_api import expect

from tests.browser.boards import DEAL, Board
from tests.support.deals import EASY, EASY_WIN

pytestmark = pytest.mark.slow

_RINGED = """() => {
  const node = document.activeElement, {outlineStyle, outlineWidth} = getComputedStyle(node);
  return node !== document.body && node.checkVisibility() && outlineStyle !== 'none' && parseFloat(outlineWidth) > 0;
}"""


def choose(page, name):
    page.get_by_role("button", name=name, exact=True).focus()
    page.keyboard.press("Enter")


def test_the_focus_shows_after_a_dialog_and_through_an_ending(board, page):
    page.goto(f"{board.url}/play?suits=1&seed=spider")
    board.wait_for(0)
    page.keyboard.press("?")
    expect(page.get_by_role("dialog", name="How to play")).to_be_visible()
    page.keyboard.press("Escape")
    page.wait_for_function(_RINGED)
    page.keyboard.press("m")
    choose(page, "Resign")
    expect(page.get_by_role("region", name="0 of 8 runs")).to_be_focused()
    page.wait_for_function(_RINGED)
    page.keyboard.press("Escape")
    expect(page.locator("#ending")).to_be_hidden()
    expect(page.locator("#result")).to_be_focused()
    page.wait_for_function(_RINGED)


def test_a_closed_ending_still_shows_that_the_game_is_over_and_a_tap_opens_it(board, page):
    board.deal(DEAL).from_menu("Resign")
    page.locator("#ending-close").click()
    expect(page.locator("#result")).to_contain_text("0 of 8 runs")
    page.mouse.click(*board.point(0))
    expect(page.locator("#ending")).to_be_visible()


@pytest.mark.usefixtures("daily")
def test_the_solver_waits_behind_a_menu_and_its_stop_leaves_the_focus_in_view(board, page):
    page.clock.install()
    board.deal(EASY, EASY_WIN[:20])
    page.keyboard.press("m")
    choose(page, "Can I still win?")
    choose(page, "Show me")
    expect(page.locator("#autoplay")).to_be_visible()
    page.keyboard.press("m")
    moves = int(page.locator("#moves").inner_text())
    page.clock.run_for(5000)
    expect(page.locator("#moves")).to_have_text(str(moves))
    page.keyboard.press("Escape")
    expect(page.locator("#moves")).not_to_have_text(str(moves))
    choose(page, "Stop")
    expect(page.locator("#autoplay")).to_be_hidden()
    page.wait_for_function(_RINGED)


def test_on_a_low_screen_the_new_dialog_opens_with_its_title_and_its_button_in_view(new_page, live_server):
    board = Board(new_page(viewport={"width": 667, "height": 320}), live_server.url).deal(DEAL)
    board.button("New").click()
    expect(board.page.get_by_role("heading", name="New game")).to_be_in_viewport(ratio=1)
    expect(board.button("Deal")).to_be_in_viewport(ratio=1)


def test_a_plain_shuffle_is_dealt_with_a_notice_while_the_solver_is_not_ready(board, page):
    page.clock.install()
    page.route(
        "**/api/v1/games", lambda route: route.fulfill(status=503, json={"code": "not_ready"}), times=1
    )
    page.goto(f"{board.url}/play?suits=2")
    expect(board.toast).to_contain_text("plain shuffle")
    assert board.game()["suits"] == 2
