"""Single sign-on against a real provider, by a client that keeps cookies as a browser does."""

import html
import socket
from urllib.parse import parse_qs, urlsplit

import httpx
import pytest

from app.core.clock import DAY, MINUTE
from app.core.db.tables import metadata, sso_waits
from app.manage.accounts.pruning import abandoned_guests
from tests.support.servers import NO_CERTIFICATES, free_port
from tests.support.visitors import PASSWORD, Visitor, side_by_side, unique

pytestmark = pytest.mark.slow


class Device(Visitor):
    def __init__(self, site):
        super().__init__(site)
        self.http.follow_redirects = True

    def as_guest(self):
        guest = self.post("/session/guest")
        self.id, self.name = guest["id"], guest["name"]
        return self

    def visit_provider(self, subject, back="/rules"):
        """The address to which the provider sends the browser back."""
        for cookie in list(self.http.cookies.jar):
            if cookie.name.startswith("_session"):
                self.http.cookies.jar.clear(cookie.domain, cookie.path, cookie.name)
        login = self.http.get("/sso", params={"next": back})
        answer = self.http.post(login.url, data={"user": subject}, follow_redirects=False)
        return self.http.get(answer.headers["location"], follow_redirects=False).headers["location"]

    def sign_on(self, subject, back="/rules"):
        return self.http.get(self.visit_provider(subject, back))

    def signed_on(self, subject):
        assert self.sign_on(subject).url.path == "/rules"
        return self.get("/me")


@pytest.fixture
def person(provider):
    people = {}

    def add(**claims):
        people[subject := unique("subject")] = claims
        provider.steer(people=people)
        return subject

    return add


def assert_failed(device, page, status, words):
    assert (page.status_code, page.headers["content-type"][:9]) == (status, "text/html")
    assert words in html.unescape(page.text)
    assert device.code("GET", "/me") == "unauthenticated"


def test_a_person_is_one_player_whatever_they_are_called(site, person):
    name = unique("Ada")
    ada, namesake = person(name=name), person(name=name.upper())
    first = Device(site).signed_on(ada)
    assert (first["name"], first["sso"], first["has_password"]) == (name, True, False)
    assert Device(site).signed_on(namesake)["name"] == f"{name.upper()} 2"
    assert Device(site).signed_on(ada) == first


def test_a_name_is_never_a_way_into_its_owners_account(site, person, me):
    me.add_password()
    newcomer = Device(site).signed_on(person(name=me.name, preferred_username=me.name))
    assert (newcomer["name"], me.get("/me")["sso"]) == (f"{me.name} 2", False)


def test_first_sign_ins_at_the_same_time_make_one_player(site, person):
    subject = person(name=unique("Ada"))
    assert len(set(side_by_side(lambda: Device(site).signed_on(subject)["id"], 3))) == 1


def test_guests_games_come_along_and_a_second_attempt_is_asked_about(site, person):
    subject, laptop, phone = person(name=unique("Ada")), Device(site).as_guest(), Device(site).as_guest()
    counted, second = laptop.finish(site.daily(), "deal"), phone.finish(site.daily(), "deal", "deal")
    ada = laptop.signed_on(subject)
    assert ada["name"].startswith("Ada")
    question = phone.sign_on(subject)
    assert "1 result stops counting" in question.text
    assert (phone.get("/me")["id"], phone.leaderboard(site.daily())["total"]) == (phone.id, 2)

    cookies, key = httpx.Cookies(phone.http.cookies), {"Idempotency-Key": "k" * 32}
    assert phone.call("POST", "/session/sso", headers=key)["merged_games"] == 1
    # As if that answer had been lost.
    phone.http.cookies = cookies
    assert phone.call("POST", "/session/sso", headers=key)["id"] == ada["id"]
    assert [entry["game"] for entry in phone.leaderboard(site.daily())["entries"]] == [counted["id"]]
    assert {game["id"] for game in phone.get("/games")["games"]} == {counted["id"], second["id"]}


def test_an_account_is_linked_only_with_its_password(site, person):
    subject, device = person(name=unique("Ada")), Device(site).as_guest().add_password()
    assert device.code("POST", "/me/sso", {"password": PASSWORD}) == "not_found"
    assert "Link the accounts" in device.sign_on(subject).text
    assert device.refusal("POST", "/me/sso", {"password": "wrong"})["reason"] == "wrong_password"
    assert device.post("/me/sso", {"password": PASSWORD})["sso"]
    elsewhere = Device(site).signed_on(subject)
    assert (elsewhere["id"], elsewhere["name"], elsewhere["has_password"]) == (device.id, device.name, True)


