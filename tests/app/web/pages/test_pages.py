import pytest
from sqlalchemy import func, select

from app.core.db.tables import games, players
from app.core.i18n.languages import languages
from app.web.pages.assets import asset
from app.web.pages.rendering import _environment
from spider_daily.rules.modes import DAILY_MODES
from tests.support.deals import EASY, EASY_WIN
from tests.support.visitors import unique

pytestmark = pytest.mark.any_database


def test_a_get_never_creates_a_player_or_a_game(site, nobody):
    def counts():
        with site.database() as connection:
            return [connection.scalar(select(func.count()).select_from(table)) for table in (players, games)]

    before = counts()
    for address in (
        "/",
        "/play?suits=1",
        f"/play?contest={site.daily()}",
        f"/contests/{site.daily()}",
        "/account",
    ):
        assert "set-cookie" not in nobody.fetch("GET", address).raise_for_status().headers
    assert counts() == before


def test_names_stay_text_on_every_page_that_shows_them(site, new_player):
    me = new_player(name=unique('"><i>{{7*7}}'))
    me.win(site.daily())
    league = me.post("/leagues", {"name": '"><i>league'}, 201)
    me.post("/me/tokens", {"name": '"><i>token'}, 201)
    pages = [
        "/",
        f"/contests/{site.daily()}",
        "/standings",
        "/account",
        "/leagues",
        f"/leagues/{league['id']}",
    ]
    for address in [*pages, f"/join/{league['invitation']}", '/standings?x="><i>']:
        html = me.fetch("GET", address).text
        assert "<i>" not in html
        assert "&#34;&gt;&lt;i&gt;{{7*7}}" in html


def test_a_challenge_link_has_a_preview_and_survives_a_chat_programs_parameters(site, me, nobody):
    site.wait_for_solver()
    challenge = me.post("/contests", {"suits": 2}, 201)
    html = nobody.fetch("GET", f"/contests/{challenge['id']}?fbclid=1").text
    assert f'<meta property="og:title" content="{me.name} challenges you: Spider, 2 suits">' in html
    assert f'<meta property="og:image" content="{site.url}{asset("icons/preview.png")}">' in html


@pytest.mark.parametrize(
    ("address", "status"),
    [("/nothing", 404), ("/contests/none", 404), ("/join/old", 404), ("/archive/2999-01-01", 404), ("/archive/x", 422),
     ("/standings?mode=x", 422), ("/standings?cursor=x", 422), ("/statistics?date=0001-01-01", 422)],
)  # fmt: skip
def test_a_wrong_address_gets_a_page_that_says_so(nobody, address, status):
    response = nobody.fetch("GET", address)
    assert (response.status_code, f"Error {status}" in response.text) == (status, True)


def test_pages_allow_nothing_inline_or_foreign_and_assets_are_cached_for_good(nobody):
    page = nobody.fetch("GET", "/")
    assert page.headers["content-security-policy"].startswith("default-src 'self';")
    assert "unsafe" not in page.headers["content-security-policy"]
    assert page.headers["cache-control"] == "no-store"
    assert "immutable" in nobody.fetch("GET", asset("css/base.css")).headers["cache-control"]
    assert nobody.fetch("GET", "/static/older/css/base.css").headers["cache-control"] == "no-cache"
    assert nobody.fetch("GET", "/static/older/..%2Fpyproject.toml").status_code == 404


def test_a_visit_renews_the_cookie_but_a_scripts_reading_does_not(nobody):
    nobody.post("/session/guest")
    assert "set-cookie" in nobody.fetch("GET", "/", headers={"Accept": "text/html"}).headers
    assert "set-cookie" not in nobody.fetch("GET", "/").headers


def test_pages_still_show_the_dailies_of_a_mode_that_has_none_any_more(site, me, monkeypatch):
    me.win(contest := site.daily("spider-2"))
    league = me.post("/leagues", {"name": "Ours"}, 201)["id"]
    kept = tuple(mode for mode in DAILY_MODES if mode.slug != "spider-2")
    monkeypatch.setitem(
        _environment(languages()["en"], "", site.settings.site_name).globals, "daily_modes", kept
    )
    assert f'href="/contests/{contest}"' in me.fetch("GET", "/").text
    for address in "/standings", "/statistics", f"/leagues/{league}":
        assert 'aria-current="true">2 suits' in me.fetch("GET", f"{address}?mode=spider-2").text
    for address in "/archive", f"/archive/{site.today}", f"/contests/{contest}":
        assert me.fetch("GET", address).status_code == 200


def test_my_games_and_the_rules_of_statistics_give_the_same_note(me):
    me.deal(**EASY, actions=EASY_WIN)
    for address in ("/games", "/rules"):
        assert "A game opened from a record does not count." in me.fetch("GET", address).text
    statistics = me.fetch("GET", "/statistics").text
    assert ('href="/rules#statistics"' in statistics, "does not count" in statistics) == (True, False)
