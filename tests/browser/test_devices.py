"""Continuing on another device, a free game's own time, and what a browser is asked to keep."""

import re
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from app.core.clock import DAY, MINUTE, SECOND
from tests.browser.boards import DEAL, PHONE, Board
from tests.support.deals import EASY, EASY_WIN

pytestmark = [pytest.mark.slow, pytest.mark.any_database]


def test_a_guest_continues_on_a_phone_that_both_sides_allow_and_can_sign_it_out(
    new_page, network, assert_accessible
):
    laptop = Board(new_page(), network.url).deal(DEAL)
    android = "Mozilla/5.0 (Android 14; Mobile; rv:130.0) Gecko/130.0 Firefox/130.0"
    phone, game = Board(new_page(**PHONE, user_agent=android), network.url), laptop.game_id
    laptop.page.goto(f"{network.url}/account")
    laptop.button("Continue on another device").dblclick()
    expect(code := laptop.page.locator("#device-code")).to_have_text(re.compile(r"\w{4}-\w{4}"))
    assert_accessible(laptop.page)

    phone.page.goto(f"{network.url}/account")
    phone.page.get_by_role("link", name="Sign in with a code").click()
    for typed, said in (
        ("nonsense", "This code is wrong"),
        (code.inner_text().lower().replace("-", " "), "signs you in as"),
    ):
        phone.page.get_by_label("The code that it shows").fill(typed)
        phone.page.keyboard.press("Enter")
        expect(phone.page.locator("#device-status")).to_contain_text(said)
    assert_accessible(phone.page)
    phone.button("Sign in").click()
    expect(number := phone.page.locator("#number")).to_have_text(re.compile(r"\d{3}"))
    expect(laptop.page.locator("#device-status")).to_contain_text(
        re.compile(f"Firefox Mobile · Android asks.*number {number.inner_text()}")
    )
    assert_accessible(laptop.page)
    assert_accessible(phone.page)
    assert phone.call("GET", "/me")["code"] == "unauthenticated"
    with network.spoiling("drop", "/device-link$", after=True):
        laptop.button("Allow").click()
        expect(laptop.page.locator("#device-status")).to_have_text("The other device is signed in.")
    expect(phone.page.locator("#status")).to_contain_text("Signed in as")
    assert phone.call("GET", f"/games/{game}")["id"] == game

    phone.page.goto(f"{network.url}/account")
    laptop.page.reload()
    laptop.button("Sign it out").click()
    expect(laptop.page.locator("#devices li")).to_have_count(1)
    phone.button("Continue on another device").click()
    expect(phone.page.locator("#status")).to_contain_text("this browser has been signed out")


def test_a_free_game_keeps_its_devices_time_and_date_through_a_cut(page, network, site):
    board = Board(page, network.url)
    board.sign_in()
    page.clock.install()

    def wait(ms):
        site.now += ms
        page.clock.fast_forward(ms)

    def send_slowly(route):
        wait(4 * SECOND)
        route.continue_()

    with network.spoiling("drop", "/api/"):
        page.goto(f"{network.url}/play?suits=4&seed=spider")
        expect(page.locator(".card:not(.down)")).to_have_count(10)
        page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
        site.now += MINUTE
        board.type("0>3:1")
        for action in ["undo", "redo"] * 4:
            wait(10 * MINUTE)
            board.type(action)
        page.keyboard.press("m")
        page.locator("#menu").get_by_text("Resign", exact=True).press("Enter")
        wait(MINUTE)
        page.locator("#question").get_by_role("button", name="Resign").press("Enter")
        shown = page.locator("#time").inner_text()
        assert shown.startswith("18:")
        wait(2 * DAY)
        # The seconds that the deal takes to arrive must not be taken from the first move.
        page.route("**/api/v1/games", send_slowly)
    page.clock.resume()
    board.wait_for(9)
    expect(page.locator("#ending-text")).to_contain_text(shown)
    game = board.game()
    assert (game["origin"], game["started_at"][:10]) == ("dealt", str(site.today - timedelta(2)))
    page.goto(f"{network.url}/games/{game['id']}/replay?at=9")
    expect(page.locator("#time")).to_have_text(shown)


def test_a_guest_with_a_win_is_offered_once_to_keep_it(page, site):
    page.add_init_script("navigator.storage.persist = async () => (sessionStorage.asked = true)")
    board, offer = Board(page, site.url).deal(EASY, EASY_WIN[:-1]), page.locator("#keep-offer")
    address = page.url
    page.goto(site.url)
    expect(offer).to_be_hidden()
    page.goto(address)
    board.wait_for(len(EASY_WIN) - 1)
    board.play(EASY_WIN[-1:], by=board.type)
    page.goto(site.url)
    expect(offer).to_contain_text("Keep them")
    assert page.evaluate("sessionStorage.asked")
    page.reload()
    expect(offer).to_be_hidden()
