"""What a person does on the pages around the board."""

import re

from app.core.http.cookies import PLAIN_COOKIE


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
