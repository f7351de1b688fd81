"""What a person does on the pages around the board."""

import re

from app.core.http.cookies import PLAIN_COOKIE
from tests.browser.boards import PHONE

FINNISH_PHONE = PHONE | {"locale": "fi-FI"}
# Whatever reaches past the screen, or holds text wider than itself. A table that scrolls may do both.
SPILLING = """() => [...document.querySelectorAll('body *')].filter((node) => {
  if (!node.checkVisibility()) return false;
  if (node.closest('.table-scroll, .visually-hidden, .skip-link, svg, #table, select')) return false;
  const { overflowX, display } = getComputedStyle(node);
  const spills = overflowX === 'visible' && display !== 'inline' && node.matches('a, button, th, h1, h2, dt, label');
  return node.getBoundingClientRect().right > screen.width + 1 || (spills && node.scrollWidth > node.clientWidth + 1);
}).map((node) => `${node.tagName}: ${node.textContent.trim().slice(0, 40)}`)"""


def sign_in(page, player):
    page.context.clear_cookies(name=re.compile(PLAIN_COOKIE))
    page.context.add_cookies([{"name": PLAIN_COOKIE, "value": player.token, "url": player.server.url}])


def visit(page, address, status=200):
    """A page that says what went wrong would pass most checks of the page that was meant."""
    assert page.goto(address).status == status, address


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def at_the_provider(page, subject):
    page.get_by_label("User").fill(subject)
    page.get_by_role("button", name="Continue").click()
