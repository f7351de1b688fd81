"""Every page, on a network that drops, hangs, is slow, or has a proxy answer in the server's place."""

import re

import pytest
from fastapi.routing import iter_route_contexts
from playwright.sync_api import expect

from tests.browser.boards import DEAL, PHONE, USEFUL, Board
from tests.support.servers import eventually
from tests.support.visitors import unique

pytestmark = [pytest.mark.slow, pytest.mark.any_database]

OFFLINE = "The server cannot be reached"
NO_PAGES = re.compile(r"/(api|static|sso)|\.\w+$|/(healthz|readyz)")


@pytest.fixture
def board(new_page, network):
    """A browser that keeps the site, a game and puzzles."""
    board = Board(page := new_page(service_workers="allow", **PHONE), network.url).deal(DEAL)
    board.kept = page.url
    # First, since a worker that starts in the middle of a navigation does not get that page.
    page.wait_for_function("() => navigator.serviceWorker.controller")
    page.goto(f"{network.url}/learn")
    page.wait_for_function("() => localStorage['spider.puzzles.pack']")
    return board


def every_page(site):
    paths = {route.path for route in iter_route_contexts(site.app.routes) if "GET" in (route.methods or ())}
    return sorted(re.sub(r"\{\w+\}", "1", path) for path in paths if not NO_PAGES.search(path))


def test_every_page_is_useful_while_a_proxy_answers_502(board, network, site):
    pages = every_page(site)
    assert len(pages) > 30
    with network.spoiling("502"):
        for address in pages:
            board.page.goto(network.url + address)
            expect(board.page.locator(USEFUL).locator("visible=true").first).to_be_visible()


@pytest.mark.parametrize("fault", ["drop", "hang", "404"])
def test_each_kind_of_page_is_useful_and_comes_back_by_itself(board, network, fault, assert_accessible):
    page = board.page
    with network.spoiling(fault):
        page.goto(board.kept)
        expect(page.locator("#moves")).to_have_text("0")
        board.type("0>2:1")
        page.goto(f"{network.url}/puzzles/daily")
        expect(page.locator("#task")).to_contain_text("left.")
        page.goto(f"{network.url}/play?suits=1")
        expect(page.locator(".card:not(.down)")).to_have_count(10)
        page.goto(f"{network.url}/statistics")
        expect(page.get_by_role("heading", name=OFFLINE)).to_be_visible()
        expect(page.locator("#games li")).to_have_text(
            [re.compile("1 suit.*0 moves"), re.compile("4 suits.*1 move")]
        )
        expect(page.locator("#puzzles a")).to_have_text(["Daily puzzle", "Puzzles", "The first lesson"])
        assert_accessible(page)
    expect(page.get_by_role("heading", name="Statistics", exact=True)).to_be_visible()
    eventually(lambda: [game["moves"] for game in board.call("GET", "/games")["games"]] == [1])


def test_a_page_that_is_always_slow_shows_in_the_end_and_our_own_404_at_once(board, network):
    with network.spoiling("delay", "GET /standings"):
        board.page.goto(f"{network.url}/standings")
        expect(board.page.get_by_role("heading", name="Standings", exact=True)).to_be_visible()
    board.page.goto(f"{network.url}/nothing")
    expect(board.page.locator(".site-header nav")).to_be_visible()


@pytest.mark.parametrize("fault", ["login", "401", "portal"])
def test_a_proxys_sign_in_that_has_run_out_is_named_and_loses_no_move(board, network, fault):
    page = board.page
    page.goto(board.kept)
    board.wait_for(0)
    with network.spoiling(fault):
        board.type("0>2:1")
        expect(
            page.get_by_role("alert").filter(has_text="Your network asks you to sign in again")
        ).to_be_visible()
        board.button("Reload").click()
        expect(page.get_by_role("heading")).to_contain_text("The proxy says")
    page.goto(board.kept)
    board.wait_for(1)

    page.goto(f"{network.url}/account")
    page.get_by_label("A name for a new token").fill("laptop")
    with network.spoiling(fault):
        board.button("Make a token").click()
        expect(page.locator("#status")).to_contain_text("Your network asks you to sign in again")
        expect(board.button("Reload")).to_be_visible()


def test_the_manifest_is_fetched_with_the_cookies_that_a_proxy_asks_for(board, network):
    board.page.context.new_cdp_session(board.page).send("Page.getAppManifest")
    heads = [head for head in network.heads if head.startswith("GET /manifest")]
    assert heads
    assert all("cookie:" in head.lower() for head in heads)


def test_a_form_sent_before_the_scripts_have_come_waits_for_them(page, network):
    with network.spoiling("delay", "/pages/forms\\.") as spoiling:
        page.goto(f"{network.url}/leagues", wait_until="commit")
        page.get_by_label("Its name").fill("Early birds")
        page.get_by_label("Your name").fill(unique("Ada"))
        page.get_by_role("button", name="Start", exact=True).click()
    expect(page.locator("h1")).to_have_text("Early birds")
    assert spoiling.spoilt
