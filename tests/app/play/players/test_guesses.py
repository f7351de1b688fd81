"""Every secret that can be guessed, each by every route that checks it."""

import pytest

from app.competition.tournaments.short_codes import make_code
from app.core.throttling.rates import GUESSES_AT_A_TIME, Rate
from app.manage.accounts.credentials import issue_reset
from app.play.players.invitations import issue_general, issue_personal
from tests.support.tournaments import a_round, hold_tournament
from tests.support.visitors import PASSWORD, Visitor, side_by_side, unique

RATES = {
    "/session": Rate.PASSWORDS,
    "/welcome": Rate.LINK_CODES,
    "/welcome/preview": Rate.LINK_CODES,
    "/players": Rate.LINK_CODES,
    "/password-reset": Rate.LINK_CODES,
    "/password-reset/preview": Rate.LINK_CODES,
    "/device-link": Rate.DEVICE_CODES,
    "/device-link/preview": Rate.DEVICE_CODES,
    "/go": Rate.SHORT_CODES,
}
pytestmark = [
    pytest.mark.any_database,
    pytest.mark.usefixtures("rates_on"),
    pytest.mark.parametrize("route", RATES),
]


@pytest.fixture
def guess(site, me, route):
    """Gives the status of the answer to a right or a wrong guess."""
    me.add_password().sign_in_as(me)

    def right_secret():
        if route == "/session":
            return me.name
        if route == "/go":
            path, _ = hold_tournament(me, a_round(site))
            with site.database(writing=True) as connection:
                return make_code(connection, path.split("/")[-1])
        if "device" in route:
            return me.post("/me/device-code", status=201)["code"]
        with site.database(writing=True) as connection:
            if "reset" in route:
                return issue_reset(connection, me.id, site.now)
            if route == "/players":
                return issue_general(connection, "Class", 1, 1000, site.now)[1]
            return issue_personal(connection, [me.id], site.now)[0]

    def send(visitor, *, right):
        secret = right_secret() if right else unique("B").replace(" ", "B")
        if route == "/go":
            return visitor.fetch("GET", f"/go/{secret}").status_code
        body = {
            "/session": {"name": secret, "password": PASSWORD},
            "/players": {"invitation": secret},
            "/password-reset": {"code": secret, "password": PASSWORD},
        }.get(route, {"code": secret} | ({"secret": "s" * 32} if "device" in route else {}))
        return visitor.send("POST", route, body).status_code

    return send


def test_right_guesses_are_not_counted_and_wrong_ones_stop_the_address(site, guess, route, monkeypatch):
    monkeypatch.setattr(RATES[route], "most", 2)
    assert all(guess(Visitor(site), right=True) < 400 for _ in range(3))
    assert [guess(Visitor(site), right=False) == 429 for _ in range(3)] == [False, False, True]
    # Or the answer would still tell a right guess from a wrong one.
    assert guess(Visitor(site), right=True) == 429


def test_one_who_keeps_mistyping_locks_out_nobody_else(site, guess, route, monkeypatch):
    assert Rate.OWN_GUESSES.most + GUESSES_AT_A_TIME < RATES[route].most
    monkeypatch.setattr(Rate.OWN_GUESSES, "most", 2)
    monkeypatch.setattr(RATES[route], "most", 3)
    clumsy = Visitor(site)
    assert [guess(clumsy, right=False) == 429 for _ in range(5)] == [False, False, True, True, True]
    assert guess(Visitor(site), right=True) < 400


def test_guesses_sent_together_all_count(site, guess, route, monkeypatch):
    monkeypatch.setattr(RATES[route], "most", 3)
    assert side_by_side(lambda: guess(Visitor(site), right=False), 10).count(429) == 7
