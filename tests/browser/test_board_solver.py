"""Help from the solver, which sees every card."""

import pytest
from playwright.sync_api import expect

from tests.browser.boards import DEAD_END
from tests.support.deals import EASY, EASY_WIN

pytestmark = pytest.mark.usefixtures("daily")


@pytest.mark.slow
def test_show_me_plays_the_win_and_marks_the_game(board, page):
    board.deal(EASY, EASY_WIN[:-3])
    board.from_menu("Can I still win?")
    board.button("Show me").click()
    expect(page.get_by_role("heading", name="Won, with help")).to_be_visible()
    assert board.game()["assisted"]


@pytest.mark.slow
def test_a_game_with_every_card_face_up_finishes_itself_unassisted(board, page):
    board.deal(EASY)
    expect(board.button("Finish the game for me")).to_be_hidden()
    board.deal(EASY, EASY_WIN[:-1])
    board.button("Finish the game for me").click()
    expect(page.get_by_role("heading", name="You won!")).to_be_visible()
    assert not board.game()["assisted"]


@pytest.mark.slow
def test_a_stuck_game_is_reviewed_and_played_on_from_its_last_winnable_move(board, page, assert_accessible):
    board.deal(DEAD_END, ["deal"] * 4).play(["deal"], by=board.drag)
    lost = board.game_id
    expect(page.get_by_role("region", name="No moves left")).to_be_focused()
    assert_accessible(page)

    with page.expect_response("**/review") as answer:
        board.button("All-seeing review").click()
    expect(page.locator("#question")).to_contain_text("was a deal.")
    board.button("Play on from there").click()
    board.wait_for(answer.value.json()["last_winnable"])
    assert board.game_id != lost
    expect(page.locator("#ending")).to_be_hidden()
    board.assert_matches_server()
    board.button("Go back to it").click()
    board.wait_for(5)
    assert board.game_id == lost


@pytest.mark.slow
def test_a_free_game_under_way_asks_before_resigning_and_its_review_shows_the_win(board, page):
    board.deal(EASY, EASY_WIN[:-1])
    resigned = board.game_id
    board.from_menu("Resign")
    page.locator("#question").get_by_role("button", name="Resign").click()
    board.from_menu("All-seeing review")
    expect(page.get_by_role("heading", name="Still winnable as it stands")).to_be_visible()
    board.button("Show me").click()
    expect(page.get_by_role("heading", name="Won, with help")).to_be_visible()
    assert board.call("GET", f"/games/{resigned}")["status"] == "resigned"


@pytest.mark.slow
def test_an_unknown_verdict_is_never_called_a_loss(board, page):
    board.deal(EASY)
    page.route("**/analysis", lambda route: route.fulfill(json={"verdict": "unknown", "solution": None}))
    board.from_menu("Can I still win?")
    expect(page.get_by_role("dialog", name="The solver cannot tell")).to_contain_text(
        "There may still be one"
    )


@pytest.mark.slow
def test_a_lost_game_with_every_card_face_up_is_not_offered_a_finish_and_says_so(board, page):
    page.route("**/analysis", lambda route: route.fulfill(json={"verdict": "unwinnable", "solution": None}))
    board.deal(EASY, EASY_WIN[:-3])
    expect(page.locator("#notice")).to_contain_text("no way on wins from here")
    expect(board.button("Finish the game for me")).to_be_hidden()


@pytest.mark.slow
def test_a_cancelled_review_is_dropped_and_can_be_asked_for_again(board, page):
    board.deal(EASY, EASY_WIN[:20])
    held, busy = [], {"code": "rate_limited", "reason": "one_search_at_a_time"}
    page.route("**/review", lambda route: held.append(route), times=1)
    with page.expect_request("**/review"):
        board.from_menu("All-seeing review")
    with page.expect_event("requestfailed", lambda request: request.url.endswith("/review")):
        board.button("Cancel").click()
    # As the server answers until it has noticed.
    page.route("**/review", lambda route: route.fulfill(status=429, json=busy), times=1)
    board.from_menu("All-seeing review")
    expect(page.get_by_role("heading", name="Still winnable as it stands")).to_be_visible()
