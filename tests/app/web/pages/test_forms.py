"""What forms promise: the limits of their fields, and where a sign-in leads."""

import re
from html.parser import HTMLParser

import pytest

from app.core.clock import HOUR
from tests.support.tournaments import a_round, hold_tournament

pytestmark = pytest.mark.any_database

# Where a field goes that its form does not say, by the id of the field or else of its form, and its name.
_SENT_BY_A_SCRIPT = {
    "own-name": ("PATCH /me", "name"),
    "entry-name": ("PATCH /me", "name"),
    "seed": ("POST /games", "seed"),
    "roster-form league": ("POST /admin/rosters", "league"),
    "roster-form reason": ("POST /admin/rosters", "reason"),
}


class TextFields(HTMLParser):
    """Each field that can be typed in, as its limit, its route and its name there. A search has no route."""

    def __init__(self, html):
        super().__init__()
        self.form, self.found = {}, []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        field = dict(attrs)
        if tag == "form":
            self.form = field
        is_text = tag == "input" and field.get("type", "text") in ("text", "password", "search")
        if is_text and "readonly" not in field:
            keys = (field.get("id"), field.get("name"), f"{self.form.get('id')} {field.get('name')}")
            special = [_SENT_BY_A_SCRIPT[key] for key in keys if key in _SENT_BY_A_SCRIPT]
            route, name = special[0] if special else (self.form.get("data-api"), field["name"])
            self.found.append((int(field["maxlength"]), route, name))


def is_too_long(visitor, address, route, name, length):
    text = "x" * length
    if not route:
        return visitor.fetch("GET", address, params={name: text}).status_code == 422
    body = {name: text}
    if name == "seed":
        return visitor.send("POST", "/games", body).status_code == 422
    # The unknown field has the request refused in any case, so that nothing is changed.
    refusal = visitor.refusal(*route.split(), body | {"unknown": 1})
    return bool(re.search(rf"\b{name}: must have", refusal["detail"]))


def test_every_text_field_takes_exactly_what_the_server_takes(site, me, new_player, nobody):
    league, guest = me.as_operator().post("/leagues", {"name": "Ours"}, 201), new_player()
    tournament, (contest, _) = hold_tournament(me, a_round(site), a_round(site, HOUR))
    guest.finish(contest)
    visits = {
        nobody: ["/", "/play", "/account", "/welcome", "/reset", "/go", "/leagues", "/tournaments/new"],
        guest: ["/account", f"/join/{league['invitation']}", f"/contests/{contest}"],
        me: ["/account", tournament, "/admin", "/admin/invitations", "/admin/groups", "/admin/announcements"],
    }
    visits[me] += [f"/admin/players/{guest.id}", f"/admin/results?contest={contest}"]
    fields = {
        (limit, route, name): address
        for visitor, addresses in visits.items()
        for address in addresses
        for limit, route, name in TextFields(visitor.fetch("GET", address).text).found
    }
    assert (40, "POST /leagues", "name") in fields
    wrong = [
        (address, route, name, limit)
        for (limit, route, name), address in fields.items()
        if [is_too_long(me, address, route, name, length) for length in (limit, limit + 1)] != [False, True]
    ]
    assert wrong == []


@pytest.mark.parametrize(
    "address",
    ["https://elsewhere.example", "//elsewhere.example", "/\\elsewhere.example", "/\t/elsewhere.example",
     "/../other-site", "/%2e%2e/other-site", "/join/{token}", "/?x={token}", "/account", "/" + "x" * 1000],
)  # fmt: skip
def test_a_sign_in_leads_back_only_to_a_page_of_this_site(nobody, address):
    def way_back(wanted):
        return re.findall(
            r'data-then="([^"]*)"', nobody.fetch("GET", "/account", params={"next": wanted}).text
        )

    assert (way_back(address), way_back("/join/abc?by=def")) == ([], ["/join/abc?by=def"])
