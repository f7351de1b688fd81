"""One account on two devices: no move is lost, and nothing stays behind once it is deleted."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.boards import DEAL, Board
from tests.support.servers import eventually
from tests.support.visitors import PASSWORD, Visitor

slow = pytest.mark.slow
ON_THE_TRAIN = ["0>2:1", "4>2:1"]


pytestmark = pytest.mark.any_database


@pytest.fixture
def laptop(site):
    return Visitor(site).register().add_password()


@pytest.fixture
def phone(site, page, laptop):
    board = Board(page, site.url)
    page.goto(f"{site.url}/healthz")
    sign_in(board, laptop)
    return board


def sign_in(board, account):
    board.call("POST", "/session", {"name": account.name, "password": PASSWORD})


def play_offline(board, *actions):
    board.page.context.set_offline(True)
    for action in actions:
        board.type(action)
    expect(board.page.locator("#moves")).to_have_text(str(len(actions)))


def come_back_at(board, path):
    board.page.goto("about:blank")
    board.page.context.set_offline(False)
    board.page.goto(board.url + path)


def histories(player):
    """The actions of each game, newest first."""
    replays = (player.get(f"/games/{game['id']}/replay") for game in player.get("/games")["games"])
    return [[frame["action"] for frame in replay["frames"][1:]] for replay in replays]


def stored(page):
    return page.evaluate("JSON.stringify(localStorage)")


@pytest.mark.parametrize("where", ["the open board", pytest.param("another page", marks=slow)])
def test_offline_moves_become_a_second_game_when_another_device_has_played_on(phone, page, laptop, where):
    game = phone.deal(DEAL).game()
    play_offline(phone, *ON_THE_TRAIN)
    laptop.play(game, "deal")
    come_back_at(phone, "/rules") if where == "another page" else page.context.set_offline(False)
    expect(page.locator("#second-game")).to_contain_text("kept as a second, unranked game")
    page.reload()
    page.get_by_role("link", name="Open it").click()
    phone.wait_for(2)
    expect(page.locator("#second-game")).to_be_hidden()
    assert histories(laptop) == [ON_THE_TRAIN, ["deal"]]


@slow
def test_with_two_tabs_and_a_lost_answer_there_is_still_one_second_game(phone, page, laptop):
    game, other = phone.deal(DEAL).game(), phone.second_tab()
    play_offline(phone, *ON_THE_TRAIN)
    laptop.play(game, "resign")
    page.context.route("**/second", lambda route: (route.fetch(), route.abort()), times=1)
    page.context.set_offline(False)
    expect(page.locator("#second-game")).to_be_visible()
    other.page.locator("#second-game").get_by_role("button", name="Close").click()
    expect(page.locator("#second-game")).to_be_hidden()
    assert histories(laptop) == [ON_THE_TRAIN, []]


@slow
def test_a_queue_of_the_first_release_becomes_a_second_game_too(phone, page, laptop):
    game = laptop.play(laptop.deal(**DEAL), "0>2:1", "deal")
    queue = json.dumps({"version": 1, "queue": [{"from": 4, "to": 2}, "undo"]})
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [f"spider.unsent.{game['id']}", queue])
    page.goto(f"{phone.url}/games")
    expect(page.locator("#second-game")).to_be_visible()
    expect(page.locator(".games li")).to_have_count(2)
    assert histories(laptop) == [[*ON_THE_TRAIN, "undo"], ["0>2:1", "deal"]]


@slow
def test_in_a_live_contest_the_second_game_waits_for_the_ranked_one(site, phone, page, laptop):
    ranked = phone.enter_daily(site.daily()).game()
    play_offline(phone, move := site.solution_of(site.daily())[0])
    ranked = laptop.play(ranked, "deal")
    come_back_at(phone, f"/play?contest={site.daily()}")
    expect(page.locator("#second-game")).to_contain_text("once your ranked game is over")
    page.goto(f"{site.url}/games")
    expect(page.locator(".games li")).to_contain_text(["kept as a second game"])
    laptop.play(ranked, "resign")
    page.reload()
    expect(page.locator(".games li")).to_contain_text(["practice", "ranked"])
    assert histories(laptop) == [[move], ["deal"]]


@pytest.mark.parametrize("where", ["a page", pytest.param("the open board", marks=slow)])
def test_a_deleted_accounts_games_leave_its_other_device(site, page, laptop, where):
    phone = Board(page, site.url)
    as_a_guest = phone.deal(DEAL).game_id
    sign_in(phone, laptop)
    phone.deal(DEAL)
    play_offline(phone, "deal")
    phone.button("New").click()
    phone.button("Deal").click()
    expect(phone.toast).to_contain_text("Dealt offline")
    play_offline(phone, "deal")
    assert as_a_guest in stored(page)
    laptop.post("/me/delete", {"password": PASSWORD}, 204)
    if where == "a page":
        come_back_at(phone, "/rules")
    else:
        page.context.set_offline(False)
        expect(page.get_by_role("dialog", name="This game is not here")).to_be_visible()
    page.wait_for_function("() => !JSON.stringify(localStorage).includes('spider.game.')")
    assert phone.call("GET", "/me")["code"] == "unauthenticated"


@slow
@pytest.mark.parametrize("how", ["ended elsewhere", "signed out here"])
def test_a_sign_in_that_has_only_ended_loses_no_move_also_when_a_classmate_is_deleted(
    site, phone, page, laptop, how
):
    phone.deal(DEAL)
    page.context.route("**/actions", lambda route: route.abort())
    phone.type("deal")
    expect(page.locator("#connection")).to_contain_text("Your moves are kept")
    page.goto(f"{site.url}/account")
    if how == "signed out here":
        phone.button("Sign out").click()
        expect(page.locator("#status")).to_have_text("You are signed out.")
    else:
        laptop.call("PUT", "/me/password", {"current_password": PASSWORD, "password": PASSWORD})
    page.context.unroute("**/actions")
    sign_in(phone, Visitor(site).register().add_password())
    page.goto(f"{site.url}/account")
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_text("Delete my account").click()
    page.get_by_label("Your password").fill(PASSWORD)
    phone.button("Delete everything").click()
    expect(page.locator("#status")).to_contain_text("is deleted")
    sign_in(phone, laptop)
    page.goto(f"{site.url}/rules")
    eventually(lambda: page.evaluate("true") and histories(laptop) == [["deal"]])


def test_signing_in_names_the_win_that_would_stop_counting_and_asks_first(
    site, page, laptop, assert_accessible
):
    laptop.play(laptop.enter(site.daily()), "deal")
    guest = Board(page, site.url)
    guest.sign_in()
    game = guest.call("POST", f"/contests/{site.daily()}/games")["id"]
    won = guest.call("POST", f"/games/{game}/actions", {"actions": site.solution_of(site.daily())})
    page.goto(f"{site.url}/account")
    form = page.locator("#sign-in-form")
    form.get_by_label("Name").fill(laptop.name)
    form.get_by_label("Password").fill(PASSWORD)
    guest.button("Sign in").dblclick()
    expect(form.get_by_role("status")).to_contain_text(f"won in {won['moves']} moves")
    assert_accessible(page)
    guest.button("Stay a guest").click()
    assert laptop.leaderboard(site.daily())["entries"][0]["game"] == game
    guest.button("Sign in").click()
    guest.button("Sign in anyway").click()
    expect(page.locator(".account-link")).to_have_text(laptop.name)
    assert laptop.get(f"/games/{game}")["status"] == "won"


def test_an_account_page_left_open_exports_nobody_else(site, phone, page, laptop):
    page.goto(f"{site.url}/account")
    export = page.get_by_role("link", name="Export all my data")
    with page.expect_download() as download:
        export.click()
    assert json.loads(download.value.path().read_text())["player"]["id"] == laptop.id
    sign_in(phone, Visitor(site).register().add_password())
    address = export.get_attribute("href")
    export.click()
    expect(page.locator("#status")).to_contain_text("has become another player")
    assert page.request.get(site.url + address).status == 403
