"""Mouse, touch and keys, and what a screen reader is told."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.browser.boards import PHONE, Board, showing
from tests.support.deals import EASY, EASY_WIN

DEAL = showing("6H 7S 7H KS 5H 2C AD JD 9C 4S")


def test_a_tap_prefers_the_same_suit_to_a_nearer_card(board, page):
    board.deal(DEAL)
    page.mouse.click(*board.point(0))
    board.wait_for(1)
    assert board.game()["last_action"] == "0>2:1"


def test_a_tap_on_a_card_with_nowhere_to_go_says_why(board, page):
    board.deal(DEAL)
    page.mouse.click(*board.point(3))
    expect(page.locator("#toast")).to_have_text(
        "The K♠ has nowhere to go: a king goes only to an empty column."
    )


def test_a_screen_readers_press_picks_up_a_column_and_moves_nothing(board, page):
    board.deal(DEAL)
    column = page.get_by_role("button", name="Column 1:")
    x, y = board.point(0)
    for kind in "pointerdown", "pointerup":
        column.dispatch_event(kind, {"pointerId": 1, "isPrimary": True, "clientX": x, "clientY": y})
    expect(column).to_have_attribute("aria-pressed", "true")
    expect(page.locator("#moves")).to_have_text("0")


def test_a_drag_marks_its_targets_and_a_near_miss_still_lands(board, page):
    board.deal(DEAL)
    x, y = board.point(3)
    page.mouse.move(*board.point(0))
    page.mouse.down()
    page.mouse.move(x - 30, y + 400)
    expect(page.locator(".target")).to_have_count(2)
    expect(page.locator(".aimed")).to_have_attribute("data-card", "7H")
    page.mouse.up()
    board.wait_for(1)
    assert board.game()["last_action"] == "0>2:1"


def test_a_finger_drags_too(new_page, live_server):
    board = Board(new_page(**PHONE), live_server.url).deal(DEAL)
    touch = board.page.context.new_cdp_session(board.page)
    for kind, points in ("Start", [board.point(0)]), ("Move", [board.point(1)]), ("End", []):
        fingers = [{"x": x, "y": y} for x, y in points]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})
    board.wait_for(1)
    assert board.game()["last_action"] == "0>1:1"


def test_a_tap_straight_after_a_flicked_card_is_not_lost(new_page, live_server):
    board = Board(new_page(**PHONE), live_server.url).deal(DEAL)
    touch = board.page.context.new_cdp_session(board.page)
    (x, y), (end, _), undo = board.point(0), board.point(2), board.button("Undo").bounding_box()
    flick = [("Start", x, y), *(("Move", x + (end - x) * step / 5, y + 30 * step) for step in range(1, 6))]
    for kind, *point in [*flick, ("End",), ("Start", undo["x"] + 20, undo["y"] + 20), ("End",)]:
        fingers = [dict(zip("xy", point, strict=True))] if point else []
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})
    board.wait_for(2)
    assert board.game()["last_action"] == "undo"


def test_a_refused_drop_says_why_marks_both_columns_and_costs_nothing(board, page):
    board.deal(DEAL)
    board.drag("0>7:1")
    expect(page.locator(".refused")).to_have_count(2)
    expect(page.get_by_role("log")).to_contain_text("The 6 of hearts cannot go on the jack of diamonds")
    assert board.game()["moves"] == 0
    board.assert_matches_server()


def test_a_refused_deal_marks_the_empty_columns(board, page):
    board.deal(EASY, EASY_WIN[:19])
    empty = [column for column in board.columns() if not column["cards"]]
    assert empty
    page.locator("#stock").click()
    expect(page.locator("#toast")).to_contain_text("before dealing")
    expect(page.locator(".column.refused")).to_have_count(len(empty))


def test_arrows_and_enter_move_cards_and_each_step_is_announced(board, page):
    board.deal(DEAL)
    log = page.get_by_role("log")
    for key in "Home", "Enter":
        page.keyboard.press(key)
    expect(page.get_by_role("button", name="Column 1: 5 face down, 6 of hearts")).to_be_focused()
    expect(log).to_contain_text("Picked up 6 of hearts. Fits column 2, 3.")
    for key in "ArrowRight", "ArrowRight", "Enter":
        page.keyboard.press(key)
    expect(log).to_contain_text("Moved 6 of hearts from column 1 to column 3. Turned up")
    page.keyboard.press("Shift+Digit3")
    expect(log).to_contain_text("Column 3: 5 face down, 7 down to 6 of hearts")
    page.keyboard.press("Control+z")
    expect(log).to_contain_text("Undid a move. Column 1 ends in 6 of hearts.")
    page.keyboard.press("Control+Shift+z")
    expect(log).to_contain_text("Redid a move.")
    page.keyboard.press("d")
    expect(log).to_contain_text("4 deals left.")
    page.keyboard.press("?")
    expect(page.get_by_role("dialog", name="How to play")).to_be_visible()


def test_options_outlast_a_reload(board, page):
    board.deal(DEAL)
    for option in "Hide the timer", "Four-colour suits":
        board.set_option(option)
    board.button("Menu").click()
    page.get_by_label("Theme").select_option("dark")
    page.reload()
    board.wait_for(0)
    expect(page.locator("#time")).to_be_hidden()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    colours = "(cards) => new Set(cards.map((card) => getComputedStyle(card).color)).size"
    assert page.locator(".card:not(.down)").evaluate_all(colours) == 4


@pytest.mark.parametrize("size", [(360, 740), (740, 360), (820, 1180), (1366, 768)], ids=str)
def test_a_thirty_card_column_fits_and_every_index_shows(board, page, size):
    game = board.deal(DEAL).game()
    game["columns"][0]["cards"] = [rank + "S" for rank in "KQJT98765432KQJT98765432A"]
    game |= {"stock_rows": 2, "columns": [*game["columns"][:9], {"hidden": 4, "cards": ["4S"] * 7}]}
    page.route(f"**/api/v1/games/{game['id']}", lambda route: route.fulfill(json=game))
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.reload()
    board.wait_for(0)

    first, *_, last = (column["cards"] for column in board.drawn())
    table = page.locator("#table").bounding_box()
    assert len(first) == 30
    assert first[0]["width"] >= 34
    assert min(upper["y"] - lower["y"] for lower, upper in pairwise(first[5:])) >= 13
    assert first[-1]["y"] + 20 <= table["y"] + table["height"]
    assert first[0]["x"] >= 0
    assert last[0]["x"] + last[0]["width"] <= table["width"]
