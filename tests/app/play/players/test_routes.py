from sqlalchemy import select

from app.core.db.tables import tokens
from tests.support.visitors import Visitor, side_by_side, unique


def test_a_token_stands_for_its_player_and_is_stored_only_as_a_hash(site, new_player):
    bot = new_player(name=unique("Ada"), kind="bot")
    assert bot.get("/me") == {
        "id": bot.id,
        "name": bot.name,
        "kind": "bot",
        "has_password": False,
        "sso": False,
        "invited": False,
        "operator": False,
    }
    with site.database() as connection:
        assert bot.token not in str(
            connection.execute(select(tokens).where(tokens.c.player_id == bot.id)).one()
        )


def test_a_name_is_taken_whatever_its_case(nobody, new_player, me):
    name = new_player(name=unique("Väinö")).name
    assert nobody.code("POST", "/players", {"name": name.upper()}) == "name_taken"
    assert me.code("PATCH", "/me", {"name": name.lower()}) == "name_taken"
    assert me.call("PATCH", "/me", {"name": me.name.upper()})["name"] == me.name.upper()


def test_of_several_who_ask_for_one_name_at_once_one_gets_it(nobody):
    name = unique("Twin")
    statuses = side_by_side(lambda: nobody.send("POST", "/players", {"name": name}).status_code, 6)
    assert sorted(statuses) == [201] + [409] * 5


def test_a_browser_becomes_one_guest_with_a_cookie_that_scripts_cannot_read(nobody):
    response = nobody.send("POST", "/session/guest")
    assert "HttpOnly" in response.headers["set-cookie"]
    assert "SameSite=lax" in response.headers["set-cookie"]
    assert nobody.post("/session/guest") == nobody.get("/me") == response.json()


def test_a_proxys_own_password_does_not_hide_the_cookie(nobody):
    guest = nobody.post("/session/guest")
    assert nobody.call("GET", "/me", headers={"Authorization": "Basic YTpi"}) == guest


def test_a_wrong_token_is_an_error_even_where_none_is_needed_but_an_old_cookie_is_not(site, nobody):
    assert Visitor(site, "sd_wrong").code("GET", "/daily") == "unauthenticated"
    assert nobody.call("GET", "/daily", headers={"Cookie": "spider_session=sd_wrong"})["contests"]


def test_nobody_takes_a_house_players_name_in_any_language(me, nobody):
    assert nobody.code("POST", "/players", {"name": "house  EXPERT"}) == "name_taken"
    assert me.code("PATCH", "/me", {"name": "Talon mestari"}) == "name_taken"
