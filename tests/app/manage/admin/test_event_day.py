"""What an operator does around an event."""

import re

import pytest

from app.core.clock import HOUR
from tests.support.tournaments import a_round, hold_tournament
from tests.support.visitors import PASSWORD, Visitor, unique

WHY = {"reason": "Term"}


def enrol(operator, *names):
    body = {"people": [{"name": name} for name in names], "league": unique("7B"), **WHY}
    return operator.post("/admin/rosters", body, 201)


def sign_in(site, slip):
    person = Visitor(site)
    person.id, person.token = (
        slip["player"],
        person.post("/welcome", {"code": slip["link"].split("#")[1]})["token"],
    )
    return person


def page(visitor, address, **query):
    return visitor.fetch("GET", address, params=query).raise_for_status().text


@pytest.mark.any_database
def test_the_preview_asks_about_a_total_and_catches_a_house_players_name(operator):
    file = b"Name;Points\nHouse Expert;4\nIlse Vaara;7\nOtto Ranta;5\nTotal;16"
    rows = operator.call("POST", "/admin/rosters/preview", content=file)["rows"][1:]
    assert [(row["take"], row["unclear"]) for row in rows] == [
        (False, False),
        *[(True, False)] * 2,
        (False, True),
    ]
    assert "house player" in rows[0]["note"]


def test_the_organiser_sees_who_has_signed_in_also_after_they_sign_out(site, operator):
    names = [unique(name) for name in ("Aino", "Bea", "Cai")]
    sheet = enrol(operator, *names)
    path, (only,) = hold_tournament(operator, a_round(site), league=sheet["league"])
    aino, bea = (sign_in(site, slip) for slip in sheet["slips"][:2])
    aino.enter(only)
    bea.call("DELETE", "/session", status=204)
    assert re.findall(r"<h3>(.*)</h3>\s*<p><bdi>(.*)</bdi>", page(operator, path)) == [
        ("Not signed in", names[2]),
        ("Signed in, but not started", names[1]),
        ("Started", names[0]),
    ]
    assert 'id="attendance"' not in page(aino, path)
    operator.post(f"/admin/players/{bea.id}/sign-in-link", WHY)
    assert "Signed in: 1 of 3" in page(operator, path)


def test_a_person_or_a_whole_list_is_deleted_and_nobody_else(site, operator, me):
    other = sign_in(site, enrol(operator, unique("Other"))["slips"][0])
    site.now += 1
    sheet = enrol(operator, *(unique(name) for name in ("Aino", "Bea", "Cai")))
    aino, bea, cai = (sign_in(site, slip) for slip in sheet["slips"])
    for person in (aino, bea.add_password(), cai):
        person.finish(site.daily())
    path, _ = hold_tournament(cai, a_round(site), name="Rude words")
    operator.post(f"/admin/players/{cai.id}/ban", WHY, 204)

    def newest_list():
        return re.search(r"/admin/lists/\w+/delete", page(operator, "/admin/invitations"))[0]

    outdated = newest_list()
    operator.post(f"/admin/players/{aino.id}/delete", WHY, 204)
    assert (aino.code("GET", "/me"), operator.code("POST", outdated, WHY)) == ("unauthenticated", "not_found")
    operator.post(newest_list(), WHY, 204)
    site.wait_for_database_jobs()
    assert [operator.fetch("GET", f"/admin/players/{each.id}").status_code for each in (bea, cai)] == [
        404,
        404,
    ]
    assert (operator.ranking(site.daily()), operator.get(f"/leagues/{sheet['league']}")["size"]) == ([], 1)
    assert (other.get("/me")["id"], "Rude" in me.get(path)["name"]) == (other.id, False)
    assert (
        operator.refusal("POST", f"/admin/players/{me.id}/delete", WHY)["reason"] == "only_enrolled_deleted"
    )


@pytest.mark.any_database
def test_a_leagues_page_lists_a_class_by_name(operator):
    names = [unique(each) for each in ("Sofia", "eino", "Onni", "Aino", "Väinö", "Helmi")]
    shown = page(operator, f"/leagues/{enrol(operator, *names)['league']}")
    assert sorted(names, key=shown.index) == sorted(names, key=str.lower)


