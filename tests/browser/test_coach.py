"""Hints, house players and the game report: help that sees only what the player has seen."""

import json
import re

import pytest
from playwright.sync_api import expect

from app.core.clock import HOUR
from spider_daily import Game
from tests.browser.boards import PHONE, Board
from tests.browser.pages import sign_in
from tests.support.challenges import challenge_by
from tests.support.deals import EASY, EASY_WIN

slow = pytest.mark.slow
# Dealing at once, with moves still to be made, gives a report something to find.
HASTY = ["deal"] * 5


@pytest.fixture
def site(shared_site):
    site = shared_site("sqlite")
    site.wait_for_expert()
    return site


@pytest.fixture
def board(new_page, site):
    return Board(new_page(**PHONE), site.url)


@pytest.fixture
def page(board):
    return board.page


def hint(board):
    with board.page.expect_response("**/hint?*") as answer:
        board.button("Hint").tap()
    expect(board.page.locator("#hint-reason")).to_have_text(answer.value.json()["reason"])
    return answer.value.json()


def shown_chance(advice):
    return advice["chance_word"] or f"{min(max(advice['chance'], 0.01), 0.99):.0%}"


def hint_with_move(board):
    advice = hint(board)
    board.button("Show the move").tap()
    return advice


def lose_hastily(board):
    for action in [*HASTY, "resign"]:
        board.call("POST", f"/games/{board.game_id}/{action.replace('deal', 'deal-stock')}")
    board.page.reload()
    board.button("Report").tap()
    expect(board.page.locator("#report-headline")).to_contain_text(re.compile(r"Accuracy \d+ of 100"))
    report = board.call("GET", f"/games/{board.game_id}/report")
    return report, max(report["decisions"], key=lambda decision: decision["lost"])


def test_a_hint_gives_its_aim_then_its_move_and_stays_up_along_its_line(board, page):
    board.deal({"suits": 4, "seed": "spider"})
    path, before = f"/games/{board.game_id}", 0
    # Which lines are long depends on the weights.
    while len(line := board.call("GET", f"{path}/hint")["line"]) <= 2:
        before = board.call("POST", f"{path}/actions", {"actions": line, "version": before})["version"]
    page.reload()
    board.wait_for(before)
    advice = hint(board)
    line, panel = advice["line"], page.get_by_role("region", name="Hint")
    assert len(line) > 2
    expect(panel).to_contain_text(f"Chance of winning: {shown_chance(advice)}")
    expect(page.locator(".hinted, .hinted-place")).to_have_count(0)
    expect(page.locator("#hint-move")).to_be_empty()
    # The second click must not play the move.
    board.button("Show the move").dblclick()
    expect(page.locator(".hinted")).to_have_count(advice["move"]["count"])
    for step in range(len(line)):
        expect(panel).to_contain_text(f"Step {step + 1} of {len(line)}")
        expect(page.locator("#hint-move")).to_have_text(advice["steps"][step]["text"])
        board.button("Play it").press("Enter")
    expect(panel).to_be_hidden()
    board.wait_for(before + len(line))
    assert board.recorded()[before:] == line


@slow
def test_asking_again_gives_the_next_idea_and_another_move_ends_the_hint(board, page, assert_accessible):
    board.deal({"suits": 2, "seed": "spider"}).play(["deal"], by=board.tap)
    first, second = hint_with_move(board), hint(board)
    assert first["line"] != second["line"]
    expect(page.locator("#hint")).to_contain_text(f"Idea 2 of {first['ideas']}")
    assert_accessible(page)
    board.tap("undo")
    expect(page.locator("#hint")).to_be_hidden()
    expect(page.locator(".hinted, .hinted-place")).to_have_count(0)


@slow
def test_a_tap_on_the_hinted_card_goes_where_the_hint_said(board, page):
    # By itself a tap would choose the 9♣, of the same suit.
    board.deal({"suits": 4, "seed": "spider"})
    step = {"action": "0>5:1", "purpose": "turn", "text": "So."}
    advice = {"action": "0>5:1", "reason": "Because.", "steps": [step], "chance": 0.2, "chance_word": "poor"}
    page.route("**/hint?*", lambda route: route.fulfill(json=advice))
    hint_with_move(board)
    expect(page.locator("#hint-notes")).to_have_text("From column 1 · Chance of winning: poor")
    page.touchscreen.tap(*board.point(0))
    board.wait_for(1)
    assert board.recorded() == ["0>5:1"]


