import pytest
from pydantic import ValidationError

from app.core.settings import Settings
from tests.support.sites import Site
from tests.support.visitors import Visitor

LISTED = {"Origin": "https://bots.example", "Sec-Fetch-Site": "same-site"}
ALLOWED = "access-control-allow-origin"


@pytest.fixture(scope="module")
def open_site(new_database):
    with Site(new_database("sqlite"), cors_origins="https://bots.example") as site:
        yield site


def preflight(site, origin):
    asking = {"Access-Control-Request-Method": "PATCH", "Access-Control-Request-Headers": "authorization"}
    return Visitor(site).send("OPTIONS", "/me", headers={"Origin": origin, **asking})


def test_only_a_listed_site_passes_the_preflight(open_site, shared_site):
    assert preflight(open_site, LISTED["Origin"]).raise_for_status().headers[ALLOWED] == LISTED["Origin"]
    assert ALLOWED not in preflight(open_site, "https://bots.example.org").headers
    assert ALLOWED not in preflight(shared_site("sqlite"), LISTED["Origin"]).headers


def test_a_listed_site_gets_a_token_and_reads_answers_and_refusals_but_no_pages(open_site):
    script = Visitor(open_site)
    script.token = script.call("POST", "/players", status=201, headers=LISTED)["token"]
    for method, path, status in [("POST", "/games", 201), ("GET", "/games/nothing", 404)]:
        response = script.send(method, path, headers=LISTED)
        assert (response.status_code, response.headers[ALLOWED]) == (status, LISTED["Origin"])
        assert "Retry-After" in response.headers["access-control-expose-headers"]
        assert "access-control-allow-credentials" not in response.headers
    assert ALLOWED not in script.fetch("GET", "/rules", headers=LISTED).headers
    assert (
        Visitor(open_site).code("POST", "/players", headers={"Origin": "https://x.example"}) == "cross_site"
    )


def test_a_listed_site_can_neither_use_the_cookie_nor_replace_it(open_site):
    guest = Visitor(open_site)
    me = guest.post("/session/guest")
    assert guest.code("GET", "/me", headers=LISTED) == "unauthenticated"
    for path in ("/games", "/session/guest", "/session"):
        assert guest.code("POST", path, headers=LISTED) == "cross_site"
    guest.call("POST", "/players", status=201, headers=LISTED)
    assert guest.get("/me") == me


def test_with_any_site_listed_our_own_pages_keep_their_cookie(new_database):
    with Site(new_database("sqlite"), cors_origins="*") as site:
        guest = Visitor(site)
        guest.post("/session/guest")
        guest.call("POST", "/games", status=201, headers={"Origin": site.url})
        assert guest.code("GET", "/games", headers=LISTED) == "unauthenticated"


def test_origins_are_read_as_a_browser_would_write_them(monkeypatch):
    monkeypatch.setenv("SPIDER_CORS_ORIGINS", "HTTPS://Bots.example:443/, http://[::1]:5173,")
    assert Settings().cors_origins == ("https://bots.example", "http://[::1]:5173")


@pytest.mark.parametrize("given", ["bots.example", "https://bots.example/page", "https://*.example", "null"])
def test_what_no_browser_would_send_is_refused_at_the_start(given):
    with pytest.raises(ValidationError, match="is not an origin"):
        Settings(cors_origins=given)


def test_a_listed_site_reaches_the_api_under_a_path(new_database):
    settings = {"cors_origins": LISTED["Origin"], "public_url": "https://club.example/spider"}
    with Site(new_database("sqlite"), **settings) as site:
        answer = Visitor(site).fetch("POST", "/spider/api/v1/players", headers=LISTED)
    assert (answer.status_code, answer.headers[ALLOWED]) == (201, LISTED["Origin"])