@pytest.mark.any_database
def test_a_round_is_not_called_unplayed_because_its_organiser_only_watches(site, operator):
    enrolled = enrol(operator, unique("Aino"), unique("Eino"))
    winner, absent = (sign_in(site, slip) for slip in enrolled["slips"])
    path, (only,) = hold_tournament(operator, a_round(site), league=enrolled["league"])
    winner.win(only)
    assert ("not played" in page(operator, path), "not played" in page(absent, path)) == (False, True)
    operator.win(only)
    assert "won in" in page(operator, path)


@pytest.mark.any_database
def test_only_a_player_with_a_password_is_said_to_sign_in_with_a_new_name(site, operator):
    (slip,) = enrol(operator, unique("Aino"))["slips"]
    advice = "They sign in with the new name"
    assert advice not in page(operator, f"/admin/players/{slip['player']}")
    sign_in(site, slip).call("PUT", "/me/password", {"password": PASSWORD})
    assert advice in page(operator, f"/admin/players/{slip['player']}")


def test_an_operator_opens_any_leagues_tournament_but_does_not_play_in_it(site, operator, me):
    path, (only,) = hold_tournament(
        me, a_round(site), league=me.post("/leagues", {"name": "Ours"}, 201)["id"]
    )
    me.win(only)
    shown = page(operator, path)
    assert (me.name in shown, "/play?contest" in shown, path in page(operator, "/admin/groups")) == (
        True,
        False,
        True,
    )
    assert operator.refusal("POST", f"/contests/{only}/games")["reason"] == "only_members_play"
    assert operator.get("/leagues")["leagues"] == []


def test_a_ban_hides_the_name_of_the_players_cup_and_tells_them_whom_to_ask(site, operator, me, nobody):
    path, (only,) = hold_tournament(me.add_password(), a_round(site), name="Rude words")
    browser = Visitor(site)
    browser.post("/session", {"name": me.name, "password": PASSWORD})
    me.win(only)
    site.now += HOUR
    with nobody.watching(path.split("/")[-1], "tournaments") as events:
        events.until("tournament")
        operator.post(f"/admin/players/{me.id}/ban", WHY, 204)
        events.until("tournament", lambda cup: cup["name"] == f"#{cup['id'][:4].upper()}")
    for address in (path, f"{path}/wall", f"/contests/{only}"):
        assert not re.search(f"Rude words|{me.name}", page(nobody, address)), address
    assert "Rude words" in page(operator, "/admin/groups", search="rude")
    signing_in = nobody.refusal("POST", "/session", {"name": me.name, "password": PASSWORD})
    for told in (me.refusal("GET", "/me")["detail"], signing_in["detail"], page(browser, "/")):
        assert f"turn to {operator.name}" in told
    operator.post(f"/admin{path}/rename", {"name": "Kind words", **WHY}, 204)
    assert nobody.get(path)["name"] == "Kind words"


@pytest.mark.any_database
def test_the_console_offers_a_sign_in_to_a_browser_that_has_none(nobody):
    for _ in ("signed out", "a guest"):
        answer = nobody.fetch("GET", "/admin/log")
        assert (answer.status_code, 'id="sign-in-form"' in answer.text) == (401, True)
        nobody.post("/session/guest")


def test_the_search_ignores_case_and_accents_and_a_result_names_its_contest(site, operator, new_player):
    player = new_player(name=unique("Mäkelä Bjørn"))
    league = player.post("/leagues", {"name": player.name}, 201)
    path, (only,) = hold_tournament(player, a_round(site), name=player.name)
    for search in ("MÄKELÄ", "makela", "Ma\u0308kela\u0308", "bjorn"):
        assert player.id in page(operator, "/admin", search=search), search
        groups = page(operator, "/admin/groups", search=search)
        assert (league["id"] in groups, path in groups) == (True, True), search
    assert player.id not in page(operator, "/admin", search="m%a")
    for contest in (only, site.daily()):
        player.finish(contest)
    assert "Daily of " in page(operator, f"/admin/players/{player.id}")
    for shown in (
        page(operator, f"/admin/players/{player.id}"),
        page(operator, "/admin/results", contest=only),
    ):
        assert f"{player.name}</bdi> · Round 1: " in shown
