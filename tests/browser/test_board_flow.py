"""Ways into a game and out of it."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.boards import DEAD_END, DEAL, PHONE, Board
from tests.support.deals import EASY, EASY_WIN

slow = pytest.mark.slow


@slow
def test_a_wrong_address_is_explained(board, page):
    page.goto(f"{board.url}/play?suits=3")
    expect(page.get_by_role("dialog", name="No game was dealt")).to_contain_text("suits")


@slow
def test_the_board_works_on_plain_http_without_storage(page, live_server):
    page.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw new Error('no'); }})")
    board = Board(page, live_server.url.replace("127.0.0.1", "spider.test"))
    page.goto(f"{board.url}/play?suits=4&seed=spider")
    assert not page.evaluate("isSecureContext")
    board.wait_for(0)
    board.play(["0>3:1"], by=board.drag)

    board.from_menu("Copy deal link")
    expect(page.locator("#toast")).to_have_text("Link copied.")
    board.button("New").click()
    page.get_by_text("Deal a seed").click()
    page.locator("[name=seed]").press("ControlOrMeta+v")
    expect(page.locator("[name=seed]")).to_have_value(f"{board.url}/play?variant=spider&suits=4&seed=spider")


@slow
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
    expect(page.get_by_role("heading", name="0 of 8 runs")).to_be_visible()
    expect(board.button("All-seeing review")).to_be_hidden()

    board.from_menu("Restart deal")
    expect(page.locator("#kind")).to_contain_text("Practice")


@slow
def test_a_record_is_downloaded_and_a_deal_restarted(board, page):
    board.deal(EASY, EASY_WIN[:2])
    with page.expect_download() as download:
        board.from_menu("Save record")
    assert json.loads(download.value.path().read_text())["actions"] == EASY_WIN[:2]
    board.from_menu("Restart deal")
    board.wait_for(0)
    board.assert_matches_server()
    expect(page.locator("#notice")).to_contain_text("The first one is kept")
    board.play(EASY_WIN[:1], by=board.drag)
    board.from_menu("Back to the first game")
    board.wait_for(2)
    page.go_back()
    board.wait_for(1)


@slow
def test_a_game_without_undo_neither_offers_nor_advises_it(board, page):
    board.deal(DEAD_END | {"rules": {"undo": False}}, ["deal"] * 5)
    expect(page.locator("#ending")).to_contain_text("Nothing can move")
    assert re.findall("(?i)(?<!no )(?:undo|redo)", page.locator("body").inner_text()) == []
    page.keyboard.press("u")
    expect(board.toast).to_have_text("This game is played without undo.")


@slow
@pytest.mark.usefixtures("daily")
def test_the_new_dialog_and_an_address_choose_rule_options_and_a_difficulty(board, page):
    board.deal(DEAL)
    page.goto(f"{board.url}/play?suits=1&seed=x&undo=false&deal_on_empty=true")
    expect(page).to_have_title("Spider, 1 suit, no undo, relaxed deals · Spider Daily")
    expect(page.locator("#kind")).to_have_text("no undo · relaxed deals")
    board.button("New").click()
    page.get_by_label("No undo").uncheck()
    page.get_by_label("Easy", exact=True).check()
    with page.expect_request("**/api/v1/games") as request:
        board.button("Deal").click()
    assert request.value.post_data_json["difficulty"] == "easy"
    expect(page).to_have_title("Spider, 1 suit, relaxed deals · Spider Daily")
    expect(board.button("Undo")).to_be_visible()


@slow
def test_relaxed_deals_go_onto_empty_columns(board):
    board.deal(EASY | {"rules": {"deal_on_empty": True}}, EASY_WIN[:19])
    assert any(not column["cards"] for column in board.columns())
    board.play(["deal"], by=board.drag)
    board.assert_matches_server()


@slow
def test_the_clock_shows_what_is_counted_after_a_pause_and_a_reload(page, shared_site):
    site = shared_site("sqlite")
    page.clock.set_fixed_time(site.now / 1000)
    board, clock = Board(page, site.url).deal(DEAL), page.locator("#time")

    def wait(seconds):
        site.now += seconds * 1000
        page.clock.set_fixed_time(site.now / 1000)

    wait(41)
    board.play(["0>2:1"], by=board.drag)
    for seconds, shown in (30, "1:11"), (3600, "2:41"):
        wait(seconds)
        expect(clock).to_have_text(shown)
        page.evaluate("localStorage.clear()")
        page.reload()
        expect(clock).to_have_text(shown)
    board.play(["4>2:1"], by=board.drag)
    expect(clock).to_have_text("2:41")
    assert board.game()["elapsed_ms"] == 161_000


@slow
def test_a_record_that_ends_in_a_win_is_no_win_of_the_players(board, page):
    board.deal(EASY, EASY_WIN)
    expect(page.get_by_role("heading", name="This record ends in a win")).to_be_visible()
    expect(page.locator("#ending-text")).to_have_text(f"{len(EASY_WIN)} moves")
    expect(page.locator(".celebrating")).to_have_count(0)


@slow
@pytest.mark.parametrize("device", [{}, PHONE], ids=["desktop", "phone"])
def test_the_board_and_its_dialogs_have_no_axe_finding(new_page, live_server, assert_accessible, device):
    page = new_page(**device)
    board = Board(page, live_server.url).deal(EASY, EASY_WIN[:1])
    assert_accessible(page)
    for key, title in ("m", "Menu"), ("n", "New game"), ("?", "How to play"):
        page.keyboard.press(key)
        expect(page.get_by_role("dialog", name=title)).to_be_visible()
        assert_accessible(page)
        page.keyboard.press("Escape")
    board.from_menu("Options")
    assert_accessible(page)


@pytest.mark.usefixtures("daily")
@slow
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


@slow
def test_a_record_that_was_cut_off_is_explained_in_a_whole_sentence(board, page):
    page.goto(f"{board.url}/games")
    file = {"name": "cut.json", "mimeType": "application/json", "buffer": json.dumps(EASY)[:200].encode()}
    page.get_by_label("A record file").set_input_files(file)
    expect(page.locator("#record-status")).to_have_text(re.compile(r"^Cannot open cut.json: .* cut off\.$"))
