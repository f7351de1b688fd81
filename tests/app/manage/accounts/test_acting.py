"""Nobody is acted on unawares."""

import pytest

from app.manage.accounts.credentials import issue_reset
from tests.support.visitors import PASSWORD, Visitor

pytestmark = pytest.mark.any_database


@pytest.fixture
def browser(site):
    """A guest who is known by the cookie alone."""
    visitor = Visitor(site)
    visitor.id, visitor.name = (visitor.post("/session/guest")[field] for field in ("id", "name"))
    return visitor


def reset_code(site, player):
    with site.database(writing=True) as connection:
        return issue_reset(connection, player.id, site.now)


def test_a_request_with_a_token_never_touches_the_cookie(site, browser, new_player):
    account = new_player().add_password()
    signing_in = {"name": account.name, "password": PASSWORD}
    requests = [
        (new_player(kind="bot"), "POST", "/me/delete", None),
        (new_player().add_password(), "DELETE", "/session", None),
        (new_player(kind="bot"), "POST", "/session", signing_in),
        (new_player(), "POST", "/password-reset", {"code": reset_code(site, account), "password": PASSWORD}),
        (Visitor(site, "sd_revoked"), "POST", "/session/guest", None),
    ]
    for holder, method, path, body in requests:
        response = browser.send(method, path, body, headers={"Authorization": f"Bearer {holder.token}"})
        assert (response.is_success, "set-cookie" in response.headers) == (path != "/session/guest", False), (
            path
        )
    assert browser.get("/me")["id"] == browser.id


@pytest.mark.parametrize("shown", ["someoneelse", "nobody"])
def test_a_page_acts_only_as_whom_it_shows(site, browser, new_player, shown):
    account, game = new_player().add_password(), browser.deal()
    for method, path, body in (
        ("POST", "/me/delete", None),
        ("PATCH", "/me", {"name": "Renamed"}),
        ("POST", "/leagues", {"name": "Ours"}),
        ("POST", "/session/guest", None),
        ("POST", "/session", {"name": account.name, "password": PASSWORD}),
        ("POST", "/password-reset", {"code": (code := reset_code(site, account)), "password": PASSWORD}),
    ):
        assert browser.code(method, path, body, headers={"Spider-Player": shown}) == "other_player", path
    assert browser.call("GET", f"/games/{game['id']}", headers={"Spider-Player": browser.id})
    assert browser.post("/password-reset/preview", {"code": code})["name"] == account.name


def test_a_reset_link_says_whose_it_is_and_what_will_happen_and_changes_nothing(site, browser, me, nobody):
    browser.deal(), browser.deal()
    body = {"code": reset_code(site, me)}
    preview = browser.post("/password-reset/preview", body)
    assert (preview["name"], preview["caller"]["name"], preview["merged_games"]) == (me.name, browser.name, 2)
    assert me.post("/password-reset/preview", body) == {"name": me.name, "caller": None, "merged_games": 0}
    assert browser.post("/password-reset", {**body, "password": PASSWORD})["merged_games"] == 2
    assert nobody.refusal("POST", "/password-reset/preview", body)["reason"] == "reset_link_spent"


@pytest.mark.usefixtures("rates_on")
def test_after_too_many_wrong_passwords_a_reset_link_works_at_once(site, me, nobody):
    me.add_password()
    codes = [nobody.code("POST", "/session", {"name": me.name, "password": "wrong"}) for _ in range(11)]
    assert codes[-2:] == ["unauthenticated", "rate_limited"]
    nobody.post("/password-reset", {"code": reset_code(site, me), "password": "a new password"})
    assert Visitor(site).post("/session", {"name": me.name, "password": "a new password"})["id"] == me.id
