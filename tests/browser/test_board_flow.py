"""Ways into a game and out of it, and the solver's help."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.boards import PHONE, Board, showing
from tests.support.deals import EASY, EASY_WIN

# After five deals only even ranks are within reach, so nothing can move.
DEAD_END = showing("3S 4S 5S 6S 7S 8S 9S TS JS QS", 1, "2S 4S 6S 8S TS " * 4)
FIVE_DEALS = ["deal"] * 5


@pytest.fixture
def daily(live_server):
    """Also means that the solver is up."""
    return next(contest for contest in live_server.wait_for_dailies() if contest["suits"] == 2)


def test_a_newcomer_gets_a_how_to_and_an_easy_way_in(board, page, assert_accessible):
    page.goto(f"{board.url}/play")
    expect(page.get_by_role("dialog", name="How to play")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Black Widow").click()
    board.wait_for(0)
    first = board.game()
    assert first["variant"] == "black_widow"

    page.goto(f"{board.url}/play")
    board.wait_for(0)
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert board.game()["variant"] == "black_widow"
    assert board.game_id != first["id"]


def test_a_plain_shuffle_is_dealt_while_the_solver_is_not_ready(board, page):
    page.route(
        "**/api/v1/games", lambda route: route.fulfill(status=503, json={"code": "not_ready"}), times=1
    )
    page.goto(f"{board.url}/play?suits=2")
    expect(page.locator("#toast")).to_contain_text("plain shuffle")
    assert board.game()["suits"] == 2


def test_a_wrong_address_is_explained(board, page):
    page.goto(f"{board.url}/play?suits=3")
    expect(page.get_by_role("dialog", name="No game was dealt")).to_contain_text("suits")


def test_the_board_works_on_plain_http_without_storage(page, live_server):
    page.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw new Error('no'); }})")
    board = Board(page, live_server.url.replace("127.0.0.1", "spider.test"))
    page.goto(f"{board.url}/play?suits=4&seed=spider")
    assert not page.evaluate("isSecureContext")
    board.button("Play Spider, 4 suits").click()
    board.play(["0>3:1"], by=board.drag)

    board.from_menu("Copy deal link")
    expect(page.locator("#toast")).to_have_text("Link copied.")
    board.button("New").click()
    page.get_by_text("Deal from a seed").click()
    page.locator("[name=seed]").press("ControlOrMeta+v")
    expect(page.locator("[name=seed]")).to_have_value(f"{board.url}/play?variant=spider&suits=4&seed=spider")


def test_a_ranked_game_has_no_help_and_resigning_asks_first(board, page, daily, assert_accessible):
    page.goto(f"{board.url}/play?contest={daily['id']}")
    expect(board.button("Start")).to_be_focused()
    assert_accessible(page)
    page.keyboard.press("Escape")
    board.button("Start a game").click()
    assert board.call("GET", f"/contests/{daily['id']}")["entry"] is None
    board.button("Start").click()
    board.wait_for(0)
    ranked = board.game_id
    expect(board.button("Hint")).to_be_hidden()

    page.goto(f"{board.url}/play?contest={daily['id']}")
    board.wait_for(0)
    assert board.game_id == ranked
    board.from_menu("Resign")
    board.button("Keep playing").click()
    assert board.game()["status"] == "playing"
    board.from_menu("Resign")
    board.button("Resign").click()
    expect(page.get_by_role("heading", name="Resigned")).to_be_visible()
    expect(page.locator("#ending")).to_contain_text(
        f"You are {board.call('GET', '/me')['name']} on the leaderboard"
    )
    expect(board.button("Review")).to_be_hidden()

    board.button("Restart").click()
    expect(page.locator("#kind")).to_contain_text("Practice")


def test_a_hint_marks_its_cards(board, page):
    board.deal(showing("6H KS 7H KS 2H 2C QD QD 9C 9S"))
    page.keyboard.press("h")
    expect(page.locator("#toast")).to_contain_text("Move ")
    expect(page.locator(".hinted")).to_have_count(2)


@pytest.mark.usefixtures("daily")
def test_show_me_plays_the_win_and_marks_the_game(board, page):
    board.deal(EASY, EASY_WIN[:-3])
    board.from_menu("Can I still win?")
    board.button("Show me").click()
    expect(page.get_by_role("heading", name="Won, with help")).to_be_visible()
    assert board.game()["assisted"]


@pytest.mark.usefixtures("daily")
def test_a_game_with_every_card_face_up_finishes_itself_unassisted(board, page):
    board.deal(EASY)
    expect(board.button("Finish the game for me")).to_be_hidden()
    board.deal(EASY, EASY_WIN[:-1])
    board.button("Finish the game for me").click()
    expect(page.get_by_role("heading", name="You won!")).to_be_visible()
    assert not board.game()["assisted"]


@pytest.mark.usefixtures("daily")
def test_a_stuck_game_is_reviewed_and_played_on_from_its_last_winnable_move(board, page, assert_accessible):
    board.deal(DEAD_END, FIVE_DEALS[:-1]).play(["deal"], by=board.drag)
    lost = board.game_id
    expect(page.get_by_role("region", name="No moves left")).to_be_focused()
    assert_accessible(page)

    with page.expect_response("**/review") as answer:
        board.button("Review").click()
    expect(page.locator("#question")).to_contain_text(", the deal,")
    board.button("Play on from there").click()
    board.wait_for(answer.value.json()["last_winnable"])
    assert board.game_id != lost
    expect(page.locator("#ending")).to_be_hidden()
    board.assert_matches_server()


@pytest.mark.usefixtures("daily")
def test_a_free_game_under_way_asks_before_resigning_and_its_review_shows_the_win(board, page):
    board.deal(EASY, EASY_WIN[:-1])
    resigned = board.game_id
    board.from_menu("Resign")
    page.locator("#question").get_by_role("button", name="Resign").click()
    board.button("Review").click()
    expect(page.get_by_role("heading", name="Still winnable as it stands")).to_be_visible()
    board.button("Show me").click()
    expect(page.get_by_role("heading", name="Won, with help")).to_be_visible()
    assert board.call("GET", f"/games/{resigned}")["status"] == "resigned"


def test_an_unknown_verdict_is_never_called_a_loss(board, page):
    board.deal(EASY)
    page.route("**/analysis", lambda route: route.fulfill(json={"verdict": "unknown", "solution": None}))
    board.from_menu("Can I still win?")
    expect(page.get_by_role("dialog", name="The solver cannot tell")).to_contain_text(
        "There may still be one"
    )


def test_a_record_is_downloaded_and_a_deal_restarted(board, page):
    board.deal(EASY, EASY_WIN[:2])
    with page.expect_download() as download:
        board.from_menu("Save record")
    assert json.loads(download.value.path().read_text())["actions"] == EASY_WIN[:2]
    board.from_menu("Restart deal")
    board.wait_for(0)
    board.assert_matches_server()
    page.go_back()
    board.wait_for(2)


@pytest.mark.parametrize("device", [{}, PHONE], ids=["desktop", "phone"])
def test_the_board_and_its_dialogs_have_no_axe_finding(new_page, live_server, assert_accessible, device):
    page = new_page(**device)
    Board(page, live_server.url).deal(EASY, EASY_WIN[:1])
    assert_accessible(page)
    for key, title in ("m", "Menu"), ("n", "New game"), ("?", "How to play"):
        page.keyboard.press(key)
        expect(page.get_by_role("dialog", name=title)).to_be_visible()
        assert_accessible(page)
        page.keyboard.press("Escape")


@pytest.mark.usefixtures("daily")
def test_in_a_challenge_the_board_shows_the_others_progress(board, page, new_page, assert_accessible):
    rival = Board(new_page(), board.url)
    rival.sign_in()
    challenge = rival.call("POST", "/contests", {"suits": 1})
    page.goto(f"{board.url}/play?contest={challenge['id']}")
    board.button("Start").click()
    strip = page.get_by_role("list", name="The other players")
    expect(strip).to_have_text("Nobody else has started yet")

    game = rival.call("POST", f"/contests/{challenge['id']}/games")
    rival.call("POST", f"/games/{game['id']}/deal-stock")
    expect(strip).to_have_text(f"{rival.call('GET', '/me')['name']} 0 runs · 44 face down · 1 move")
    assert_accessible(page)
    board.play(["deal"], by=board.drag)
    board.assert_matches_server()
