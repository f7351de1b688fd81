"""The first lesson, puzzles and second tries, as a newcomer meets them."""

import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from app.core.clock import DAY
from spider_daily.puzzles import shipped
from spider_daily.rules.actions import parse_action
from spider_daily.rules.positions import legal_moves
from tests.browser.boards import API, LESSON, PHONE, Board
from tests.browser.pages import sign_in
from tests.support.puzzles import solution_of
from tests.support.servers import ServerProcess, command_after, eventually

pytestmark = pytest.mark.any_database
slow = pytest.mark.slow


@pytest.fixture
def board(page, site):
    return Board(page, site.url)


def task(page):
    return page.locator("#task")


def by_touch(board):
    def drag(action):
        if action == "deal":
            board.page.locator(".stock").tap()
            return
        move = parse_action(action)
        board.touch([board.point(move.source, move.count), board.point(move.target)])

    return drag, lambda role, name: board.page.get_by_role(role, name=name).tap()


def by_keys(board):
    return board.type, lambda role, name: board.page.get_by_role(role, name=name).press("Enter")


def take_lesson(board, play, press):
    for number, action in enumerate(LESSON, 1):
        expect(board.page.locator("#kind")).to_have_text(f"Table {number} of 6")
        play(action)
        if number < len(LESSON):
            press("button", "Next")
    expect(task(board.page)).to_contain_text("Eight of them win the game")


def play_line(board, play, actions):
    for left, action in zip(range(len(actions), 0, -1), actions, strict=True):
        expect(task(board.page)).to_contain_text(re.compile(f"{left} moves? left"))
        play(action)


def solve_daily(board, play, press, puzzle):
    press("link", "Daily puzzle")
    play_line(board, play, solution_of(puzzle))
    expect(task(board.page)).to_contain_text("Solved!")
    expect(task(board.page)).to_contain_text("1 daily puzzle in a row")


@pytest.mark.parametrize(("device", "hand"), [(PHONE, by_touch), ({}, by_keys)], ids=["phone", "desktop"])
def test_a_first_visit_leads_through_the_lesson_to_a_solved_daily_puzzle(
    new_page, site, nobody, device, hand
):
    board = Board(page := new_page(**device, permissions=["clipboard-read", "clipboard-write"]), site.url)
    page.goto(f"{site.url}/play")
    take_lesson(board, *hand(board))
    expect(page.get_by_role("link", name="Play an easy game")).to_have_attribute(
        "href", "/play?suits=1&difficulty=easy"
    )
    solve_daily(board, *hand(board), nobody.get("/puzzles/daily"))
    expect(task(page)).to_contain_text(re.compile(r"Your puzzle rating is \d+ \(\+\d+\)"))
    board.button("Share").click()
    expect(board.toast).to_contain_text("Copied")
    shared = page.evaluate("navigator.clipboard.readText()")
    assert re.fullmatch(
        rf"Spider Daily, puzzle of \d+ \w+, \d+ moves 🟩 🔥1 {site.url}/puzzles/daily", shared
    )
    assert board.call("GET", "/games")["games"] == []

    page.reload()
    expect(task(page)).to_contain_text("1 daily puzzle in a row")
    page.get_by_role("link", name="Learn").click()
    expect(page.get_by_role("link", name="Daily puzzle: solved")).to_be_visible()


@slow
def test_the_same_visit_works_without_a_server_and_its_tries_go_up_later(new_page, tmp_path):
    page = new_page(service_workers="allow", **PHONE)
    same_puzzle_on_any_day = command_after(
        "import datetime, app.play.puzzles.daily as daily",
        "puzzle = daily.puzzle_of(datetime.date(2030, 1, 10))",
        "daily.puzzle_of = lambda day: puzzle",
    )
    with ServerProcess(tmp_path, command=same_puzzle_on_any_day) as server:
        board = Board(page, server.url)
        page.goto(f"{server.url}/learn/first")
        page.wait_for_function(
            "() => navigator.serviceWorker.controller && localStorage['spider.puzzles.pack']"
        )
        pack = page.evaluate("JSON.parse(localStorage['spider.puzzles.pack'])")
        server.kill()
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
        page.reload()
        play, press = by_touch(board)
        take_lesson(board, play, press)
        solve_daily(board, play, press, pack["daily"])
        expect(task(page)).to_contain_text("rated when the network is back")
        assert len(pack["puzzles"]) == 20
        for puzzle in pack["puzzles"][:2]:
            press("button", "Next")
            page.wait_for_url(f"**/puzzles/{puzzle['id']}")
            page.reload()
            play_line(board, play, solution_of(puzzle))

        server.start()
        page.goto(f"{server.url}/learn")
        expect(page.locator(".figures")).to_contain_text(re.compile(r"Solved\s*3.*1 day", re.S))


