"""A school's site behind nginx under a path, with its provider of sign-on and its chat."""

import pytest
from playwright.sync_api import expect

from tests.browser.boards import PHONE
from tests.browser.pages import at_the_provider
from tests.support.nginx import nginx
from tests.support.provider import Provider
from tests.support.receivers import Receiver
from tests.support.servers import free_port
from tests.support.sites import Site
from tests.support.visitors import PASSWORD, Visitor

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def school(new_database, tmp_path_factory):
    port = free_port()
    address = f"http://127.0.0.1:{port}/spider"
    with (
        Provider() as provider,
        Site(new_database("sqlite"), public_url=address, sign_up="invite", **provider.settings) as site,
        nginx(tmp_path_factory.mktemp("nginx"), port, site.port),
    ):
        provider.serve(address)
        provider.steer(people={"p-1": {"name": "Päivi Mäkelä"}, "t-1": {"name": "Tuula Virtanen"}})
        site.go_to(site.today)
        yield site, address


def test_one_person_on_two_devices_has_one_attempt(school, new_page, assert_accessible):
    site, address = school
    contest_page = f"{address}/contests/{site.daily()}"
    laptop, phone = new_page(), new_page(**PHONE)
    for page in (laptop, phone):
        page.goto(contest_page)
        assert_accessible(page)
        page.get_by_role("link", name="Use single sign-on").click()
        at_the_provider(page, "p-1")
        expect(page.locator(".account-link")).to_have_text("Päivi Mäkelä")
        expect(page).to_have_url(contest_page)
    laptop.locator("#page a.primary", has_text="Play").click()
    laptop.locator("#entry-start").click()
    laptop.wait_for_url("**/games/*")
    phone.reload()
    phone.locator("#page a.primary", has_text="Resume").click()
    expect(phone).to_have_url(laptop.url)

    api = f"{address}/api/v1"
    assert laptop.request.post(f"{api}/games/{phone.url.split('/')[-1]}/resign").ok
    board = laptop.request.get(f"{api}/contests/{site.daily()}/leaderboard").json()
    assert [entry["player"]["name"] for entry in board["entries"]] == ["Päivi Mäkelä"]
    assert len(laptop.request.get(f"{api}/games").json()["games"]) == 1
    laptop.goto(f"{address}/account")
    laptop.get_by_role("button", name="Sign out", exact=True).click()
    expect(laptop.get_by_role("link", name="Use single sign-on")).to_be_visible()


def test_an_operator_is_refused_uses_a_password_links_it_and_gives_a_league_a_channel(
    school, page, assert_accessible
):
    site, address = school
    with site.set_to(sign_up="open"):
        operator = Visitor(site).register(name="Teacher").as_operator()
    operator.post("/leagues", {"name": "7B"}, 201)
    page.goto(f"{address}/sso")
    at_the_provider(page, "")
    expect(page.locator("#sso-failed")).to_contain_text("did not let you in")
    assert_accessible(page)
    page.get_by_role("link", name="Sign in with a password").click()
    page.locator("#with-password summary").click()
    page.get_by_label("Name", exact=True).fill("Teacher")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_role("button", name="Sign in", exact=True).click()
    page.get_by_role("link", name="Link the accounts").click()
    at_the_provider(page, "t-1")
    page.get_by_label("The password of Teacher").fill(PASSWORD)
    assert_accessible(page)
    page.get_by_role("button", name="Link the accounts").click()
    expect(page.locator("#status")).to_contain_text("now signs you in as Teacher")

    with Receiver() as chat:
        page.goto(f"{address}/admin/announcements")
        form = page.locator("#channel-form")
        form.locator("[name=league]").select_option(index=1)
        form.get_by_label("Address").fill(chat.address("7b"))
        form.get_by_label("Why").fill("The class asked")
        form.get_by_role("button").click()
        page.get_by_role("button", name="Send a test").click()
        expect(page.locator("#channels")).to_contain_text("The test is sent.")
        assert_accessible(page)
        assert f"This is a test. Announcements will come here.\n{address}/" in chat.messages("7b")
