"""Whatever the network does, every input is either shown and kept, or refused with a word."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.boards import API, DEAL, Board
from tests.support.deals import EASY, EASY_WIN
from tests.support.servers import ServerProcess, eventually
from tests.support.visitors import PASSWORD, Visitor

slow = pytest.mark.slow
ACTIONS = "**/api/v1/games/*/actions"
THREE = ["0>2:1", "4>2:1", "deal"]


def test_moves_show_before_the_server_answers_and_arrive_in_order(board, page):
    board.deal(DEAL)
    held = []
    page.route(ACTIONS, lambda route: held.append(route))
    played = ["0>2:1", "4>2:1", "undo", "redo", "deal"]
    for action in played:
        board.drag(action)

    expect(page.locator("#moves")).to_have_text("5")
    assert board.columns()[2]["cards"][:3] == ["7H", "6H", "5H"]
    assert board.game()["moves"] == 0
    [first] = eventually(lambda: page.evaluate("true") and held)
    page.route(ACTIONS, lambda route: route.continue_())
    first.continue_()
    board.wait_for(5)
    assert board.recorded() == played
    board.assert_matches_server()


@slow
def test_with_300_ms_of_delay_keys_typed_ahead_are_all_played(board, page):
    board.deal(EASY)
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    delayed = {"offline": False, "latency": 300, "downloadThroughput": -1, "uploadThroughput": -1}
    network.send("Network.emulateNetworkConditions", delayed)
    for action in EASY_WIN[:6]:
        board.type(action)
    board.wait_for(6)
    assert board.recorded() == EASY_WIN[:6]


def lose_the_answer(route):
    route.fetch()
    route.abort()


@pytest.mark.parametrize(
    "fail",
    [
        lose_the_answer,
        pytest.param(lambda route: route.fulfill(status=500, json={"code": "internal_error"}), marks=slow),
        pytest.param(lambda route: route.fulfill(content_type="text/html", body="Hotel wifi"), marks=slow),
    ],
    ids=["lost", "500", "a sign-in page"],
)
@slow
def test_quick_moves_whose_first_answer_fails_are_each_played_once(board, page, fail):
    board.deal(DEAL)
    page.route(ACTIONS, lambda route: fail(route), times=1)
    for action in THREE:
        board.type(action)
    board.wait_for(3)
    assert board.recorded() == THREE


@slow
def test_a_game_carries_on_through_a_server_restart(page, tmp_path):
    with ServerProcess(tmp_path) as server:
        board = Board(page, server.url).deal(DEAL)
        board.play(THREE[:1], by=board.drag)
        server.kill()
        for action in THREE[1:]:
            board.drag(action)
        expect(page.locator("#connection")).to_contain_text("Your moves are kept")
        server.start()
        board.wait_for(3)
        expect(page.locator("#connection")).to_be_empty()
        assert board.recorded() == THREE


@slow
@pytest.mark.parametrize("ranked", [False, True], ids=["free", "ranked"])
def test_with_no_history_in_the_browser_and_no_network_undo_shows_or_is_refused(board, page, daily, ranked):
    board.enter_daily(daily["id"]) if ranked else board.deal({"suits": 1, "seed": "net0"})
    board.play(["deal"], by=board.drag)
    dealt = board.columns()
    page.evaluate("localStorage.clear()")
    page.reload()
    board.wait_for(1)
    page.context.set_offline(True)
    for _ in range(3):
        board.type("undo")
    expect(board.toast).to_have_text("There is nothing to undo.")
    board.drag("deal")
    expect(page.locator("#moves")).to_have_text("3")
    assert board.columns() == dealt
    page.context.set_offline(False)
    board.wait_for(3)
    assert board.recorded() == ["deal", "undo", "deal"]


@slow
def test_a_contests_game_plays_on_up_to_its_next_unseen_card(page, shared_site):
    site = shared_site("sqlite")
    board = Board(page, site.url).enter_daily(site.daily())
    moves = [f"{move['from']}>{move['to']}:1" for move in board.game()["legal_moves"]]
    first, other = next((a, b) for a in moves for b in moves if not {a[0], a[2]} & {b[0], b[2]})
    page.context.set_offline(True)
    board.drag(first)
    expect(page.locator("#connection")).to_contain_text("The next card needs the server")
    for refused in f"{other[0]}>{first[0]}:1", "deal":
        board.drag(refused)
        expect(board.toast).to_contain_text("until the server has turned the new card")
    board.drag(other)
    expect(page.locator("#moves")).to_have_text("2")
    page.context.set_offline(False)
    board.wait_for(2)
    assert board.recorded() == [first, other]
    board.assert_matches_server()


@slow
def test_undelivered_moves_outlast_a_reload_and_any_page_delivers_them(board, page):
    game = board.deal(DEAL).game_id
    page.route(ACTIONS, lambda route: route.abort())
    for action in THREE:
        board.drag(action)
    page.reload()
    expect(page.locator("#moves")).to_have_text("3")
    page.goto("about:blank")
    page.unroute(ACTIONS)
    page.goto(f"{board.url}/rules")
    eventually(lambda: board.call("GET", f"/games/{game}")["moves"] == 3)


@slow
def test_moves_made_offline_in_a_tab_that_was_closed_are_delivered_by_another(board, page):
    board.deal(DEAL)
    second = board.second_tab()
    page.context.set_offline(True)
    for action in THREE:
        board.drag(action)
    page.close()
    expect(second.page.locator("#moves")).to_have_text("3")
    second.page.context.set_offline(False)
    second.drag("deal")
    second.wait_for(4)
    assert second.recorded() == [*THREE, "deal"]


@slow
def test_a_queue_left_by_the_first_release_is_delivered_and_its_options_hold(board, page):
    board.sign_in()
    game = board.call("POST", "/games", DEAL)["id"]
    # Its first action had arrived, though the answer had not.
    board.call("POST", f"/games/{game}/move", {"from": 0, "to": 2})
    left = {
        f"spider.unsent.{game}": {
            "version": 0,
            "queue": [{"from": 0, "to": 2}, {"from": 4, "to": 2, "count": 1}, "deal"],
        },
        "spider.options": {"dim": True, "fourColours": False, "selectFirst": False, "hideTimer": True},
        "spider.mode": {"variant": "black_widow", "suits": 2},
    }
    for key, value in left.items():
        page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, json.dumps(value)])
    page.goto(f"{board.url}/play")
    expect(page.locator("#mode")).to_have_text("Black Widow, 2 suits")
    page.goto(f"{board.url}/games/{game}")
    board.wait_for(3)
    assert board.recorded() == THREE
    expect(page.locator("#time")).to_be_hidden()
    assert page.evaluate(f"localStorage.getItem('spider.unsent.{game}')") is None


@slow
def test_fast_input_during_animations_loses_no_card(new_page, live_server):
    page = new_page(reduced_motion="no-preference")
    board = Board(page, live_server.url).deal({"suits": 1, "seed": "fast"})
    columns = [column["x"] for column in board.drawn()]
    for _ in range(7):
        page.keyboard.press("d")
        for x in columns[::2]:
            page.mouse.click(x, 260)
    for key in "uuuuurru":
        page.keyboard.press(key)

    expect(page.locator("#table")).to_have_attribute("data-saved", "true")
    game = board.game()
    assert game["moves"] >= 13
    board.wait_for(game["moves"])
    board.assert_matches_server()
    assert page.locator(".card").count() == 104
    face_up = sum(len(column["cards"]) for column in game["columns"]) + 13 * len(game["completed"])
    expect(page.locator(".card:not(.down)")).to_have_count(face_up)


@slow
def test_a_move_on_a_game_played_on_elsewhere_catches_up_with_a_word(board):
    board.deal(DEAL)
    board.call("POST", f"/games/{board.game_id}/deal-stock")
    board.drag("0>2:1")
    expect(board.toast).to_contain_text("played on elsewhere")
    board.play(["undo"], by=board.drag)
    assert board.recorded() == ["deal", "undo"]
    board.assert_matches_server()


@slow
def test_when_the_sign_in_has_ended_the_move_is_kept_and_no_guest_is_made(board, page, live_server):
    account = Visitor(live_server).register().add_password()
    board.sign_in()
    board.call("POST", "/session", {"name": account.name, "password": PASSWORD})
    address = board.deal(DEAL).page.url
    account.call("PUT", "/me/password", {"current_password": PASSWORD, "password": PASSWORD})
    board.drag("0>2:1")
    expect(page.get_by_role("alert")).to_contain_text("Your moves are kept")
    expect(page.locator("#moves")).to_have_text("1")
    board.button("New").click()
    board.button("Deal").click()
    page.get_by_role("dialog", name="You are signed out").get_by_role("link", name="Sign in").click()
    expect(page.locator(".account-link")).to_have_text("Sign in")
    board.call("POST", "/session", {"name": account.name, "password": PASSWORD})
    page.goto(address)
    board.wait_for(1)
    assert board.recorded() == ["0>2:1"]


@slow
def test_signing_out_delivers_what_waits_and_then_clears_what_the_browser_keeps(board, page, live_server):
    account = Visitor(live_server).register().add_password()
    board.sign_in()
    board.call("POST", "/session", {"name": account.name, "password": PASSWORD})
    game = board.deal(DEAL).game_id
    other = page.context.new_page()
    other.goto(f"{board.url}/account")
    page.route(ACTIONS, lambda route: route.abort())
    board.drag("0>2:1")
    other.wait_for_function("() => JSON.stringify(localStorage).includes('0>2:1')")
    other.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("dialog", name="This game is not here")).to_be_visible()
    assert game not in page.evaluate("JSON.stringify(localStorage)")
    assert account.get(f"/games/{game}")["moves"] == 1


@slow
@pytest.mark.usefixtures("daily")
def test_help_that_needs_the_server_is_refused_at_once_and_works_again_later(board, page):
    board.deal(DEAL)
    page.context.route(API, lambda route: route.abort())
    page.context.set_offline(True)
    for ask in lambda: board.button("Hint").click(), lambda: board.from_menu("Can I still win?"):
        board.type("deal")
        ask()
        expect(board.toast).to_contain_text("cannot be reached")
    page.context.set_offline(False)
    page.context.unroute(API)
    board.from_menu("Can I still win?")
    expect(page.locator("#question")).to_be_visible()


@slow
def test_a_game_dealt_offline_is_dealt_now_and_joins_the_history_later(board, page):
    first = board.deal(DEAL).game_id
    page.context.set_offline(True)
    board.button("New").click()
    page.get_by_label("No undo").check()
    board.button("Deal").click()
    expect(board.toast).to_contain_text("Dealt offline")
    board.type("deal")
    dealt = board.columns()
    assert board.game_id != first
    page.context.set_offline(False)
    board.wait_for(1)
    games = board.call("GET", "/games")["games"]
    expect(page).to_have_url(re.compile(games[0]["id"]))
    assert (len(games), games[0]["origin"], games[0]["rules"]["undo"]) == (2, "dealt", False)
    assert games[0]["columns"] == dealt
