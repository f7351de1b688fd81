"""Someone who is invited keeps the invitation through a sign-in, and meets their friends under a name of their own."""

import pytest
from playwright.sync_api import expect

from app.core.clock import HOUR
from tests.browser.boards import Board
from tests.browser.pages import press, sign_in
from tests.browser.refreshes import refresh_now
from tests.support.challenges import challenge_by
from tests.support.tournaments import a_round, hold_tournament
from tests.support.visitors import PASSWORD, unique

pytestmark = pytest.mark.any_database


@pytest.mark.parametrize("invited_to", ["a league", pytest.param("a league's cup", marks=pytest.mark.slow)])
def test_signing_in_leads_back_to_the_invitation(site, page, me, new_player, invited_to):
    league, friend = me.post("/leagues", {"name": "Ours"}, 201), new_player().add_password()
    if invited_to == "a league":
        sign_in(page, new_player())
        address = f"/join/{league['invitation']}?by={me.id}"
    else:
        friend.post(f"/invitations/{league['invitation']}")
        address, _ = hold_tournament(me, a_round(site), name="Ours", league=league["id"])
    page.goto(site.url + address)
    page.get_by_role("link", name="sign in").click()
    page.locator("#sign-in-form").get_by_label("Name").fill(friend.name)
    page.locator("#sign-in-form").get_by_label("Password").fill(PASSWORD)
    press(page, "Sign in")
    expect(page.get_by_role("heading", level=1)).to_have_text("Ours")
    expect(page.locator("#status")).to_contain_text(f"Signed in as {friend.name}")
    assert page.url == site.url + address


def test_a_name_typed_before_play_is_kept_and_a_taken_one_is_explained_first(site, page, me):
    page.goto(f"{site.url}/contests/{(challenge := challenge_by(site, me, HOUR))}")
    field, play = page.get_by_label("Your name on the leaderboards"), page.get_by_role("link", name="Play")
    field.fill(me.name)
    play.click()
    expect(page.locator("#name-form")).to_contain_text("already has that name")
    expect(field).to_be_focused()
    field.fill(name := unique("Ada"))
    play.click()
    expect(page.locator("#entry")).to_be_visible()
    expect(page.locator("#entry-name")).to_be_hidden()
    press(page, "Start")
    Board(page, site.url).wait_for(0)
    assert [each["player"]["name"] for each in me.get(f"/contests/{challenge}/progress")["entrants"]] == [
        name
    ]


@pytest.mark.slow
def test_a_guest_is_asked_for_a_name_before_a_race_but_not_before_a_daily(site, page, me, assert_accessible):
    field = page.get_by_label("Your name, as the others know you")
    page.goto(f"{site.url}/play?contest={site.daily()}")
    expect(page.locator("#entry")).to_be_visible()
    expect(field).to_be_hidden()
    page.goto(f"{site.url}/play?contest={(challenge := challenge_by(site, me, HOUR))}")
    field.fill(me.name)
    press(page, "Start")
    expect(page.locator("#entry")).to_contain_text("already has that name")
    assert_accessible(page)
    assert me.get(f"/contests/{challenge}/progress")["entrants"] == []
    field.fill(name := unique("Ada"))
    field.press("Enter")
    Board(page, site.url).wait_for(0)
    assert [each["player"]["name"] for each in me.get(f"/contests/{challenge}/progress")["entrants"]] == [
        name
    ]


@pytest.mark.slow
def test_a_host_is_asked_for_a_name_which_copying_the_link_saves(site, new_page, me):
    sign_in(page := new_page(permissions=["clipboard-read", "clipboard-write"]), me)
    page.goto(f"{site.url}/contests/{challenge_by(site, me, HOUR)}")
    expect(page.locator("#naming")).to_contain_text(f"others see you as {me.name}")
    page.get_by_label("Your name on the leaderboards").fill(name := unique("Ada"))
    press(page, "Copy link")
    expect(page.locator(".account-link")).to_have_text(name)


@pytest.mark.slow
def test_a_name_field_stops_where_the_server_would_in_any_script(site, page):
    page.goto(f"{site.url}/leagues")
    league, own = page.get_by_label("Its name"), page.get_by_label("Your name")
    league.press_sequentially("x" * 39)
    for _ in range(2):
        page.keyboard.insert_text("🕷")
    expect(league).to_have_value("x" * 39 + "🕷")
    own.focus()
    page.keyboard.insert_text(name := "𠮷" * 17 + unique(""))
    page.keyboard.type("x")
    refresh_now(page)
    press(page, "Start")
    expect(page.get_by_role("heading", level=1)).to_have_text("x" * 39 + "🕷")
    expect(page.locator(".account-link")).to_have_text(name)
