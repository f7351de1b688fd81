"""A site that is by invitation. tests/app/web/server/test_every_route.py tries each of its routes as a stranger."""

import re

import pytest

from app.core.clock import DAY, MINUTE
from tests.support.visitors import Visitor, side_by_side, unique

WHY = {"reason": "Class 7B"}


@pytest.fixture
def operator(site, operator):
    with site.set_to(sign_up="invite"):
        yield operator


def invite(operator, uses, days=1):
    return operator.post("/admin/invitations", {"uses": uses, "days": days, **WHY}, 201)["link"].split("#")[1]


def enrol(operator, *names, **fields):
    sheet = operator.post(
        "/admin/rosters", {"people": [{"name": name} for name in names], **WHY, **fields}, 201
    )
    return [slip["link"].split("#")[1] for slip in sheet["slips"]]


def in_a_browser(site, code, browser=None, **fields):
    browser = browser or Visitor(site)
    browser.id = browser.post("/welcome", {"code": code, **fields})["id"]
    return browser


def test_a_link_lets_in_so_many_for_so_long_until_it_is_revoked(site, operator, nobody):
    code = invite(operator, uses=3)
    assert nobody.code("POST", "/welcome", {"code": code, "name": operator.name}) == "name_taken"
    first = in_a_browser(site, code, name=unique("Ann"))
    for player in (first, operator):
        assert player.refusal("POST", "/welcome", {"code": code})["reason"] == "already_in"
    assert first.deal(seed="in")["status"] == "playing"
    made = side_by_side(
        lambda: Visitor(site).send("POST", "/players", {"kind": "bot", "invitation": code}).status_code, 4
    )
    assert sorted(made) == [201, 201, 404, 404]

    expiring = invite(operator, uses=5)
    site.now += DAY
    revoked = invite(operator, uses=5)
    route = re.search(
        r"POST (/admin/invitations/\w+/revoke)",
        operator.fetch("GET", "/admin/invitations").raise_for_status().text,
    )[1]
    operator.post(route, WHY, 204)
    for spent in (code, expiring, revoked):
        assert nobody.refusal("POST", "/welcome", {"code": spent})["reason"] == "welcome_link_spent"


def test_pupils_who_share_a_computer_stay_themselves(site, operator):
    ann, bob = names = unique("Ann"), unique("Bob")
    anns, bobs = enrol(operator, *names, league="7B")
    desk = in_a_browser(site, anns.replace("l", "1").replace("-", "").upper())
    desk.finish(site.daily())
    preview = desk.post("/welcome/preview", {"code": bobs})
    assert (preview["name"], preview["caller"]["name"], preview["merged_games"]) == (bob, ann, None)
    assert in_a_browser(site, bobs, desk).get("/games")["games"] == []
    assert [(each["name"], each["size"]) for each in desk.get("/leagues")["leagues"]] == [("7B", 3)]
    desk.call("DELETE", "/session", status=204)
    assert desk.refusal("GET", "/daily")["reason"] == "invitation_only"
    assert desk.refusal("POST", "/players", {"invitation": anns})["reason"] == "link_is_personal"
    assert in_a_browser(site, anns, desk).leaderboard(site.daily())["me"]["player"]["name"] == ann


def test_a_slip_does_not_swallow_a_classmate_who_came_by_an_invitation(site, operator):
    desk, (slip,) = (
        in_a_browser(site, invite(operator, uses=1), name=(ann := unique("Ann"))),
        enrol(operator, unique("Ed")),
    )
    desk.finish(site.daily())
    assert desk.post("/welcome/preview", {"code": slip})["merged_games"] is None
    assert (in_a_browser(site, slip, desk).get("/games")["games"], desk.ranking(site.daily())) == ([], [ann])


def test_a_personal_link_ends_with_a_password_a_new_link_a_ban_or_a_month(site, operator, nobody):
    codes = enrol(operator, *(unique("Ann") for _ in range(4)))
    keen, forgetful, rude, _ = (in_a_browser(site, code) for code in codes)
    keen.add_password()
    assert operator.code("POST", f"/admin/players/{keen.id}/sign-in-link", WHY) == "forbidden"
    again = operator.post(f"/admin/players/{forgetful.id}/sign-in-link", WHY)["link"].split("#")[1]
    assert (forgetful.code("GET", "/me"), in_a_browser(site, again).id) == ("unauthenticated", forgetful.id)
    with rude.watching(site.daily()) as events:
        events.until("contest")
        operator.post(f"/admin/players/{rude.id}/ban", WHY, 204)
        site.now += MINUTE
        keen.finish(site.daily())
        events.until("closed")
    assert [nobody.code("POST", "/welcome", {"code": code}) for code in codes[:3]] == [
        "not_found",
        "not_found",
        "banned",
    ]
    site.now += 30 * DAY
    assert nobody.code("POST", "/welcome", {"code": codes[3]}) == "not_found"


def test_a_roster_makes_all_or_nobody(operator):
    ann = unique("Ann")
    for twin in (ann.upper(), operator.name):
        people = [{"name": ann}, {"name": twin}]
        assert twin in operator.refusal("POST", "/admin/rosters", {"people": people, **WHY})["detail"]
    rows = operator.call("POST", "/admin/rosters/preview", content=f"{ann}\n{operator.name}".encode())["rows"]
    assert [(row["take"], row["candidates"]) for row in rows] == [(True, []), (False, [])]


def test_a_rosters_names_are_made_to_fit(operator):
    long = "Maximiliane Wolfeschlegel-Steinhausen"
    file = f"Name;Class\nZoë Q;1\nzoë  q;2\nZoë Q 2;2\n{long};1\n;3\n".encode("cp1252")
    rows = operator.call("POST", "/admin/rosters/preview", content=file)["rows"]
    assert [(row["name"], row["take"], row["note"]) for row in rows] == [
        ("Name Class", False, "Taken for the headings."),
        ("Zoë Q", True, None),
        ("zoë q 3", True, "The same name as on line 2, so it is numbered."),
        ("Zoë Q 2", True, None),
        ("Maximiliane W.", True, f"Shortened from “{long}”."),
        ("", False, "No name that can be used."),
    ]
