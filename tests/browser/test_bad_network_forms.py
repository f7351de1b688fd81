"""Every form, and every way to a new game, cut before and after the server has acted and then tried again."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect
from sqlalchemy import func, select

from app.core.clock import HOUR
from app.core.db import tables
from app.core.paths import TEMPLATES
from tests.browser.boards import DEAL, Board
from tests.browser.pages import at_the_provider, sign_in
from tests.browser.refreshes import refreshes_held
from tests.support.bad_network import BadNetwork
from tests.support.deals import EASY
from tests.support.provider import Provider
from tests.support.receivers import Receiver
from tests.support.servers import eventually
from tests.support.sites import Site
from tests.support.tournaments import a_round, hold_tournament
from tests.support.visitors import PASSWORD, Visitor, unique

pytestmark = [pytest.mark.slow, pytest.mark.any_database]

COUNTED = (
    "players",
    "games",
    "leagues",
    "tournaments",
    "site_invitations",
    "enrolments",
    "memberships",
    "league_channels",
)


class Forms:
    """Sends a form three times: lost on its way, lost on its way back, and whole."""

    def __init__(self, page, network, site):
        self.page, self.network, self.site = page, network, site
        page.on("dialog", lambda dialog: dialog.accept())

    def open(self, address, player=None):
        if player:
            self.page.context.clear_cookies()
            sign_in(self.page, player)
        self.page.goto(self.network.url + address)
        self.page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")

    def counts(self):
        with self.site.database() as connection:
            counts = {
                name: connection.scalar(select(func.count()).select_from(getattr(tables, name)))
                for name in COUNTED
            }
            counts["challenges"] = connection.scalar(
                select(func.count()).where(tables.contests.c.kind == "challenge")
            )
            counts["api_tokens"] = connection.scalar(
                select(func.count()).where(tables.tokens.c.kind == "api")
            )
        return counts

    def send(self, route, fields=(), **makes):
        """`route` is the end of the form's, and `makes` says by how much each count must grow."""
        form = self.page.locator(f'form[data-api$="{route}"]').first
        method, path = form.get_attribute("data-api").split()
        for selector, value in dict(fields).items():
            form.locator(selector).fill(value)
        button, notice = form.locator("button:not([type=button])").last, form.locator("[role=status]")
        before, request = self.counts(), f"^{method} /api/v1{re.escape(path)}$"
        # A live page would show the lost answer's effect by itself, and take the form away.
        with refreshes_held(self.page):
            for fault, after in ("drop", False), ("502", True):
                with self.network.spoiling(fault, request, after=after) as spoiling:
                    button.press("Enter")
                    eventually(lambda: self.page.evaluate("1") and spoiling.spoilt)
                    expect(form).not_to_have_attribute("aria-busy", "true")
                    expect(notice).to_contain_text(re.compile("cannot be reached|could not answer"))
            with self.page.expect_response(lambda got: got.request.method == method and path in got.url):
                button.press("Enter")
        expect(self.page.locator("form[aria-busy]")).to_have_count(0)
        expect(self.page.locator(".notice.danger").filter(has_text=re.compile("."))).to_have_count(0)
        grown = {name: count - before[name] for name, count in self.counts().items() if count != before[name]}
        assert grown == makes, route


@pytest.fixture
def forms(page, network, site):
    return Forms(page, network, site)


def test_the_accounts_forms(forms, site):
    page, name = forms.page, unique("Ada")
    Board(page, forms.network.url).deal(DEAL)
    forms.open("/account")
    forms.send("PATCH /me", {"[name=name]": name})
    forms.send("PUT /me/password", {"[name=password]": PASSWORD})
    expect(page.locator("#password")).to_contain_text(f"You can now sign in anywhere as {name}")
    forms.send("PUT /me/password", {"[name=current_password]": PASSWORD, "[name=password]": PASSWORD * 2})
    forms.send("POST /me/tokens", {"[name=name]": "laptop"}, api_tokens=1)
    secret = page.locator(".secret").inner_text()
    assert Visitor(site, secret).get("/me")["name"] == name
    forms.send(page.locator("#tokens li").get_attribute("id").removeprefix("token-"), api_tokens=-1)
    expect(page.locator(".secret")).to_have_count(0)
    forms.send("DELETE /session")
    expect(page.locator("#status")).to_have_text("You are signed out.")
    forms.open("/account")
    forms.send("POST /session", {"[name=name]": name, "[name=password]": PASSWORD * 2})
    Visitor(site).post("/session", {"name": name, "password": PASSWORD * 2})
    forms.open("/account")
    expect(page.locator("#devices li")).to_have_count(2)
    forms.send(page.locator("#devices li:has(form)").get_attribute("id").replace("sign-in-", "/me/sign-ins/"))
    forms.send("POST /me/delete", {"[name=password]": PASSWORD * 2}, players=-1, games=-1)
    expect(page.locator("#status")).to_contain_text("is deleted")


