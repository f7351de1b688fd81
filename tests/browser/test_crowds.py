"""What a page does so that hundreds of them at one address stay light."""

import pytest
from playwright.sync_api import expect

from tests.browser.boards import DEAL, Board
from tests.browser.pages import sign_in
from tests.support.servers import eventually
from tests.support.tournaments import a_round, hold_tournament

pytestmark = [pytest.mark.slow, pytest.mark.any_database]

# Timers of five seconds or more are noted, and run when the test says so.
_HOLD_LONG_TIMERS = """
  const real = setTimeout;
  window.held = [];
  window.setTimeout = (run, ms, ...given) =>
    ms >= 4900 && new Error().stack.includes(%r) ? -held.push({run, ms}) : real(run, ms, ...given);
"""


def resign(page):
    page.keyboard.press("m")
    page.locator("#menu").get_by_text("Resign", exact=True).press("Enter")
    expect(page.locator("#question")).to_be_visible()
    page.locator("#question").get_by_role("button", name="Resign").press("Enter")


def in_a_round(page, site, me):
    _, (race,) = hold_tournament(me, a_round(site))
    sign_in(page, me)
    page.goto(f"{site.url}/games/{me.play(me.enter(race), 'deal')['id']}")
    Board(page, site.url).wait_for(1)
    return race


def test_the_race_and_the_ending_share_one_stream_which_keeps_the_rank_live(page, site, me, new_player):
    streams = []
    page.on("request", lambda request: "/events?" in request.url and streams.append(request.url))
    race = in_a_round(page, site, me)
    new_player().finish(race, "deal", "deal")
    expect(page.locator("#race")).to_contain_text("resigned")
    resign(page)
    expect(page.locator("#ending-rank")).to_contain_text("Rank 1 of 2")
    new_player().finish(race)
    expect(page.locator("#ending-rank")).to_contain_text("Rank 2 of 3")
    assert streams == [f"{site.url}/api/v1/contests/{race}/events?brief=true"]


def test_a_refused_stream_is_tried_again_ever_later(page, site, me):
    page.add_init_script(_HOLD_LONG_TIMERS % "events.js")
    page.route("**/api/v1/contests/*/events*", lambda route: route.fulfill(status=429))
    in_a_round(page, site, me)
    for tries, least in enumerate([5, 10, 20, 40, 80, 120, 120], 1):
        page.wait_for_function("(tries) => held.length === tries", arg=tries)
        assert least <= page.evaluate("held.at(-1).ms") / 1000 <= 2 * least
        page.evaluate("held.at(-1).run()")


def test_the_ending_shows_at_once_and_says_so_when_the_coach_is_long(page, site, me):
    site.wait_for_expert()
    asked = []
    page.add_init_script(_HOLD_LONG_TIMERS % "fetchReport")
    page.route("**/report?*", lambda route: asked.append(route), times=1)
    in_a_round(page, site, me)
    resign(page)
    expect(page.locator("#ending-next")).to_have_text("Back to the tournament")
    expect(page.locator("#ending-coach")).to_have_text("The coach is looking at your game…")
    page.evaluate("held[0].run()")
    expect(page.locator("#ending-coach")).to_contain_text("The coach is busy")
    eventually(lambda: page.evaluate("1") and asked)[0].continue_()
    expect(page.locator("#ending-coach")).to_contain_text("Coach:")


def test_the_offline_copy_is_fetched_later_and_the_next_page_keeps_to_that_time(new_page, site):
    page = new_page(service_workers="allow", offline_copy_at_once=False)
    page.add_init_script("navigator.serviceWorker.register = async () => (window.askedAt = Date.now())")
    began = page.evaluate("Date.now()")
    Board(page, site.url).deal(DEAL)
    due_at = page.wait_for_function("() => Number(localStorage['spider.offline-copy'])").json_value()
    assert began + 5000 <= due_at <= page.evaluate("Date.now()") + 25_000
    page.clock.install()
    page.goto(f"{site.url}/rules")
    assert page.evaluate("Number(localStorage['spider.offline-copy'])") == due_at
    page.clock.run_for(25_000)
    assert page.wait_for_function("() => window.askedAt").json_value() > due_at - 1000


def test_a_time_for_the_offline_copy_that_passed_weeks_ago_is_due_at_once(new_page, site):
    page = new_page(service_workers="allow", offline_copy_at_once=False)
    page.add_init_script("localStorage['spider.offline-copy'] = Date.now() - 30 * 86_400_000")
    page.add_init_script("navigator.serviceWorker.register = async () => (window.asked = true)")
    page.goto(f"{site.url}/rules")
    assert page.wait_for_function("() => window.asked").json_value()