@slow
def test_the_chance_meter_is_off_until_chosen_and_only_in_free_games(board, page, site):
    meter = board.deal({"suits": 2, "seed": "spider"}).page.locator("#meter")
    expect(meter).to_be_hidden()
    board.set_option("Show the chance of winning")
    for _ in range(2):
        board.play(["deal"], by=board.tap)
        expect(meter).to_contain_text(shown_chance(board.call("GET", f"/games/{board.game_id}/hint")))
    board.enter_daily(site.daily())
    expect(meter).to_be_hidden()


@slow
def test_a_contests_page_says_whom_you_beat_and_their_games_open_once_final(board, page, site, me):
    site.wait_for_jobs()
    with site.set_to(house_players="on"):
        contest = challenge_by(site, me, HOUR)
        site.wait_for_jobs()
    *most, last = site.solution_of(contest)
    board.enter_daily(contest).call("POST", f"/games/{board.game_id}/actions", {"actions": most})
    page.reload()
    board.wait_for(len(most))
    board.type(last)
    page.locator("#ending").get_by_role("link", name="Leaderboard").tap()
    expect(page.locator("#result")).to_contain_text(
        "You beat House Beginner, House Regular and House Expert."
    )

    expert = me.get(f"/contests/{contest}")["house"][-1]
    site.now += HOUR
    page.goto(f"{site.url}/contests/{contest}/solution?house=3")
    expect(page.locator("#kind")).to_contain_text("House Expert")
    expect(page.locator("#moves")).to_have_text(f"0/{expert['moves']}")


@slow
def test_the_report_leads_from_the_ending_to_the_better_line_and_a_new_try(board, page):
    report, worst = lose_hastily(board.deal({"suits": 2, "seed": "spider"}))
    lost = board.game_id
    decisions = page.locator(".decisions li")
    expect(decisions).to_have_count(3)
    expect(decisions.first).to_contain_text(f"Move {worst['after'] + 1} cost {100 * worst['lost']:.0f}% in")
    expect(decisions.first).to_contain_text(worst["reason"])
    expect(decisions.first).to_contain_text(worst["steps"][worst["key_move"]]["text"])
    expect(page.locator(".report")).to_contain_text(f"{report['summary']} {report['advice']}")

    decisions.first.get_by_role("button", name="Key move").tap()
    expect(page.locator("#banner")).to_contain_text("Key move")
    expect(page.locator(".stock.played")).to_be_visible()
    expect(page.locator(".card.hinted").first).to_be_visible()
    if worst["key_move"] + 1 < len(worst["better"]):
        board.button("The rest").tap()
    board.button("To the end").tap()
    expect(page.locator("#banner")).to_contain_text(f"{len(worst['better'])} of {len(worst['better'])}")
    played_out = board.columns()
    decisions.first.get_by_role("link", name="Try it").tap()
    board.button("Better line").tap()
    for _ in worst["better"]:
        board.button("Play it").press("Enter")
    board.button("Play on from here").tap()
    board.wait_for(worst["after"])
    assert board.game_id != lost
    expect(page.locator("#notice")).to_contain_text("The first one is kept")
    tried = board.call("POST", f"/games/{board.game_id}/actions", {"actions": worst["better"]})["columns"]
    # The replay keeps the line's new cards face down.
    for shown, real in zip(played_out, tried, strict=True):
        assert shown["hidden"] + len(shown["cards"]) == real["hidden"] + len(real["cards"])
        assert shown["cards"] == real["cards"][: len(shown["cards"])]
    assert played_out != tried