def test_the_forms_for_playing_together(forms, new_player, site):
    me, friend = new_player(name=unique("Ada")), new_player(name=unique("Bo"))
    site.wait_for_solver()
    forms.open("/challenges/new", me)
    forms.send("POST /contests", challenges=1)
    challenge = forms.page.url.split("/")[-1]
    me.finish(challenge, "deal")
    forms.open(f"/contests/{challenge}")
    forms.send("/rematch", challenges=1)
    forms.open("/leagues")
    forms.send("POST /leagues", {"[name=name]": "Ours"}, leagues=1, memberships=1)
    (league,) = me.get("/leagues")["leagues"]
    forms.open(f"/leagues/{league['id']}")
    forms.send("/invitation")
    code = me.get(f"/leagues/{league['id']}")["invitation"]
    forms.open("/tournaments/new")
    forms.send("POST /tournaments", {"[name=name]": "Cup"}, tournaments=1)

    path, (_, coming) = hold_tournament(me, a_round(site), a_round(site, HOUR))
    later_path, _ = hold_tournament(me, a_round(site, HOUR))
    site.wait_for_jobs()
    forms.open(later_path)
    forms.send("/start")
    forms.open(path)
    forms.send(f"PATCH {path}", {"[name=name]": "Other cup"})
    forms.send(f"PATCH {path}/rounds/{coming}")
    forms.send(f"DELETE {path}/rounds/{coming}")
    forms.send(f"{path}/close")
    forms.open(f"/join/{code}", friend)
    forms.send(f"/invitations/{code}", memberships=1)
    forms.open(f"/leagues/{league['id']}")
    forms.send(f"/members/{friend.id}", memberships=-1)


def test_the_consoles_forms_and_the_links_that_they_make(forms, new_player, site):
    page, operator, player = forms.page, new_player().as_operator(), new_player()
    why = {"[name=reason]": "Asked for"}
    league = player.post("/leagues", {"name": unique("Rude")}, 201)
    player.finish(site.daily(), "deal")
    forms.open(f"/admin/players/{player.id}", operator)
    forms.send("/rename", why | {"[name=name]": unique("Polite")})
    for act in "/strike", "/restore", "/ban", "/unban", "/reset-link":
        forms.open(f"/admin/players/{player.id}")
        forms.send(act, why)
    reset = page.locator(".secret").inner_text()
    forms.open(f"/admin/groups?search={league['name']}")
    forms.send("/close", why, leagues=-1, memberships=-1)
    forms.open("/admin/invitations")
    forms.send("/admin/invitations", why, site_invitations=1)
    forms.open("/admin/invitations")
    forms.send("/revoke", why, site_invitations=-1)
    forms.send("/admin/invitations", why | {"[name=uses]": "1"}, site_invitations=1)
    invitation = page.locator(".secret").inner_text()

    for link, route, fields, makes in (
        (invitation, "POST /welcome", {"[name=name]": unique("New")}, {"players": 1}),
        (reset, "POST /password-reset", {"[name=password]": PASSWORD}, {"api_tokens": -1}),
    ):
        page.context.clear_cookies()
        page.goto(link)
        expect(page.locator("#link-form")).to_be_visible()
        forms.send(route, fields, **makes)
        expect(page.locator("#status")).to_contain_text("Signed in as")


