import re

import pytest

from app.core.clock import HOUR, SECOND
from tests.support.challenges import challenge_by
from tests.support.tournaments import a_round, hold_tournament

pytestmark = pytest.mark.any_database


def code_on(visitor, path):
    found = re.search(
        r'id="short-code"[^>]*>([^<]*)', visitor.fetch("GET", f"{path}/wall").raise_for_status().text
    )
    return found and found[1]


def led_to(visitor, code):
    response = visitor.fetch("GET", "/go", params={"code": code})
    return response.headers.get("location", response.status_code)


def test_a_short_code_leads_to_its_contest_however_it_is_typed_until_that_ends(site, me, nobody):
    challenge = challenge_by(site, me, HOUR)
    paths = [f"/contests/{challenge}", hold_tournament(me, a_round(site), a_round(site, HOUR // 2))[0]]
    codes = [code_on(nobody, path) for path in paths]
    site.now += HOUR // 3
    for path, code in zip(paths, codes, strict=True):
        assert code_on(me, path) == code
        assert led_to(nobody, code) == led_to(nobody, code.lower().replace(" ", "-")) == path
    site.now += HOUR
    assert [(led_to(nobody, code), code_on(me, path)) for path, code in zip(paths, codes, strict=True)] == [
        (404, None)
    ] * 2
    assert nobody.fetch("GET", f"/contests/{site.daily()}/wall").status_code == 404


def test_a_leagues_code_works_only_for_its_members(site, me, nobody, new_player):
    path, _ = hold_tournament(me, a_round(site), league=me.post("/leagues", {"name": "Ours"}, 201)["id"])
    code = code_on(me, path)
    assert [led_to(each, code) for each in (nobody, new_player(), me)] == [404, 404, path]


def test_everyone_gets_a_turn_on_the_wall(site, me, new_player):
    path, (only,) = hold_tournament(me, a_round(site))
    players = [new_player() for _ in range(12)]
    for player in players:
        player.enter(only)
    screens = []
    for _ in range(2):
        site.now += 8 * SECOND
        text = me.fetch("GET", f"{path}/wall").text
        screens.append({player.id for player in players if f">{player.name}<" in text})
    assert sorted(map(len, screens)) == [2, 10]
    assert screens[0] | screens[1] == {player.id for player in players}