def test_a_wrong_move_gets_a_kind_word_and_then_the_right_one_is_marked(board, page, assert_accessible):
    page.clock.install()
    page.goto(f"{board.url}/learn/first")
    expect(task(page)).to_contain_text("put it on the 8")
    board.type("4>0:1")
    expect(board.toast).to_contain_text("it needs any 6")
    page.clock.run_for(1500)
    expect(page.locator(".card.hinted")).to_have_attribute("data-card", "7H")
    board.type("1>3:1")
    board.button("Next").click()
    expect(page.locator(".card.hinted")).to_have_count(0)
    page.clock.run_for(10_000)
    expect(page.locator(".card.hinted")).to_have_count(3)
    for action in LESSON[1:3]:
        board.type(action)
        board.button("Next").press("Enter")
    board.type("0>3:1")
    expect(board.toast).to_have_text("That is allowed, but it turns no card. Move the king.")
    assert board.columns()[0]["cards"] == ["4H"]
    assert_accessible(page)


@slow
def test_a_newcomer_with_a_link_is_offered_the_lesson_and_then_lands_there(board, page, site):
    address = f"{site.url}/play?contest={site.daily('black-widow-4')}"
    page.goto(address)
    page.get_by_role("link", name="New to Spider?").click()
    take_lesson(board, *by_keys(board))
    page.get_by_role("link", name="On to your game").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("How Black Widow differs")
    board.type("1>3:3")
    page.get_by_role("link", name="On to your game").click()
    expect(board.button("Start")).to_be_visible()
    expect(page.get_by_role("link", name="New to Spider?")).to_be_hidden()
    assert page.url == address


@slow
def test_black_widows_table_comes_once_and_skipping_keeps_the_wish(board, page):
    for lessons in 1, 0:
        page.goto(f"{board.url}/play?variant=black_widow&suits=2&seed=web&undo=false")
        if lessons:
            page.get_by_role("link", name="Skip").click()
        board.wait_for(0)
        assert [board.game()[name] for name in ("variant", "seed")] == ["black_widow", "web"]


@pytest.mark.parametrize(
    "elsewhere", ["//evil.test/play", "https://evil.test", "/\\evil.test", "javascript:1"]
)
def test_the_lesson_leads_to_no_other_site(board, page, elsewhere):
    page.goto(f"{board.url}/learn/first?next={quote(elsewhere)}")
    expect(page.get_by_role("link", name="Skip")).to_have_attribute("href", "/play?suits=1&difficulty=easy")


def a_puzzle_with_a_wrong_move():
    for key, each in shipped().items():
        wrong = [move for move in legal_moves(each.mode, each.table) if not each.is_solved_by([move])]
        if each.moves == 1 and wrong:
            return key, str(wrong[0]), str(each.solution[0])
    raise AssertionError


def test_the_first_finished_try_is_rated_and_the_others_are_free(board, page, assert_accessible):
    key, wrong, right = a_puzzle_with_a_wrong_move()
    page.goto(f"{board.url}/puzzles/{key}")
    play_line(board, board.type, [wrong])
    expect(task(page)).to_contain_text("The moves have run out.")
    assert_accessible(page)
    board.button("Try again").dblclick()
    board.button("Nudge").click()
    expect(page.locator(".card.hinted")).to_have_count(parse_action(right).count)
    board.type(right)
    expect(task(page)).to_contain_text(re.compile(r"Solved!.*\(-\d+\)", re.S))
    eventually(
        lambda: [row["solved"] for row in board.call("GET", "/me/export")["puzzle_attempts"]] == [True]
    )


