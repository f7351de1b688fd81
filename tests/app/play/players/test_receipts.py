"""A request with an `Idempotency-Key` makes its thing once. The browser tests cut each form."""

import secrets

import pytest

from app.core.clock import DAY, MINUTE
from app.manage.accounts.credentials import issue_reset
from tests.support.visitors import PASSWORD, Visitor, side_by_side, unique


def keyed(key=None):
    return {"headers": {"Idempotency-Key": key or secrets.token_hex(16)}}


def test_requests_at_the_same_time_make_one_thing_and_a_key_lasts_a_day(site, me, new_player):
    key = keyed()
    (first,) = set(side_by_side(lambda: me.call("POST", "/leagues", {"name": "Ours"}, 201, **key)["id"], 4))
    assert new_player().call("POST", "/leagues", {"name": "Ours"}, 201, **key)["id"] != first
    assert me.refusal("POST", "/games", **key)["values"]["field"] == "Idempotency-Key"
    site.now += DAY
    assert me.call("POST", "/leagues", {"name": "Ours"}, 201, **key)["id"] != first


@pytest.mark.any_database
def test_a_key_must_be_long_enough_not_to_be_guessed(me):
    assert me.code("POST", "/games", **keyed("short")) == "invalid_request"
    assert me.get("/games")["games"] == []


def test_a_key_signs_in_again_only_with_its_name_for_a_short_while_and_while_its_token_stands(site):
    def register(name, key):
        return Visitor(site).send("POST", "/players", {"name": name}, **key).json()

    (name, key), (other_name, other_key) = ((unique("Ada"), keyed()) for _ in range(2))
    first, other = register(name, key), Visitor(site, register(other_name, other_key)["token"])
    assert register(unique("Bo"), key)["values"]["field"] == "Idempotency-Key"
    site.now += 14 * MINUTE
    assert register(name, key)["id"] == first["id"]
    assert Visitor(site, first["token"]).code("GET", "/me") == "unauthenticated"
    other.call("DELETE", f"/me/tokens/{other.get('/me/tokens')['tokens'][0]['id']}", status=204)
    assert register(other_name, other_key)["code"] == "name_taken"
    site.now += MINUTE
    assert register(name, key)["code"] == "name_taken"


def test_a_repeated_reset_signs_in_but_sets_no_other_password(site, me):
    with site.database(writing=True) as connection:
        code, key = issue_reset(connection, me.id, site.now), keyed()
    for password in PASSWORD, "another one altogether":
        Visitor(site).call("POST", "/password-reset", {"code": code, "password": password}, **key)
    assert (
        Visitor(site).code("POST", "/password-reset", {"code": "x", "password": PASSWORD}, **key)
        == "invalid_request"
    )
    assert Visitor(site).sign_in_as(me)["id"] == me.id


def test_a_list_that_is_sent_again_makes_nobody_twice_and_gives_working_slips(site, new_player):
    operator, key = new_player().as_operator(), keyed()
    roster = {"people": [{"name": unique("Ann")}, {"name": unique("Bo")}], "league": "7B", "reason": "Class"}
    first, second = (operator.call("POST", "/admin/rosters", roster, 201, **key) for _ in range(2))
    assert [slip["player"] for slip in first["slips"]] == [slip["player"] for slip in second["slips"]]
    assert first["league"] == second["league"]
    slip = second["slips"][1]
    assert Visitor(site).post("/welcome", {"code": slip["link"].split("#")[1]})["id"] == slip["player"]
