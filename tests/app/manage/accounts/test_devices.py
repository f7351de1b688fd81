import pytest

from app.core.clock import MINUTE
from tests.support.visitors import PASSWORD, Visitor, side_by_side

MINE, OTHER = "a-secret-of-my-own", "somebody-elses-secret"


@pytest.fixture
def owner(new_player):
    account = new_player().add_password()
    account.sign_in_as(account)
    return account


def new_code(owner):
    return owner.post("/me/device-code", status=201)["code"]


def ask(device, code, secret=MINE):
    return device.post("/device-link", {"code": code, "secret": secret})


def refusal(device, code, secret=MINE):
    return device.code("POST", "/device-link", {"code": code, "secret": secret})


def link(owner, device):
    code = new_code(owner)
    owner.post("/me/device-code/allow", {"number": ask(device, code)["number"]}, 204)
    return code, ask(device, code)["signed_in"]


def test_only_the_first_device_that_asks_gets_in_and_only_once_allowed(site, owner, nobody):
    code = new_code(owner)
    assert owner.code("POST", "/me/device-code/allow", {"number": "000"}) == "not_found"
    waiting = ask(nobody, code)
    assert (waiting["signed_in"], ask(nobody, code), refusal(nobody, code, OTHER)) == (
        None,
        waiting,
        "not_found",
    )
    assert owner.get("/me/device-code")["number"] == waiting["number"]
    assert owner.code("POST", "/me/device-code/allow", {"number": "x"}) == "not_found"
    owner.post("/me/device-code/allow", {"number": waiting["number"]}, 204)
    assert refusal(nobody, code, OTHER) == "not_found"
    tokens = side_by_side(lambda: ask(Visitor(site), code)["signed_in"]["token"], 3)
    assert sorted(Visitor(site, token).send("GET", "/me").status_code for token in tokens) == [200, 401, 401]
    assert [each["current"] for each in owner.get("/me/sign-ins")["sign_ins"]].count(False) == 1


@pytest.mark.any_database
@pytest.mark.parametrize("how", ["time", "refusal", "new code", "new password"])
def test_a_code_ends(site, owner, nobody, how):
    code = new_code(owner)
    owner.post("/me/device-code/allow", {"number": ask(nobody, code)["number"]}, 204)
    if how == "time":
        site.now += 5 * MINUTE
    elif how == "refusal":
        owner.call("DELETE", "/me/device-code", status=204)
    elif how == "new code":
        new_code(owner)
    else:
        owner.call("PUT", "/me/password", {"password": PASSWORD * 2, "current_password": PASSWORD})
    assert refusal(nobody, code) == "not_found"


def test_a_device_brings_its_guests_games_and_stays_out_once_signed_out(site, owner, new_player, nobody):
    guest = new_player()
    guest.deal()
    code, signed_in = link(owner, guest)
    assert (signed_in["id"], signed_in["merged_games"]) == (owner.id, 1)
    ids = {each["current"]: each["id"] for each in owner.get("/me/sign-ins")["sign_ins"]}
    assert owner.code("DELETE", f"/me/sign-ins/{ids[True]}") == "not_found"
    owner.call("DELETE", f"/me/sign-ins/{ids[False]}", status=204)
    assert (Visitor(site, signed_in["token"]).code("GET", "/me"), refusal(nobody, code)) == (
        "unauthenticated",
        "not_found",
    )


@pytest.mark.any_database
def test_an_api_token_cannot_make_itself_a_sign_in(me):
    assert me.code("POST", "/me/device-code") == "forbidden"


def test_a_guest_can_leave_a_borrowed_device_but_not_their_last_one(site, nobody):
    guest = Visitor(site)
    guest.post("/session/guest")
    guest.token, guest.http.cookies = next(iter(guest.http.cookies.values())), {}
    code, signed_in = link(guest, Visitor(site))
    Visitor(site, signed_in["token"]).call("DELETE", "/session", status=204)
    assert refusal(nobody, code) == "not_found"
    assert guest.code("DELETE", "/session") == "forbidden"