@slow
def test_a_solution_plays_in_the_coachs_words_and_earns_no_streak(board, page, nobody, assert_accessible):
    puzzle = nobody.get("/puzzles/daily", solution=True)
    page.goto(f"{board.url}/puzzles/daily")
    board.button("Solution").click()
    expect(page.get_by_role("dialog", name="See the solution?")).to_be_visible()
    assert_accessible(page)
    board.button("Show it").press("Enter")
    for step in puzzle["steps"]:
        expect(page.locator("#task-text")).to_have_text(step["text"])
        board.button("Play it").press("Enter")
    expect(task(page)).to_contain_text("That reaches the goal.")
    page.reload()
    play_line(board, board.type, solution_of(puzzle))
    expect(task(page)).to_contain_text("does not count for the streak")
    assert board.call("GET", "/puzzles/pack")["streak"] == 0


@slow
def test_a_hanging_network_leaves_the_kept_puzzles(board, page):
    page.goto(f"{board.url}/puzzles?theme=win_a_column")
    expect(task(page)).to_contain_text("olumn in")
    page.route(API, lambda route: None)
    page.goto(f"{board.url}/puzzles/daily")
    expect(task(page)).to_contain_text("left.")
    page.unroute_all(behavior="ignoreErrors")


@slow
def test_a_mistake_in_a_live_daily_is_tried_missed_and_comes_back_among_the_puzzles(
    board, page, site, assert_accessible
):
    site.wait_for_expert()
    game = board.enter_daily(site.daily("spider-2")).game_id
    board.call("POST", f"/games/{game}/actions", {"actions": ["deal"] * 5})
    board.call("POST", f"/games/{game}/resign")
    page.goto(f"{site.url}/games/{game}/replay")
    page.get_by_role("link", name="Try it").first.click()
    expect(task(page)).to_contain_text("Find a better line")
    address, shown = page.url, page.locator(".card:not(.down)").count()
    board.type("deal")
    expect(task(page)).to_contain_text("That is the line that you played")
    expect(page.locator(".card:not(.down)")).to_have_count(shown)
    assert_accessible(page)

    site.now += 3 * DAY
    page.goto(f"{site.url}/learn")
    expect(page.get_by_text("1 decision from your own games is back")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("link", name="Next puzzle").click()
    page.wait_for_url(address)
    for step in board.call("GET", address.removeprefix(site.url))["steps"]:
        board.type(step["action"])
    expect(task(page)).to_contain_text("Well found!")
    board.button("Next puzzle").click()
    page.wait_for_url("**/puzzles/*")
    assert board.call("GET", "/puzzles/pack")["mistakes"] == []


@slow
def test_a_nudge_outlasts_a_reload_in_a_browser_that_an_earlier_release_used(board, page):
    key, _, right = a_puzzle_with_a_wrong_move()
    board.sign_in()
    page.evaluate("localStorage['spider.player'] = 'true'")
    page.goto(f"{board.url}/puzzles/{key}")
    board.button("Nudge").click()
    page.reload()
    play_line(board, board.type, [right])
    expect(task(page)).to_contain_text("after a miss or a nudge")


@slow
def test_a_daily_that_is_solved_after_midnight_or_signed_out_still_counts_for_its_day(board, page, site, me):
    puzzle = me.get("/puzzles/daily")
    sign_in(page, me)
    page.goto(f"{board.url}/learn")
    page.wait_for_function("() => localStorage['spider.player']")
    page.goto(f"{board.url}/puzzles/daily")
    expect(task(page)).to_contain_text("left.")
    site.next_day()
    page.context.clear_cookies()
    play_line(board, board.type, solution_of(puzzle))
    expect(task(page)).to_contain_text("it counts only once you sign in")
    sign_in(page, me)
    page.goto(f"{board.url}/learn")
    eventually(lambda: me.get("/puzzles/pack")["streak"] == 1)
