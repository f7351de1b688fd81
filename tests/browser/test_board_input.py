"""Mouse, touch and keys, and what a screen reader is told."""

import pytest
from playwright.sync_api import expect

from tests.browser.boards import DEAL, PHONE, Board
from tests.support.deals import EASY, EASY_WIN

slow = pytest.mark.slow


@slow
def test_a_tap_prefers_the_same_suit_to_a_nearer_card(board, page):
    board.deal(DEAL)
    page.mouse.click(*board.point(0))
    board.wait_for(1)
    assert board.game()["last_action"] == "0>2:1"


@slow
def test_a_tap_on_a_card_with_nowhere_to_go_says_why(board, page):
    board.deal(DEAL)
    page.mouse.click(*board.point(3))
    expect(page.locator("#toast")).to_have_text(
        "The K♠ has nowhere to go: a king goes only to an empty column."
    )


@slow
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
    page.mouse.move(x - 50, y + 400)
    expect(page.locator(".target")).to_have_count(2)
    expect(page.locator(".aimed")).to_have_attribute("data-card", "7H")
    page.mouse.up()
    board.wait_for(1)
    assert board.game()["last_action"] == "0>2:1"


@slow
def test_a_finger_drags_too(new_page, live_server):
    board = Board(new_page(**PHONE), live_server.url).deal(DEAL)
    board.touch([board.point(0), board.point(1)])
    board.wait_for(1)
    assert board.game()["last_action"] == "0>1:1"


@slow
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


@slow
def test_a_refused_drop_says_why_marks_both_columns_and_costs_nothing(board, page):
    board.deal(DEAL)
    board.drag("0>7:1")
    expect(page.locator(".refused")).to_have_count(2)
    expect(page.get_by_role("log")).to_contain_text("The 6 of hearts cannot go on the jack of diamonds")
    assert board.game()["moves"] == 0
    board.assert_matches_server()


@slow
def test_a_refused_deal_marks_the_empty_columns(board, page):
    board.deal(EASY, EASY_WIN[:19])
    empty = [column for column in board.columns() if not column["cards"]]
    assert empty
    page.locator(".stock").click()
    expect(page.locator("#toast")).to_contain_text("before dealing")
    expect(page.locator(".column.refused")).to_have_count(len(empty))


@slow
def test_arrows_and_enter_move_cards_and_each_step_is_announced(board, page):
    board.deal(DEAL)
    log = page.get_by_role("log")
    for key in "Home", "Enter":
        page.keyboard.press(key)
    expect(page.get_by_role("button", name="Column 1: 5 face down, 6 of hearts")).to_be_focused()
    expect(log).to_contain_text("Picked up 6 of hearts. Fits columns 2 and 3.")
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


@slow
def test_options_outlast_a_reload(new_page, live_server):
    board = Board(page := new_page(**PHONE), live_server.url).deal(DEAL)
    looks = """() => {
      const image = (card) => getComputedStyle(document.querySelector(card)).backgroundImage;
      const faces = ['KS', '6H', 'AD', '2C'].map((card) => image(`[data-card="${card}"] > div`));
      return {
        colours: new Set(faces.map((face) => face.match(/fill=.{1,2}%23(\\w+)/)[1])).size,
        back: image('.card.down').split('/').at(-1).split('.')[0],
        felt: image('main'),
        strip: parseFloat(document.getElementById('table').style.getPropertyValue('--card-strip')),
        stockOnLeft: document.querySelector('.stock').offsetLeft < 100,
      };
    }"""
    before = page.evaluate(looks)
    board.from_menu("Options")
    for option in "Hide the timer", "Four-colour suits", "Large ranks", "Night", "Wine":
        page.locator("#options").get_by_label(option).check()
    page.locator("[name=stock]").select_option("left")
    page.get_by_label("Theme").select_option("dark")
    chosen = page.evaluate(looks)
    page.reload()
    board.wait_for(0)
    expect(page.locator("#time")).to_be_hidden()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    assert page.evaluate(looks) == chosen
    assert (chosen["colours"], chosen["back"], chosen["stockOnLeft"]) == (4, "night", True)
    assert (before["colours"], before["back"], before["stockOnLeft"]) == (2, "web", False)
    assert chosen["strip"] > 1.3 * before["strip"]
    assert chosen["felt"] != before["felt"]
    board.play(["0>2:1", "deal"], by=board.drag)


@slow
def test_sounds_and_vibration_are_off_until_chosen(board, page):
    page.add_init_script("""window.felt = [];
      navigator.vibrate = () => felt.push('buzz');
      const {start} = AudioBufferSourceNode.prototype;
      AudioBufferSourceNode.prototype.start = function (at) { felt.push('sound'); start.call(this, at); };""")
    board.deal(DEAL).play(["0>2:1"], by=board.drag)
    assert page.evaluate("felt") == []
    for option in "Sounds", "Vibration":
        board.set_option(option)
    page.wait_for_function("() => felt.includes('buzz')")
    page.evaluate("felt.length = 0")
    board.play(["undo"], by=board.type)
    assert page.evaluate("felt") == ["buzz", "sound"]


@slow
def test_a_phone_shares_a_deal_through_its_share_sheet(new_page, live_server):
    page = new_page(**PHONE)
    page.add_init_script("navigator.share = async ({text}) => void (window.shared = text)")
    board = Board(page, live_server.url).deal({"suits": 2, "seed": "s", "rules": {"undo": False}})
    board.from_menu("Share this deal")
    assert page.evaluate("shared") == f"{board.url}/play?variant=spider&suits=2&undo=false&seed=s"


@slow
def test_a_page_holds_several_tables_each_with_its_own_position(board, page):
    before = board.deal(DEAL).columns()
    other = page.evaluate("""async () => {
      const from = (file) => import(new URL(`../${file}.js`, document.querySelector('script[type=module]').src));
      const files = ['table/table', 'rules/steps', 'rules/seeds'];
      const [{Table}, {opening}, {cardsFor}] = await Promise.all(files.map(from));
      const root = document.body.appendChild(Object.assign(document.createElement('div'), {className: 'table'}));
      new Table(root).show(opening(cardsFor('spider', 4)), {});
      const label = root.querySelector('.column').ariaLabel;
      root.remove();
      return label;
    }""")
    assert other == "Column 1: 5 face down, 8 of clubs"
    assert board.columns() == before
