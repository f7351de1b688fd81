"""With the browser's text at twice its size, nothing reaches past the screen or out of its box."""

import pytest
from playwright.sync_api import expect

from app.core.clock import HOUR
from tests.browser.boards import DEAL, PHONE, Board
from tests.browser.test_open_pages import challenge_by
from tests.browser.test_pages import sign_in
from tests.browser.test_translations import SPILLING
from tests.support.tournaments import a_round, hold_tournament
from tests.support.visitors import Visitor, unique

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    "device",
    [PHONE | {"locale": "fi-FI"}, {"viewport": {"width": 1366, "height": 768}}],
    ids=["phone", "laptop"],
)
def test_nothing_overflows_at_twice_the_text_size(shared_site, new_page, device):
    site, page, spilling = shared_site("sqlite"), new_page(**device), {}
    # The browser's own setting, which media queries follow too.
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 32, "fixed": 26}})
    me, final = Visitor(site).register(name=unique("Åsa")).as_operator(), site.daily()
    game, league = me.win(final), me.post("/leagues", {"name": "Kerho"}, 201)
    site.next_day()
    me.win(site.daily())
    cup, (first, _) = hold_tournament(me, a_round(site), a_round(site, HOUR), best_of=1, league=league["id"])
    me.win(first)
    challenge = challenge_by(site, me, HOUR // 2)

    def look(name):
        page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
        if found := page.evaluate(SPILLING):
            spilling[name] = found

    def visit(*addresses):
        for address in addresses:
            page.goto(site.url + address)
            look(address)

    visit("/account", f"/join/{league['invitation']}", f"/contests/{challenge}", "/go", "/nothing")
    assert page.evaluate("getComputedStyle(document.body).fontSize") == "32px"
    page.goto(f"{site.url}/play?contest={challenge}")
    expect(page.locator("#entry")).to_be_visible()
    look("entry")
    sign_in(page, me)
    visit("/", "/standings", "/archive", f"/archive/{site.today}", "/games", "/statistics", "/account")
    visit("/leagues", f"/leagues/{league['id']}", "/challenges", f"/contests/{final}", f"/contests/{first}")
    visit("/tournaments", "/tournaments/new", cup, f"{cup}/wall")
    visit("/rules", "/principles", "/principles/complete_runs", "/fairness", "/privacy")
    visit(
        "/admin", *(f"/admin/{tab}" for tab in (f"players/{me.id}", "invitations", "groups", "server", "log"))
    )
    page.goto(f"{site.url}/games/{game['id']}/replay")
    expect(page.locator("#transport")).not_to_have_attribute("inert", "")
    look("replay")
    Board(page, site.url).deal(DEAL)
    look("board")
    for key in "nm?":
        page.keyboard.press("Escape")
        page.keyboard.press(key)
        expect(page.locator("dialog[open]")).to_be_visible()
        look(f"the dialog of {key}")
    assert spilling == {}
