"""A page that is left open stays true, keeps the visitor's place, and acts only as whom it shows."""

from datetime import date

import pytest
from playwright.sync_api import expect

from app.core.clock import HOUR, MINUTE
from tests.browser.boards import PHONE
from tests.browser.pages import press, sign_in
from tests.support.challenges import challenge_by
from tests.support.sites import Site
from tests.support.visitors import PASSWORD, Visitor, unique

pytestmark = pytest.mark.any_database


def test_a_stale_account_page_does_not_delete_the_browsers_new_guest(site, page, me, new_player):
    sign_in(page, me)
    page.goto(f"{site.url}/account")
    page.get_by_text("Delete my account").click()
    sign_in(page, newcomer := new_player())
    page.on("dialog", lambda question: question.accept())
    press(page, "Delete everything")
    expect(page.locator("#status")).to_contain_text("Nothing was done")
    expect(page.locator(".account-link")).to_have_text(newcomer.name)
    expect(page.get_by_role("button", name="Delete everything")).to_be_hidden()
    assert [each.get("/me")["id"] for each in (me, newcomer)] == [me.id, newcomer.id]


@pytest.mark.slow
def test_pressing_again_while_the_next_page_loads_makes_nothing_twice(site, page, me):
    sign_in(page, me)
    page.goto(f"{site.url}/leagues")
    # An answer with no content leaves the old page on show, as a slow one does.
    page.route(f"{site.url}/leagues/*", lambda route: route.fulfill(status=204))
    page.get_by_label("Its name").fill("Once")
    page.get_by_label("Your name").fill(unique("Ada"))
    with page.expect_request(f"{site.url}/leagues/*"):
        press(page, "Start")
    press(page, "Start")
    page.evaluate("fetch('/healthz')")
    assert len(me.get("/leagues")["leagues"]) == 1


@pytest.mark.slow
def test_changing_the_view_keeps_the_place_the_focus_and_a_half_typed_name(site, new_page, me, new_player):
    for player in (me, *(new_player() for _ in range(14))):
        player.finish(site.daily())
    sign_in(page := new_page(**PHONE), me)
    page.goto(f"{site.url}/contests/{site.daily()}")
    page.get_by_label("Your name on the leaderboards").fill("Half a na")
    (tab := page.get_by_role("link", name="Around me")).scroll_into_view_if_needed()
    page.evaluate("scrollBy({top: 100, behavior: 'instant'})")
    tab.click()
    place = page.evaluate("scrollY")
    expect(page.locator("#entries tbody tr")).to_have_count(11)
    expect(tab).to_be_focused()
    expect(page.get_by_label("Your name on the leaderboards")).to_have_value("Half a na")
    assert (page.url.endswith("?view=around"), page.evaluate("scrollY")) == (True, place)
    assert place > 0


def test_a_leagues_week_and_day_are_stepped_apart(site, page, me):
    sign_in(page, me)
    page.goto(f"{site.url}/leagues/{me.post('/leagues', {'name': 'Ours'}, 201)['id']}")
    day, week = (page.locator(".stepper h2").nth(place) for place in range(2))
    shown_day, shown_week = day.inner_text(), week.inner_text()
    page.get_by_label("Earlier week").click()
    expect(week).not_to_have_text(shown_week)
    expect(day).to_have_text(shown_day)
    expect(page.get_by_label("Earlier week")).to_be_focused()


@pytest.mark.slow
def test_the_home_page_the_standings_and_a_league_follow_others_and_the_clock(site, page, me, new_player):
    league = me.post("/leagues", {"name": "Ours"}, 201)
    challenge_by(site, me, MINUTE)
    me.finish(site.daily())
    sign_in(page, me)
    home, standings, members = page, page.context.new_page(), page.context.new_page()
    for tab, address in ((home, "/"), (standings, "/standings"), (members, f"/leagues/{league['id']}")):
        tab.goto(site.url + address)
    expect(home.locator("#waiting")).to_contain_text("Your challenge")
    rival, bot = new_player(), new_player(kind="bot")
    bot.post(f"/invitations/{league['invitation']}")
    for player in (rival, bot):
        player.win(site.daily())
    site.now += 2 * MINUTE
    for tab, name in ((home, "Rank 2 of 2"), (standings, rival.name), (members, "2 members")):
        expect(tab.locator("main")).to_contain_text(name)
    expect(members.locator("#entries")).to_contain_text(bot.name)
    expect(home.locator("#waiting")).not_to_contain_text("Your challenge")
    site.next_day()
    expect(members.locator(f"a[href='/contests/{site.daily()}']")).to_be_visible()


@pytest.mark.slow
def test_dates_are_the_players_own(new_database, new_page):
    site = Site(new_database("sqlite"), timezone="Pacific/Honolulu")
    site.go_to(date(2030, 12, 24))
    with site:
        challenge = challenge_by(site, me := Visitor(site).register(), 3 * HOUR)
        site.now += 4 * HOUR
        assert "24 Dec</time>" in me.fetch("GET", "/challenges").text
        for zone, ended, closes in (
            ("Pacific/Honolulu", "24 Dec", "24 Dec 2030, 15:00"),
            ("Asia/Tokyo", "25 Dec", "10:00"),
        ):
            sign_in(page := new_page(timezone_id=zone, locale="en-GB"), me)
            page.goto(f"{site.url}/challenges")
            expect(page.locator(".items")).to_contain_text(f"ended {ended}")
            page.goto(f"{site.url}/contests/{challenge}")
            expect(page.locator("#contest")).to_contain_text(closes)


def test_a_challenge_whose_link_was_opened_is_found_again_even_by_a_newcomer(site, page, me):
    challenge = challenge_by(site, me, HOUR)
    page.goto(f"{site.url}/contests/{challenge}")
    page.wait_for_function("localStorage.getItem('spider.visits')")
    page.goto(site.url)
    page.get_by_role("link", name="Your challenges").click()
    expect(page.locator(".items li")).to_contain_text(f"from {me.name}")


@pytest.mark.slow
def test_signing_in_says_what_became_of_each_ranked_game(site, page, me, new_player):
    guest = new_player()
    guest.enter(site.daily()), guest.finish(site.daily("spider-2"))
    me.add_password().win(site.daily())
    sign_in(page, guest)
    page.goto(f"{site.url}/account")
    page.locator("#sign-in-form").get_by_label("Name").fill(me.name)
    page.locator("#sign-in-form").get_by_label("Password").fill(PASSWORD)
    press(page, "Sign in")
    for text in (
        "2 games came along",
        "your account’s game stands",
        "this browser’s game is your ranked one",
    ):
        expect(page.locator("#status")).to_contain_text(text)


@pytest.mark.slow
def test_house_players_arrive_on_an_open_empty_leaderboard_and_keep_their_places(site, page, me, new_player):
    site.wait_for_jobs()
    with site.set_to(house_players="on"):
        page.goto(f"{site.url}/contests/{(contest := challenge_by(site, me, HOUR))}")
        expect(page.locator("#entries .house")).to_have_count(3)
    me.win(contest)
    (last := new_player()).finish(contest)
    names = page.locator("#entries tbody th")
    for _ in ("drawn from the event", "drawn by the server"):
        expect(names).to_contain_text([me.name, "House", "House", "House", last.name])
        page.reload()
