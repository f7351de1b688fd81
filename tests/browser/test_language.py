"""All that players read goes through the catalogue."""

import secrets

import pytest
from playwright.sync_api import expect

from app.core.clock import HOUR
from app.core.i18n.languages import languages
from tests.browser.boards import DEAD_END, Board, case
from tests.browser.pages import sign_in, visit
from tests.browser.pseudo import TAG, Reader, latin_in, pseudo, pseudo_language
from tests.support.deals import EASY, EASY_WIN
from tests.support.house import set_house
from tests.support.puzzles import a_mistake, solution_of
from tests.support.tournaments import a_round, hold_tournament
from tests.support.visitors import PASSWORD


@pytest.fixture
def site(shared_site, monkeypatch):
    monkeypatch.setitem(languages(), TAG, pseudo_language())
    return shared_site("sqlite")


@pytest.fixture
def page(new_page):
    return new_page(locale=TAG)


@pytest.fixture
def reader(page):
    return Reader(page)


@pytest.fixture
def named(new_player):
    return lambda **body: new_player(name=f"Имя {secrets.randbelow(10**9)}", **body)


def press(page, name):
    page.get_by_role("button", name=pseudo(name), exact=True).click()


def test_text_that_bypasses_the_catalogue_is_found(site, page, reader, monkeypatch):
    monkeypatch.setitem(languages(), TAG, pseudo_language(leaving_out="Skip to the content"))
    page.goto(f"{site.url}/leagues")
    page.evaluate("document.querySelector('h1').ariaLabel = 'A label'")
    page.evaluate("document.body.appendChild(new Text('A toast')).remove()")
    assert reader.bypasses() == {"Skip to the content", "A label", "A toast"}


@pytest.mark.slow
def test_no_page_bypasses_it(site, page, reader, named):
    me, rival, final = named(), named(), site.daily()
    league = rival.post("/leagues", {"name": "Клуб"}, 201)
    everyones = [
        "/",
        "/standings",
        "/archive",
        "/leagues",
        "/games",
        "/challenges",
        "/challenges/new",
        "/statistics",
        "/account",
    ]
    everyones += [f"/contests/{final}", f"/join/{league['invitation']}"]
    for address in (
        *everyones,
        "/rules",
        "/learn",
        "/principles/look_first",
        "/fairness",
        "/docs",
        "/reset",
    ):
        visit(page, site.url + address)
    visit(page, f"{site.url}/nothing", 404)

    me.post(f"/invitations/{league['invitation']}")
    me.post("/me/tokens", {"name": "Бот"}, 201)
    site.wait_for_expert()
    me.report(me.win(final))
    set_house(site, final, (0, 44, 5), (1, 20, 90), (8, 0, 50))
    named(kind="bot").finish(final)
    me.play(me.deal(rules={"undo": False, "deal_on_empty": True}), "deal")
    yesterday = site.today
    site.next_day()
    site.wait_for_solver()
    me.enter(site.daily())
    set_house(site, site.daily(), (0, 44, 5), (1, 20, 90), (8, 0, 50))
    challenge = rival.post("/contests", {"suits": 1, "rules": {"undo": False}}, 201)["id"]
    me.finish(challenge)
    sign_in(page, me)
    for address in (
        *everyones,
        f"/archive/{yesterday}",
        f"/leagues/{league['id']}?period=all",
        f"/contests/{final}?kind=bot&view=around",
    ):
        visit(page, site.url + address)
    expect(page.locator("#checks li")).to_have_count(3)

    page.goto(f"{site.url}/contests/{challenge}")
    rival.finish(challenge)
    expect(page.locator("#entries tbody tr")).to_have_count(2)
    page.locator("#name-form input").fill(" ")
    press(page, "Save name")
    expect(page.locator("#name-form .danger")).to_be_visible()
    page.goto(f"{site.url}/account")
    page.locator("#sign-in-form [name=name]").fill(rival.add_password().name)
    page.locator("#sign-in-form [name=password]").fill(PASSWORD)
    press(page, "Sign in")
    press(page, "Sign in anyway")
    expect(page.locator("#status")).to_contain_text(rival.name)
    assert reader.bypasses() == set()


@pytest.mark.slow
def test_nor_does_a_lesson_a_puzzle_or_a_second_try(site, page, reader, named):
    me, board = named(), Board(page, site.url)
    site.wait_for_expert()
    path, _ = a_mistake(me)
    sign_in(page, me)
    page.goto(f"{site.url}/learn/black-widow")
    expect(page.locator("#task-text")).not_to_be_empty()
    board.type("1>3:3")
    page.goto(f"{site.url}/puzzles/daily")
    press(page, "Nudge")
    for action in solution_of(me.get("/puzzles/daily")):
        board.type(action)
    expect(page.locator("#task-note")).to_contain_text("(")
    press(page, "Solution")
    page.goto(site.url + path)
    expect(page.locator("#task-text")).not_to_be_empty()
    board.type("deal")
    press(page, "Better line")
    page.goto(f"{site.url}/learn")
    assert reader.bypasses() == set()