@pytest.mark.any_database
def test_a_question_can_be_declined_and_runs_out(site, person):
    subject, device = person(name=unique("Bo")), Device(site).as_guest().add_password()
    device.sign_on(subject)
    site.now += 11 * MINUTE
    assert device.refusal("POST", "/session/sso")["reason"] == "sso_expired"
    assert "has run out" in device.http.get("/sso/question").text
    device.sign_on(subject)
    bo = device.post("/session/sso")
    assert (bo["name"][:2], bo["merged_games"]) == ("Bo", 0)

    other = Device(site).as_guest().add_password()
    assert f"already belongs to the player {bo['name']}" in other.sign_on(subject).text
    assert other.refusal("POST", "/me/sso", {"password": PASSWORD})["reason"] == "sso_linked_already"


def test_deleting_a_player_leaves_nothing_that_names_their_person(site, person):
    linked, asked = person(), person()
    one, other = Device(site), Device(site).as_guest().add_password()
    one.signed_on(linked)
    one.finish(site.daily(), "deal")
    other.sign_on(asked)

    def stored():
        with site.database() as connection:
            rows = str([connection.execute(table.select()).all() for table in metadata.sorted_tables])
            return linked in rows, asked in rows, len(connection.execute(sso_waits.select()).all())

    assert stored() == (True, True, 0)
    one.post("/me/delete", status=204)
    other.post("/me/delete", {"password": PASSWORD}, 204)
    assert stored() == (False, False, 1)
    site.next_day()
    Device(site).signed_on(person())
    assert stored() == (False, False, 0)


def test_a_player_of_the_provider_is_no_guest(site, person, me):
    subject, device = person(name=unique("Ada")), Device(site)
    ada = device.signed_on(subject)
    device.deal(seed="kept")
    assert "You are a guest" not in device.http.get("/account").text
    assert device.get("/me/export")["single_sign_on"][0]["subject"] == subject
    with site.database() as connection:
        assert ada["id"] not in connection.scalars(abandoned_guests(site.now + DAY)).all()
    # The next person at a shared computer gets none of it.
    assert device.signed_on(person())["id"] != ada["id"]
    assert device.get("/games")["games"] == []
    device.signed_on(subject)
    assert (
        device.post("/session", {"name": me.add_password().name, "password": PASSWORD})["merged_games"] == 0
    )
    device.call("DELETE", "/session", status=204)
    device.signed_on(subject)
    with site.set_to(oidc_issuer=None):
        assert device.code("DELETE", "/session") == "forbidden"
    device.call("DELETE", "/session", status=204)
    assert site.command("players", "ban", ada["id"]).exit_code == 0
    assert_failed(device, device.sign_on(subject), 403, "banned")


def test_by_invitation_only_the_providers_people_get_in_and_each_has_one_attempt(site, person, me, nobody):
    link = me.as_operator().post("/admin/invitations", {"reason": "Bots", "uses": 5, "days": 1}, 201)["link"]
    code, subject, device = link.split("#")[1], person(name=unique("Ada")), Device(site)
    with site.set_to(sign_up="invite"):
        assert 'href="/sso?next=/standings"' in device.http.get("/standings").text
        assert device.code("POST", "/session/guest") == "unauthenticated"
        assert device.refusal("POST", "/welcome", {"code": code})["reason"] == "sso_only"
        assert nobody.refusal("POST", "/players", {"invitation": code})["reason"] == "sso_only"
        nobody.register(invitation=code, kind="bot")
        ada = device.signed_on(subject)
        device.finish(site.daily(), "deal")
        device.post("/me/delete", status=204)
        assert_failed(device, device.sign_on(subject), 403, "begin anew in 13 hours")
        site.next_day()
        assert device.signed_on(subject)["id"] != ada["id"]


@pytest.mark.any_database
def test_it_comes_back_to_a_page_of_this_site_only(site, person):
    subject, device = person(), Device(site)
    assert device.sign_on(subject, "/standings?period=month").url == f"{site.url}/standings?period=month"
    elsewhere = f"127.0.0.1:{free_port()}"
    for back in (f"http://{elsewhere}/", f"//{elsewhere}", f"/\\{elsewhere}", "/../x", "/sso", "/a\r\nb: c"):
        answer = device.http.get(device.visit_provider(subject, back), follow_redirects=False)
        assert answer.headers["location"] == "/", back


