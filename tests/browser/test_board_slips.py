"""What a hand meant, rather than what it did."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.browser.boards import DEAL, DOUBLE_TAP_MS, PHONE, SIDEWAYS, Board, case, showing

slow = pytest.mark.slow


@pytest.fixture
def phone(new_page, live_server):
    return Board(new_page(**PHONE), live_server.url)


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_two_taps_on_the_stock_within_half_a_second_deal_one_row(phone):
    stock = middle(phone.deal(DEAL).page.locator(".stock"))
    phone.touch([stock], [stock], apart_ms=480)
    expect(phone.toast).to_have_text("A double tap counts once.")
    phone.wait_for(1)


@slow
def test_the_second_half_of_a_double_tap_on_a_dialog_moves_nothing_beneath_it(phone):
    phone.deal(DEAL).button("Menu").tap()
    # On the backdrop, over the 6♥.
    card = phone.point(0)
    phone.touch([card], [card], apart_ms=480)
    expect(phone.toast).to_have_text("A double tap counts once.")
    phone.wait_for(0)


def test_a_double_tap_on_start_picks_nothing_up_and_one_on_resign_answers_nothing(phone, daily):
    page = phone.page
    page.goto(f"{phone.url}/play?contest={daily['id']}")
    start = middle(page.locator("#entry-start:visible"))
    phone.touch([start], [start], apart_ms=150)
    phone.wait_for(0)
    expect(page.locator(".picked")).to_have_count(0)
    assert page.evaluate("getComputedStyle(document.activeElement).outlineStyle") == "none"

    phone.button("Menu").click()
    page.wait_for_timeout(DOUBLE_TAP_MS)
    # What lies under the second tap depends on the screen, so nothing in the question may hear it.
    page.locator("#question").evaluate(
        "(node) => node.addEventListener('click', () => (window.heard = true))"
    )
    resign = middle(page.locator("#menu .danger"))
    phone.touch([resign], [resign], apart_ms=150)
    expect(page.locator("#question")).to_be_visible()
    assert not page.evaluate("window.heard")
    assert phone.game()["status"] == "playing"


def test_a_touch_that_slides_10_px_is_a_tap(phone):
    x, y = phone.deal({"suits": 4, "seed": "spider"}).point(0)
    phone.touch([(x, y), (x + 4, y + 4), (x + 6, y + 8)])
    phone.wait_for(1)
    assert phone.recorded() == ["0>3:1"]


@slow
def test_a_drop_on_a_card_that_does_not_fit_is_refused_though_its_neighbour_would(phone):
    phone.deal(showing("AH KS KS 5H 2H QC QD JD 9C 9S"))
    x, y = phone.point(3)
    phone.touch([phone.point(0), (x - 30, y), (x + 4, y)])
    expect(phone.toast).to_contain_text("The A♥ cannot go on the 5♥")
    phone.wait_for(0)


@slow
def test_d_u_and_ctrl_z_work_on_a_russian_layout(board, page):
    board.deal(DEAL)
    keys = page.context.new_cdp_session(page)
    for key, code, control in ("в", "KeyD", 0), ("г", "KeyU", 0), ("В", "KeyD", 0), ("я", "KeyZ", 2):
        keys.send(
            "Input.dispatchKeyEvent", {"type": "keyDown", "key": key, "code": code, "modifiers": control}
        )
    board.wait_for(4)
    assert board.recorded() == ["deal", "undo", "deal", "undo"]


@slow
def test_a_long_column_on_a_phone_on_its_side_is_legible_numbered_and_zoomable(new_page, live_server):
    board = Board(new_page(**SIDEWAYS), live_server.url).deal(*case("long-column"))
    page, longest = board.page, max((column["cards"] for column in board.drawn()), key=len)
    face_up = [card for card in longest if card["face"]]
    assert min(upper["y"] - lower["y"] for lower, upper in pairwise(face_up)) >= 12
    assert face_up[-1]["y"] + 12 <= 360
    index_heights = (
        "(cards) => cards.map((card) => parseFloat(getComputedStyle(card).backgroundSize.split(' ')[1]))"
    )
    assert min(page.locator(".card:not(.down) > div").evaluate_all(index_heights)) >= 11
    number = page.locator(".column").first.evaluate(
        "(node) => ({...getComputedStyle(node, '::before')}).display"
    )
    assert number != "none"
    assert longest[0]["y"] >= 14

    touch = page.context.new_cdp_session(page)
    for kind, apart in ("Start", 20), *(("Move", apart) for apart in range(28, 110, 8)), ("End", 0):
        fingers = [{"x": 300 + side * apart, "y": 60, "id": side + 1} for side in (-1, 1) if apart]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})
    page.wait_for_function("() => visualViewport.scale > 1.3")
    board.wait_for(76)


@slow
@pytest.mark.parametrize("size", [(360, 740), (820, 1180), (1366, 768)], ids=str)
def test_a_long_column_fits_other_screens_too(board, page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    columns = [column["cards"] for column in board.deal(*case("long-column")).drawn()]
    longest, table = max(columns, key=len), page.locator("#table").bounding_box()
    assert longest[0]["width"] >= 34
    assert min(upper["y"] - lower["y"] for lower, upper in pairwise(longest[4:])) >= 16
    assert longest[-1]["y"] + 20 <= table["y"] + table["height"]
    assert columns[0][0]["x"] >= 0
    assert columns[9][0]["x"] + longest[0]["width"] <= table["width"]


@slow
def test_a_mixed_sequence_is_dragged_as_its_single_moves_with_the_cost_shown_first(board, page):
    deal, actions = case("long-column")
    board.deal(deal, actions[:42])
    page.mouse.move(*board.point(2, 7))
    page.mouse.down()
    page.mouse.move(*board.point(5))
    expect(page.locator("#cost")).to_have_text("3 moves")
    page.mouse.up()
    board.wait_for(45)
    assert board.recorded()[42:] == ["2>4:6", "2>5:1", "4>5:6"]
    page.mouse.click(*board.point(5, 7))
    expect(board.toast).to_contain_text("different suits")


def test_a_third_tap_deals_again_and_undo_takes_every_tap(phone):
    page = phone.deal(DEAL).page
    phone.touch(*[[middle(page.locator(".stock"))]] * 3, apart_ms=200)
    phone.wait_for(2)
    phone.touch(*[[middle(page.locator(".tools [data-command=undo]"))]] * 2, apart_ms=200)
    phone.wait_for(4)


def test_the_way_back_to_the_first_game_outlasts_a_reload(board, page):
    first = board.deal({"suits": 4, "seed": "spider"}).game_id
    board.play(["0>3:1"], by=board.type)
    board.from_menu("Restart deal")
    board.wait_for(0)
    page.reload()
    board.from_menu("Back to the first game")
    board.wait_for(1)
    assert board.game_id == first


@pytest.mark.slow
def test_on_a_low_screen_no_hint_covers_the_cards_that_it_marks(new_page, shared_site):
    # Until the expert has loaded, other hints are given.
    (site := shared_site("sqlite")).wait_for_expert()
    page = new_page(**SIDEWAYS | {"viewport": {"width": 740, "height": 340}})
    board = Board(page, site.url).deal({"suits": 2, "seed": "spider"})
    board.play(["deal"] * 4, by=board.type)
    covered = """() => [...document.querySelectorAll('.hinted, .card.hinted-place')].filter((node) => {
      const [card, hint] = [node, document.getElementById('hint')].map((each) => each.getBoundingClientRect());
      return card.left < hint.right && hint.left < card.right && card.top + 20 > hint.top && card.top < hint.bottom;
    }).length"""
    for moves in range(5, 17):
        if page.locator("#hint").is_hidden():
            page.keyboard.press("h")
            board.button("Show the move").press("Enter")
        assert page.evaluate(covered) == 0, moves
        board.button("Play it").press("Enter")
        board.wait_for(moves)


@pytest.mark.slow
def test_the_replays_speed_fits_a_narrow_screen_and_keeps_its_space_key(new_page, live_server):
    page = new_page(**PHONE | {"viewport": {"width": 320, "height": 600}})
    page.goto(Board(page, live_server.url).deal(DEAL, ["deal"]).page.url + "/replay")
    for control in "#speed", "#leave":
        expect(page.locator(control)).to_be_in_viewport(ratio=1)
    expect(page.locator("#transport")).not_to_have_attribute("inert", "")
    page.locator("#speed").press("Space")
    expect(page.locator("#toggle")).to_have_attribute("aria-label", "Play")
