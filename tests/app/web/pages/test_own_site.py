"""A site with its own name, under a path."""

import re

import httpx
import pytest
from pydantic import ValidationError

from app.core.http.cookies import PLAIN_COOKIE, cookie_names
from app.core.http.public_url import PublicUrl
from app.core.paths import TEMPLATES
from app.core.settings import Settings
from tests.support.sites import Site
from tests.support.visitors import Visitor

PUBLIC = "https://club.example/games/spider"
NAME = "Kerho <&> 山"


@pytest.fixture(scope="module")
def club(new_database):
    with Site(new_database("sqlite"), public_url=f"{PUBLIC}/", site_name=NAME) as site:
        site.fresh_month()
        yield site


def test_every_link_on_every_page_stays_under_the_path_and_leads_somewhere(club):
    me = Visitor(club).register()
    me.finish(club.daily(), "deal")
    me.post("/leagues", {"name": "Ours"}, 201)
    seen, waiting = set(), ["/games/spider/"]
    while waiting:
        address = waiting.pop()
        if (path := address.partition("?")[0]) in seen:
            continue
        seen.add(path)
        assert address.startswith("/games/spider/")
        answer = me.fetch("GET", address)
        assert answer.status_code == 200, address
        if answer.headers["content-type"].startswith("text/html"):
            assert "Spider Daily" not in answer.text, address
            assert "127.0.0.1" not in answer.text, address
            links = re.findall(r'(?:href|src|action)="([^"#]+)', answer.text)
            waiting += [link.replace("&amp;", "&") for link in links]
    assert len(seen) > 50


def test_no_template_writes_a_link_from_the_hosts_root():
    for template in TEMPLATES.rglob("*.html"):
        assert not re.findall(r'\b(?!then)\w+="/.*', template.read_text()), template


def test_the_name_and_the_address_are_in_the_manifest_previews_and_shared_text(club):
    me = Visitor(club).register()
    manifest = me.fetch("GET", "/games/spider/manifest.webmanifest").json()
    assert (manifest["name"], manifest["scope"]) == (NAME, "/games/spider/")
    assert all(me.fetch("GET", icon["src"]).is_success for icon in manifest["icons"])
    page = me.fetch("GET", "/games/spider/rules").text
    assert '"og:site_name" content="Kerho &lt;&amp;&gt; 山"' in page
    assert f'"og:url" content="{PUBLIC}/rules"' in page
    assert f'"og:image" content="{PUBLIC}/static/' in page
    me.finish(club.daily())
    share = me.leaderboard(club.daily())["share"]
    assert share.startswith(NAME)
    assert share.endswith(f"{PUBLIC}/contests/{club.daily()}")
    described = me.fetch("GET", "/games/spider/openapi.json").json()
    assert (described["info"]["title"], described["servers"]) == (NAME, [{"url": "/games/spider"}])


@pytest.mark.parametrize("passed_on", ["/games/spider", ""])
def test_redirects_and_errors_follow_the_path_whether_or_not_the_proxy_strips_it(club, passed_on):
    fetch = Visitor(club).fetch
    assert fetch("GET", f"{passed_on}/rules/?a=1").headers["location"] == "/games/spider/rules?a=1"
    assert fetch("GET", f"{passed_on}/favicon.ico").headers["location"].startswith("/games/spider/static/")
    assert fetch("GET", f"{passed_on}/api/v1/nothing").json()["reason"] == "no_such_route"


@pytest.mark.parametrize("held", ["spider_session", "spider_session_d9804057"])
def test_the_cookie_is_the_sites_own_and_one_from_before_keeps_working(club, held):
    old, own = Visitor(club).register(), club.app.state.services.cookie_names[0]
    headers = {"Cookie": f"{held}={old.token}", "Accept": "text/html"}
    page = httpx.get(f"{club.url}/games/spider/account", headers=headers, timeout=60)
    assert old.name in page.text
    (cookie,) = page.headers.get_list("set-cookie")
    assert cookie.startswith(f"{own}={old.token};")
    assert {"Path=/games/spider", "Secure"} <= set(cookie.split("; "))

    both = {"Cookie": f"{PLAIN_COOKIE}=sd_a_neighbours; {own}={old.token}"}
    assert httpx.get(f"{club.url}/games/spider/api/v1/me", headers=both, timeout=60).json()["id"] == old.id


def test_the_public_origin_may_write_through_a_proxy_that_changes_the_host(club):
    def status(origin):
        return Visitor(club).send("POST", "/session/guest", headers={"Origin": origin}).status_code

    assert (status("https://club.example"), status("https://other.example")) == (200, 403)


def test_two_sites_on_one_host_name_keep_their_guests_apart_with_no_setting(new_database):
    first_database = new_database("sqlite")
    with httpx.Client(timeout=60) as browser:
        with Site(first_database) as first, Site(new_database("sqlite")) as second:
            guests = [browser.post(f"{site.url}/api/v1/session/guest").json() for site in (first, second)]
            assert [browser.get(f"{site.url}/api/v1/me").json() for site in (first, second)] == guests
        with Site(first_database) as on_another_port:
            assert browser.get(f"{on_another_port.url}/api/v1/me").json() == guests[0]


def test_a_site_that_gets_a_path_still_reads_its_cookie_and_sets_one_that_the_old_cannot_hide():
    at_the_root, *_ = cookie_names("ab12", PublicUrl.parse("HTTPS://Club.Example:443/"))
    new, *still_read = cookie_names("ab12", PublicUrl.parse(PUBLIC))
    assert (at_the_root == new, at_the_root in still_read) == (False, True)
    assert str(PublicUrl.parse("HTTPS://Club.Example:443/")) == "https://club.example"


@pytest.mark.parametrize(
    "setting",
    [
        *({"public_url": url} for url in ["club.example", "ftp://a", "https://a/b?c", "https://a//b", "https://a/..",
                                          "https://me@a", 'https://a/"', "https://a:99999", "https://a/" + "b" * 100]),
        *({"site_name": name} for name in [" ", "x" * 41, "a\x1b[0m"]),
    ],
)  # fmt: skip
def test_a_setting_that_cannot_work_is_refused(setting):
    with pytest.raises(ValidationError):
        Settings(**setting)