@slow
def test_a_decision_is_named_by_its_first_and_last_move_and_the_figures_add_up(board, page):
    board.deal({"suits": 2, "seed": "spider"})
    stretches = [(0, 0.2), (1, 0.3), (4, 0.1), (5, 0)]
    decisions = [
        {
            "after": after,
            "chance": 0.5,
            "lost": lost,
            "better": ["deal"],
            "reason": "Because.",
            "moves_lost": 0,
        }
        for after, lost in stretches
    ]
    figures = {"accuracy": 40, "opening": 0.496, "cards": 0.118, "play": 0.6, "resigned": 0.014, "outcome": 0}
    figures["costliest"] = [1, 0, 2]
    page.route("**/report?*", lambda route: route.fulfill(json=figures | {"decisions": decisions}))
    lose_hastily(board)
    expect(page.locator(".decisions li p b")).to_have_text(
        ["Moves 2 to 4 cost 30% in chance", "Move 1 cost 20% in chance", "Move 5 cost 10% in chance"]
    )
    # Each rounded by itself, the cards would be +12 and the sum 1.
    expect(page.locator(".split dd")).to_have_text(["50%", "+11%", "-60%", "-1%", "0%"])


@slow
def test_the_graph_and_its_table_go_to_a_move(board, page, assert_accessible):
    report, _ = lose_hastily(board.deal({"suits": 2, "seed": "spider"}))
    assert_accessible(page)
    for share, moves in (0.4, "2/5"), (0.8, "4/5"):
        plot = page.locator(".plot")
        plot.tap(position={"x": share * plot.bounding_box()["width"], "y": 20})
        expect(page.locator("#moves")).to_have_text(moves)
    page.get_by_text("The figures").tap()
    expect(page.locator(".report tbody tr")).to_have_count(len(report["decisions"]))
    board.button("Go to move 3").tap()
    expect(page.locator("#moves")).to_have_text("3/5")
    assert_accessible(page)


@slow
def test_a_live_contests_game_has_its_report_at_once(board, page, site):
    not_ready = {"status": 503, "json": {"code": "not_ready"}}
    page.route("**/report?*", lambda route: route.fulfill(**not_ready), times=1)
    lose_hastily(board.enter_daily(site.daily("spider-2")))
    expect(page.locator(".decisions li").first).to_contain_text("Key move")
    expect(page.get_by_role("link", name="Try it")).to_have_count(3)


def test_an_opened_record_has_its_report_without_being_resigned(board, page):
    board.deal(json.loads(Game(seed="spider", suits=1).to_record()), HASTY[:2])
    board.button("Menu").tap()
    board.button("Watch the replay").tap()
    page.locator("#report > summary").tap()
    expect(page.locator("#report-status")).to_contain_text("This game is not over.")
    expect(page.locator(".decisions li").first).to_contain_text("Key move")
    expect(page.get_by_role("link", name="Try it")).to_have_count(0)


@slow
def test_the_habits_fit_a_phone_and_lead_to_their_examples(board, site, me, assert_accessible):
    for _ in range(5):
        me.report(me.play(me.deal(seed="spider"), "deal", "deal", "deal", "resign"))
    sign_in(page := board.page, me)
    page.goto(f"{site.url}/statistics")
    expect(page.locator("#habits li").first).to_contain_text("Missed in 5 games.")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert_accessible(page)
    page.get_by_role("link", name="Your example 1").first.tap()
    page.wait_for_url("**/replay*")


def test_a_lesson_plays_the_tempting_way_and_then_the_better_one(board, page, site, assert_accessible):
    page.goto(f"{site.url}/principles/build_in_suit")
    step = page.locator("#lesson-step")
    expect(step).to_contain_text("The tempting wayPut the 7♥ on the 8♠")
    assert_accessible(page)
    page.get_by_role("img", name="Column 1:").tap(position={"x": 10, "y": 60}, force=True)
    expect(step).to_contain_text("less well sorted by suit")
    for name in "Now the better way", "Play it":
        board.button(name).press("Enter")
    expect(step).to_contain_text("The 8 and the 7 now move as one")
    expect(page.get_by_role("img", name="Column 3: 3 face down, 8 down to 7 of hearts")).to_be_visible()


@slow
def test_the_moves_that_finish_played_are_not_the_players(board, page):
    board.deal(EASY, EASY_WIN[:-3])
    board.button("Finish the game for me").dblclick()
    expect(page.locator("#ending-coach")).to_contain_text("Coach:")
    report = board.call("GET", f"/games/{board.game_id}/report")
    assert report["by_solver"] == board.game()["moves"] - len(EASY_WIN[:-3])