@pytest.mark.slow
def test_nor_does_a_page_for_organisers(site, page, reader, named):
    me, rival = named().as_operator(), named()
    league = me.post("/leagues", {"name": "Клуб"}, 201)
    rounds = a_round(site), a_round(site, HOUR)
    path, (first, _) = hold_tournament(me, *rounds, name="Кубок", league=league["id"], best_of=1)
    me.win(first)
    me.post(f"/admin/players/{rival.id}/ban", {"reason": "Шум"}, 204)
    link = me.post("/admin/invitations", {"reason": "Класс", "uses": 1, "days": 1}, 201)["link"]
    with site.set_to(sign_up="invite"):
        for address in (site.url, link):
            page.goto(address)
        expect(page.locator("#link-form")).to_be_visible()
    sign_in(page, me)
    visit(page, f"{site.url}/go/none", 404)
    for address in (
        *(
            "/privacy",
            "/link",
            "/offline",
            "/tournaments",
            f"/tournaments/new?copy={path.split('/')[-1]}",
            f"/contests/{first}",
        ),
        *(path, f"{path}/wall", f"/admin/players/{rival.id}", f"/admin/results?contest={first}"),
        *(
            "/admin/groups?search=Кубок",
            "/admin/server",
            "/admin/announcements?search=Клуб",
            "/admin/invitations",
        ),
    ):
        visit(page, site.url + address)
    me.post("/admin/rosters", {"people": [{"name": "Зоя"}], "reason": "Класс"}, 201)
    roster = {"name": "7.csv", "mimeType": "text/csv", "buffer": f"Имя\nЯн\nЯн\nЗоя\n{rival.name}".encode()}
    page.locator("#roster-file").set_input_files(roster)
    expect(page.locator("#roster-rows li")).to_have_count(5)
    site.now += 2 * HOUR
    for address in (path, f"{path}/wall"):
        visit(page, site.url + address)
    assert reader.bypasses() == set()


@pytest.mark.slow
def test_neither_the_board_nor_the_replay_bypasses_it(site, page, reader, named):
    def choose(name, where="#menu"):
        if where == "#menu":
            page.keyboard.press("m")
        page.locator(where).get_by_role("button", name=pseudo(name), exact=True).first.click()

    def wait_for(selector):
        expect(page.locator(selector).first).to_be_visible()

    site.wait_for_expert()
    board, me, rival = Board(page, site.url), named(), named()
    sign_in(page, me)
    me.finish(played := site.daily("spider-2"))
    for address in (
        "/games/none",
        "/games/none/replay",
        f"/play?contest={site.daily()}",
        f"/play?contest={played}",
    ):
        page.goto(site.url + address)
        wait_for("dialog[open]")
    page.goto(f"{site.url}/play?suits=2&seed=spider")
    board.wait_for(0)
    page.keyboard.press("?")
    wait_for("dialog[open]")
    page.keyboard.press("Escape")
    for key in "u1188d4s3":
        page.keyboard.press(key)
    for key in "Escape", "Shift+Digit2", "u", "r", "h":
        page.keyboard.press(key)
    wait_for("#hint")
    choose("Show the move", "#hint")
    choose("Play it", "#hint")
    page.context.set_offline(True)
    page.keyboard.press("d")
    wait_for("#connection:not(:empty)")
    page.context.set_offline(False)
    choose("Copy deal link")
    choose("Restart deal")
    choose("Go back to it", "#notice")
    choose("Resign")
    choose("Resign", "#question")
    choose("Report", "#ending")
    choose("Key move", "#report")
    wait_for("#banner")
    press(page, "Back to the game")
    page.keyboard.press("Home")

    board.deal(EASY, EASY_WIN[:-3])
    choose("All-seeing review")
    choose("Close", "#question")
    choose("Can I still win?")
    choose("Show me", "#question")
    wait_for("#ending-coach b")
    board.deal(DEAD_END | {"rules": {"undo": False}}, ["deal"] * 5)
    choose("Can I still win?")
    choose("Close", "#question")

    site.wait_for_jobs()
    with site.set_to(house_players="on"):
        challenge = rival.post("/contests", {"suits": 1}, 201)["id"]
        site.wait_for_jobs()
    rival.finish(challenge)
    board.enter_daily(challenge)
    wait_for("#race bdi")
    choose("Resign")
    choose("Resign", "#question")
    wait_for("#ending-race")
    set_house(site, site.daily(), (0, 44, 5), (1, 20, 90), (8, 0, 50))
    page.goto(f"{site.url}/play?contest={site.daily()}")
    wait_for("#entry .goals")
    page.goto(f"{site.url}/games/{me.win(site.daily())['id']}")
    wait_for("#ending-medal")
    board.deal(*case("finish-offered-when-lost"))
    wait_for("#notice")
    site.next_day()
    page.goto(f"{site.url}/contests/{challenge}/solution?house=1")
    wait_for("#kind bdi")
    assert reader.bypasses() == set()


def test_no_detail_of_the_api_bypasses_it(site, me):
    game = me.deal(seed="spider")["id"]
    refusals = [
        me.refusal(*request, headers={"Accept-Language": TAG})
        for request in (
            ("POST", f"/games/{game}/move", {"from": 0, "to": 1}),
            ("POST", f"/games/{game}/undo", {"version": 7}),
            ("GET", f"/games/{me.enter(site.daily())['id']}/hint"),
            ("GET", "/games/none"),
            ("GET", "/nothing"),
            ("PATCH", "/me", {"name": "\x01"}),
            ("POST", "/games/import"),
        )
    ]
    # A field keeps the name that programs know it by.
    assert (
        latin_in(each["detail"].removeprefix(each["values"].get("field", "")) for each in refusals) == set()
    )