@pytest.mark.any_database
def test_an_answer_works_once_and_in_the_browser_that_asked(site, person):
    subject, device, other = person(), Device(site), Device(site)
    asked = parse_qs(urlsplit(device.http.get("/sso", follow_redirects=False).headers["location"]).query)
    assert (asked["code_challenge_method"], asked["scope"]) == (["S256"], ["openid profile"])
    callback, in_second_tab = device.visit_provider(subject), device.visit_provider(subject)
    assert_failed(other, other.http.get(callback), 403, "begun in another browser")
    other.http.cookies = httpx.Cookies(device.http.cookies)
    assert [device.http.get(each).url.path for each in (callback, in_second_tab)] == ["/rules"] * 2
    assert_failed(other, other.http.get(callback), 403, "has been used already")
    for _ in range(5):
        device.http.get("/sso", follow_redirects=False)
    assert sum("_sso_" in cookie.name for cookie in device.http.cookies.jar) == 3


@pytest.mark.any_database
def test_a_token_for_another_nonce_is_refused(site, person):
    device = Device(site)
    callback = device.visit_provider(person())
    (cookie,) = (each for each in device.http.cookies.jar if "_sso_" in each.name)
    cookie.value = "0" + cookie.value
    assert_failed(device, device.http.get(callback), 403, "could not be verified")


@pytest.mark.any_database
def test_new_keys_are_followed_and_a_token_that_they_did_not_sign_is_refused(site, provider, person):
    subject, device = person(), Device(site)
    ada = Device(site).signed_on(subject)
    old_keys = httpx.get(f"{provider.url}/jwks", timeout=60, verify=NO_CERTIFICATES).json()
    provider.serve(site.url)
    assert Device(site).signed_on(subject) == ada
    provider.steer(answers={"/jwks": {"status": 200, "body": old_keys}})
    assert_failed(device, device.sign_on(subject), 403, "keys may just have changed")


@pytest.mark.any_database
def test_a_provider_that_never_tells_the_name_still_signs_the_person_in(site, provider, person, monkeypatch):
    monkeypatch.setattr("app.manage.sso.provider.NAME_SECONDS", 0.1)
    subject = person(name=(name := unique("Ada")))
    provider.steer(answers={"/me": {"hangs": True}})
    player = Device(site).signed_on(subject)
    assert (player["sso"], player["name"] == name) == (True, False)


@pytest.mark.any_database
def test_a_provider_that_refuses_or_misbehaves_gets_a_clear_page(site, provider, person, capfd):
    subject, device = person(), Device(site)
    refused = device.sign_on("")
    assert_failed(device, refused, 403, "did not let you in")
    assert 'href="/sso?next=/rules"' in refused.text
    with site.set_to(oidc_client_secret="a wrong secret"):
        assert_failed(device, device.sign_on(subject), 403, "not set up for each other")
    provider.steer(answers={"/token": {"status": 502, "body": "Bad gateway"}})
    assert_failed(device, device.sign_on(subject), 503, "does not answer")
    discovery = "/.well-known/openid-configuration"
    real = httpx.get(provider.url + discovery, timeout=60, verify=NO_CERTIFICATES).json()
    for body in (
        "text",
        [],
        {},
        real | {"issuer": site.url},
        real | {"token_endpoint": "http://id.invalid/"},
    ):
        provider.steer(answers={discovery: {"status": 200, "body": body}})
        assert_failed(device, device.http.get("/sso"), 403, "not set up for each other")
    log = capfd.readouterr().err
    assert "invalid_client" in log
    assert "a wrong secret" not in log


@pytest.mark.any_database
def test_while_the_provider_is_down_or_silent_an_operators_password_works(site, me, monkeypatch):
    monkeypatch.setattr("app.manage.sso.provider.WAIT_SECONDS", 0.2)
    operator, device = me.as_operator(), Device(site)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        for port in (free_port(), silent.getsockname()[1]):
            with site.set_to(oidc_issuer=f"http://127.0.0.1:{port}", sign_up="invite"):
                assert_failed(device, device.http.get("/sso"), 503, "does not answer")
                assert 'id="sign-in-form"' in device.http.get("/account").text
                boss = Device(site)
                boss.post("/session", {"name": operator.name, "password": PASSWORD})
                assert boss.http.get("/admin").status_code == 200
