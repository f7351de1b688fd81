"""No move is lost or doubled, whatever the network does."""

from playwright.sync_api import expect

from tests.browser.boards import Board, showing
from tests.support.deals import EASY, EASY_WIN
from tests.support.servers import ServerProcess, eventually

DEAL = showing("6H 7S 7H KS 5H 2C AD JD 9C 4S")
ACTIONS = "**/api/v1/games/*/*"


def actions_of(board):
    return board.call("GET", f"/games/{board.game_id}/record")["actions"]


def test_moves_show_before_the_server_answers_and_arrive_in_order(board, page):
    board.deal(DEAL)
    held = []
    page.route(ACTIONS, lambda route: held.append(route))
    played = ["0>2:1", "4>2:1", "undo", "redo", "deal"]
    for action in played:
        board.drag(action)

    expect(page.locator("#moves")).to_have_text("5")
    assert board.columns()[2]["cards"] == ["7H", "6H", "5H"]
    assert board.game()["moves"] == 0
    [first] = eventually(lambda: page.evaluate("true") and held)
    page.route(ACTIONS, lambda route: route.continue_())
    first.continue_()
    board.wait_for(5)
    assert actions_of(board) == played
    board.assert_matches_server()


def test_with_300_ms_of_delay_keys_typed_ahead_are_all_played(board, page):
    board.deal(EASY)
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    slow = {"offline": False, "latency": 300, "downloadThroughput": -1, "uploadThroughput": -1}
    network.send("Network.emulateNetworkConditions", slow)
    for action in EASY_WIN[:6]:
        board.type(action)
    board.wait_for(6)
    assert actions_of(board) == EASY_WIN[:6]
    board.assert_matches_server()


def test_a_move_whose_answer_is_lost_is_played_once(board, page):
    board.deal(DEAL)

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route(ACTIONS, lose_the_answer, times=1)
    board.play(["deal"], by=board.drag)
    assert actions_of(board) == ["deal"]


def test_a_game_carries_on_through_a_server_restart(page, tmp_path):
    with ServerProcess(tmp_path) as server:
        board = Board(page, server.url).deal(DEAL)
        board.play(["0>2:1"], by=board.drag)
        server.kill()
        board.drag("4>2:1")
        board.drag("deal")
        expect(page.locator("#connection")).to_contain_text("Reconnecting")
        server.start()
        board.wait_for(3)
        expect(page.locator("#connection")).to_be_empty()
        assert actions_of(board) == ["0>2:1", "4>2:1", "deal"]
        board.assert_matches_server()


def test_undelivered_moves_outlast_a_reload(board, page):
    board.deal(DEAL)
    page.route(ACTIONS, lambda route: route.abort())
    board.drag("0>2:1")
    board.drag("4>2:1")
    page.evaluate("new Promise((resolve) => setTimeout(resolve))")  # They are stored just after the paint.
    page.goto("about:blank")
    page.unroute(ACTIONS)
    page.go_back()
    board.wait_for(2)
    assert actions_of(board) == ["0>2:1", "4>2:1"]


def test_undo_works_after_a_reload(board):
    board.deal(DEAL, ["0>2:1", "deal"])
    for action in "undo", "undo", "redo":
        board.drag(action)
    board.wait_for(5)
    assert board.columns()[2]["cards"] == ["7H", "6H"]
    board.assert_matches_server()


def test_fast_clicking_during_animations_loses_no_card(new_page, live_server):
    page = new_page(reduced_motion="no-preference")
    board = Board(page, live_server.url).deal({"suits": 1, "seed": "fast"})
    stock = page.locator("#stock").bounding_box()
    columns = [column["x"] for column in board.drawn()]
    for _ in range(7):
        page.mouse.click(stock["x"] + 20, stock["y"] + 60)
        for x in columns[::2]:
            page.mouse.click(x, 260)
    for key in "uuuuurru":
        page.keyboard.press(key)

    expect(page.locator("#table")).to_have_attribute("data-saved", "true")
    game = board.game()
    assert game["moves"] >= 13
    board.wait_for(game["moves"])
    board.assert_matches_server()
    removed = 13 * len(game["completed"])
    assert page.locator(".card").count() == 104
    face_up = sum(len(column["cards"]) for column in game["columns"])
    expect(page.locator(".card:not(.down)")).to_have_count(face_up + removed)


def test_a_second_tab_follows_the_first(board, page):
    board.deal(DEAL)
    second = Board(page.context.new_page(), board.url)
    second.page.goto(page.url)
    second.wait_for(0)
    board.play(["0>2:1"], by=board.drag)
    second.wait_for(1)
    second.play(["4>2:1"], by=second.drag)
    board.wait_for(2)
    board.assert_matches_server()


def test_a_move_on_a_game_played_on_elsewhere_catches_up_instead(board, page):
    board.deal(DEAL)
    board.call("POST", f"/games/{board.game_id}/deal-stock")
    board.drag("0>2:1")
    expect(page.locator("#toast")).to_contain_text("played on elsewhere")
    assert actions_of(board) == ["deal"]
    board.assert_matches_server()
