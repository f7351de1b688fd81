"""With the browser's text at twice its size, nothing reaches past the screen or out of its box."""

import pytest
from playwright.sync_api import expect

from app.core.clock import HOUR
from tests.browser.boards import DEAL, PHONE, Board
from tests.browser.pages import sign_in, visit
from tests.support.challenges import challenge_by
from tests.support.tournaments import a_round, hold_tournament
from tests.support.visitors import Visitor, unique

pytestmark = pytest.mark.slow

# Text and controls that reach out of the screen or of their box, unless a table scrolls or a line ends in an ellipsis.
SPILLING = """() => {
  const BOXES = 'button, .button, th, td, .panel, .notice, dialog, body', found = [];
  const isMeant = (node) => {
    if (!node) return false;
    const { textOverflow, overflowX } = getComputedStyle(node);
    const scrolls = overflowX === 'auto' && node.matches('table, .table-scroll');
    return scrolls || textOverflow === 'ellipsis' || isMeant(node.parentElement);
  };
  const check = (shape, parent, name) => {
    if (!parent.checkVisibility() || parent.closest('.visually-hidden, .skip-link, svg, #table, select')) return;
    const [own, box] = [shape, parent.closest(BOXES)].map((each) => each.getBoundingClientRect());
    const spills = own.right > Math.min(box.right, screen.width) + 1 || own.left < Math.max(box.left, 0) - 1;
    if (own.width && spills && !isMeant(parent)) found.push(name.trim().slice(0, 40));
  };
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), range = new Range();
  while (texts.nextNode()) {
    range.selectNode(texts.currentNode);
    if (texts.currentNode.data.trim()) check(range, texts.currentNode.parentElement, texts.currentNode.data);
  }
  for (const control of document.querySelectorAll('input, select, button, .button, .tool'))
    if (control.checkVisibility()) check(control, control.parentElement, control.outerHTML);
  if (document.documentElement.scrollWidth > screen.width) found.push('the page scrolls sideways');
  return found;
}"""


@pytest.mark.parametrize(
    "device",
    [PHONE | {"locale": "fi-FI"}, {"viewport": {"width": 1366, "height": 768}}],
    ids=["phone", "laptop"],
)
def test_nothing_overflows_at_twice_the_text_size(own_site, new_page, device):
    site, page, spilling = own_site, new_page(**device), {}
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

    def look_at(*addresses, status=200):
        for address in addresses:
            visit(page, site.url + address, status)
            look(address)

    look_at("/account", f"/join/{league['invitation']}", f"/contests/{challenge}", "/go")
    look_at("/nothing", status=404)
    assert page.evaluate("getComputedStyle(document.body).fontSize") == "32px"
    page.goto(f"{site.url}/play?contest={challenge}")
    expect(page.locator("#entry")).to_be_visible()
    look("entry")
    sign_in(page, me)
    look_at("/", "/standings", "/archive", f"/archive/{site.today}", "/games", "/statistics", "/account")
    look_at("/leagues", f"/leagues/{league['id']}", "/challenges", f"/contests/{final}", f"/contests/{first}")
    look_at("/tournaments", "/tournaments/new", cup, f"{cup}/wall")
    look_at("/rules", "/learn", "/principles/complete_runs", "/fairness", "/privacy")
    look_at(
        "/admin",
        *(
            f"/admin/{tab}"
            for tab in (f"players/{me.id}", "invitations", "groups", "announcements", "server", "log")
        ),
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