def test_the_forms_for_a_leagues_channel(forms, new_player):
    operator = new_player().as_operator()
    league = operator.post("/leagues", {"name": unique("Chatty")}, 201)
    address, why = f"/admin/announcements?search={league['name']}", {"[name=reason]": "Asked for"}
    with Receiver() as chat:
        forms.open(address, operator)
        forms.page.locator("#channel-form [name=league]").select_option(league["id"])
        forms.send("POST /admin/channels", why | {"[name=address]": chat.address("ours")}, league_channels=1)
        forms.open(address)
        forms.send("/channels/test")
        # Each press that reaches the server is a test of its own.
        assert sum("This is a test" in message for message in chat.messages("ours")) == 2
        forms.send("/remove", why, league_channels=-1)


def test_the_forms_of_single_sign_on(page, new_database):
    with (
        Provider() as provider,
        Site(new_database("sqlite"), **provider.settings) as site,
        BadNetwork(site.url) as network,
    ):
        provider.serve(network.url)
        provider.steer(people={"p-1": {"name": "Ada"}})
        forms = Forms(page, network, site)
        owner, other = (Visitor(site).register(name=name).add_password() for name in ("Owner", "Other"))
        forms.open("/sso", owner)
        at_the_provider(page, "p-1")
        expect(page).to_have_url(f"{network.url}/sso/question")
        forms.send("POST /me/sso", {"[name=password]": PASSWORD})
        expect(page.locator("#status")).to_contain_text("now signs you in as Owner")
        forms.open("/sso", other)
        at_the_provider(page, "p-1")
        expect(page).to_have_url(f"{network.url}/sso/question")
        forms.send("POST /session/sso")
        expect(page.locator(".account-link")).to_have_text("Owner")


def test_no_form_is_left_out():
    """By the last part of each route that a template names."""
    text = "".join(file.read_text() for file in TEMPLATES.rglob("*.html"))
    routes = re.findall(r'api_form\("[A-Z]+ ([^"]+)"', text)
    ends = {end for route in routes if (end := re.sub(r"/?%s", "", route).rpartition("/")[2])}
    here = Path(__file__).read_text()
    assert {end for end in ends if f"/{end}" not in here} == set()


@pytest.mark.parametrize("fault", ["drop", "hang", "502"])
@pytest.mark.parametrize("after", [False, True], ids=["before", "after"])
def test_a_cut_deal_or_restart_leaves_one_game_each(page, network, fault, after):
    board = Board(page, network.url)
    board.sign_in()
    page.clock.install()
    for games, start in enumerate(
        (
            lambda: page.goto(f"{network.url}/play?suits=4&seed=spider"),
            lambda: board.from_menu("Restart deal"),
        )
    ):
        with network.spoiling(fault, "^POST .*(/games|/branch)$", after=after, times=1) as spoiling:
            left = page.url
            start()
            eventually(lambda: page.evaluate("1") and spoiling.spoilt)
            if fault == "hang":
                eventually(lambda made=games + after: len(board.call("GET", "/games")["games"]) == made)
                page.clock.fast_forward(9000)
            page.wait_for_url(lambda url, left=left: "/games/" in url and url != left)
        board.type("0>3:1")
        board.wait_for(1)
    assert [game["moves"] for game in board.call("GET", "/games")["games"]] == [1, 1]


def test_a_first_guest_a_practice_game_and_a_record_are_each_made_once(forms, network, site):
    page, board, contest = forms.page, Board(forms.page, network.url), site.daily()
    site.next_day()
    before = forms.counts()
    for request in "/session/guest$", f"/contests/{contest}/games$":
        with network.spoiling("drop", request, after=True, times=1) as spoiling:
            if "guest" in request:
                page.goto(f"{network.url}/play?contest={contest}&practice")
            else:
                board.button("Try again").press("Enter")
            eventually(lambda: page.evaluate("1") and spoiling.spoilt)
            expect(page.get_by_role("dialog")).to_contain_text("cannot be reached")
    board.button("Try again").press("Enter")
    board.wait_for(0)
    forms.open("/games")
    record = {"name": "game.json", "mimeType": "application/json", "buffer": json.dumps(EASY).encode()}
    with network.spoiling("502", "/import$", after=True):
        page.locator("#record-file").set_input_files(record)
        expect(page.locator("#record-status")).to_contain_text("could not answer")
    page.locator("#record-file").set_input_files(record)
    board.wait_for(0)
    assert [forms.counts()[name] - before[name] for name in ("players", "games")] == [1, 2]
