from sqlalchemy import select

from app.core.db.tables import players
from app.manage.accounts.credentials import MAX_API_TOKENS, login_of
from tests.support.visitors import PASSWORD, Visitor, unique


def signed_in(site, account):
    (device := Visitor(site)).sign_in_as(account)
    return device


def test_a_guest_keeps_everything_by_adding_a_password_and_signs_in_elsewhere(site, me, nobody):
    game = me.finish(site.daily())
    me.add_password()
    nobody.post("/session", {"name": f" {me.name.upper()} ", "password": PASSWORD})
    assert nobody.leaderboard(site.daily())["me"]["game"] == game["id"]
    with site.database() as connection:
        assert connection.scalar(select(players.c.password_hash).where(players.c.id == me.id)).startswith(
            "$argon2id$"
        )


def test_a_wrong_password_an_unknown_name_and_a_guests_name_get_the_same_answer(me, new_player, nobody):
    names = [me.add_password().name, "no such name", new_player().name, "nul\0"]
    answers = [nobody.refusal("POST", "/session", {"name": name, "password": "wrong"}) for name in names]
    assert answers == [answers[0]] * 4
    assert answers[0]["code"] == "unauthenticated"


def test_changing_the_password_needs_the_old_one_and_ends_other_sign_ins(site, me):
    here, elsewhere = signed_in(site, me.add_password()), signed_in(site, me)
    assert here.code("PUT", "/me/password", {"password": "something else"}) == "forbidden"
    here.call("PUT", "/me/password", {"password": "pa\u0308ssword two", "current_password": PASSWORD})
    assert elsewhere.code("GET", "/me") == "unauthenticated"
    assert here.get("/me") == me.get("/me")
    assert Visitor(site).post("/session", {"name": me.name, "password": "pässword two"})["id"] == me.id


def test_signing_out_ends_that_sign_in_but_a_guest_is_warned_off(site, me):
    assert me.code("DELETE", "/session") == "forbidden"
    device = signed_in(site, me.add_password())
    token, device.token = device.token, None
    device.call("DELETE", "/session", status=204)
    assert (Visitor(site, token).code("GET", "/me"), dict(device.http.cookies)) == ("unauthenticated", {})


def test_a_named_token_works_until_it_is_revoked(site, me):
    site.now += 1
    made = me.post("/me/tokens", {"name": "laptop"}, 201)
    program = Visitor(site, made.pop("token"))
    assert (program.get("/me")["id"], me.get("/me/tokens")["tokens"][1]) == (me.id, made)
    me.call("DELETE", f"/me/tokens/{made['id']}", status=204)
    assert program.code("POST", "/games") == "unauthenticated"


def test_tokens_have_a_limit(me):
    for _ in range(MAX_API_TOKENS - 1):
        me.post("/me/tokens", {"name": "another"}, 201)
    assert me.code("POST", "/me/tokens", {"name": "another"}) == "limit_reached"


def test_a_name_with_a_new_emoji_signs_in_even_beside_a_revoked_token(site, new_player):
    account = new_player(name=unique("Ada \U0001fa77")).add_password()
    assert Visitor(site, "sd_revoked").sign_in_as(account)["name"] == account.name
    assert site.command("players", "ban", account.name).exit_code == 0


def test_a_real_server_hashes_a_password_with_argon2_at_the_recommended_cost(live_server):
    me = Visitor(live_server).register().add_password()
    with live_server.database() as connection:
        assert login_of(connection, me.id).password_hash.startswith("$argon2id$v=19$m=19456,t=2,p=1$")
