import pytest
from playwright.sync_api import expect

from tests.browser.boards import showing
from tests.support.deals import EASY, EASY_WIN


@pytest.mark.slow
def test_a_replay_steps_scrubs_and_plays(board, page, assert_accessible):
    opening = board.deal(EASY).columns()
    midway = board.deal(EASY, EASY_WIN[:20]).columns()
    board.deal(EASY, EASY_WIN)
    total = len(EASY_WIN)
    board.from_menu("Watch the replay")
    expect(page.locator("#moves")).to_have_text(f"0/{total}")
    assert board.columns() == opening
    assert_accessible(page)

    page.get_by_role("slider").fill("21")
    board.button("Step back").click()
    expect(page.locator("#moves")).to_have_text(f"20/{total}")
    assert board.columns() == midway
    page.keyboard.press("Home")
    assert board.columns() == opening

    page.get_by_role("slider").fill(str(total - 4))
    page.get_by_label("Speed").select_option("8")
    board.button("Play").click()
    expect(page.locator("#caption")).to_contain_text("8 of 8")
    expect(board.button("Play")).to_be_visible()


@pytest.mark.slow
def test_a_long_replay_is_read_page_by_page(board, page):
    board.deal(showing("6H 7S 7H KS 5H 2C AD JD 9C 4S"), ["0>2:1", "undo"] * 505)
    page.goto(f"{page.url}/replay")
    board.button("To the end").click()
    expect(page.locator("#moves")).to_have_text("1010/1010")


@pytest.mark.slow
def test_a_live_contests_game_is_replayed_for_its_player_alone(board, page, new_page, live_server):
    daily = live_server.wait_for_dailies()[2]
    board.sign_in()
    game = board.call("POST", f"/contests/{daily['id']}/games")
    dealt = board.call("POST", f"/games/{game['id']}/deal-stock")
    page.goto(f"{board.url}/games/{game['id']}/replay")
    expect(page.locator("#moves")).to_have_text("0/1")
    board.button("Step forward").click()
    assert board.columns() == dealt["columns"]

    stranger = new_page()
    for address in page.url, f"{board.url}/contests/{daily['id']}/solution":
        stranger.goto(address)
        expect(stranger.get_by_role("dialog", name="No replay to show")).to_be_visible()
