"""The site in Finnish, whose words are the longest."""

import pytest
from playwright.sync_api import expect

from app.core.clock import HOUR
from tests.browser.boards import DEAL, LESSON, SIDEWAYS, Board
from tests.browser.pages import FINNISH_PHONE, SPILLING, sign_in, visit
from tests.support.house import set_house
from tests.support.puzzles import solution_of
from tests.support.servers import ServerProcess, eventually
from tests.support.tournaments import a_round, hold_tournament
from tests.support.visitors import Visitor, unique

pytestmark = pytest.mark.slow


def test_nothing_spills_out_of_a_narrow_screen(own_site, new_page):
    site, page = own_site, new_page(**FINNISH_PHONE)
    me, final = Visitor(site).register(name=unique("Åsa")).as_operator(), site.daily()
    game, league = me.win(final), me.post("/leagues", {"name": "Kerho"}, 201)
    set_house(site, final, (0, 44, 5), (1, 20, 90), (8, 0, 50))
    site.next_day()
    me.finish(site.daily(), "deal")
    path, (first, _) = hold_tournament(me, a_round(site), a_round(site, HOUR), best_of=1)
    me.win(first)
    sign_in(page, me)
    spilling = {}

    def look(name):
        if found := page.evaluate(SPILLING):
            spilling[name] = found

    for address in (
        *(
            "/",
            "/standings",
            "/archive",
            "/leagues",
            f"/leagues/{league['id']}",
            "/games",
            "/statistics",
            "/account",
        ),
        *(
            "/challenges",
            "/challenges/new",
            f"/contests/{final}",
            f"/contests/{first}",
            f"/join/{league['invitation']}",
            "/rules",
            "/learn",
            "/principles/complete_runs",
        ),
        *(
            "/link",
            "/offline",
            "/fairness",
            "/privacy",
            "/go",
            "/tournaments",
            "/tournaments/new",
            path,
            f"{path}/wall",
            "/admin",
        ),
        *(
            f"/admin/{tab}"
            for tab in (f"players/{me.id}", "invitations", "groups", "announcements", "server", "log")
        ),
    ):
        visit(page, site.url + address)
        look(address)
    visit(page, f"{site.url}/games/{game['id']}/replay")
    expect(page.locator("#transport")).not_to_have_attribute("inert", "")
    look("replay")
    board = Board(page, site.url).deal(DEAL)
    look("board")
    page.set_viewport_size(SIDEWAYS["viewport"])
    look("board, sideways")
    page.set_viewport_size(FINNISH_PHONE["viewport"])
    for key in ("n", "m"):
        page.keyboard.press("Escape")
        page.keyboard.press(key)
        expect(page.locator("dialog[open]")).to_be_visible()
        look(key)
    board.button("Asetukset").click()
    look("options")
    page.goto(f"{site.url}/games/{game['id']}")
    expect(page.locator("#ending-days")).to_be_visible()
    look("ending")
    assert spilling == {}


def test_the_switch_is_remembered_and_reaches_the_board_that_is_kept_offline(new_page, tmp_path):
    page = new_page(service_workers="allow", locale="nb-NO")
    with ServerProcess(tmp_path) as server:
        board = Board(page, server.url).deal(DEAL)
        expect(board.button("Angre")).to_be_visible()
        page.wait_for_function("() => navigator.serviceWorker.controller")
        page.goto(f"{server.url}/rules")
        page.get_by_label("Språk").select_option("fi")
        expect(page.get_by_role("heading", level=1)).to_have_text("Säännöt")
        eventually(
            lambda: (
                'lang="fi">'
                in page.evaluate("caches.match('/offline', {ignoreVary: true}).then((kept) => kept.text())")[
                    :50
                ]
            )
        )
        server.kill()
        page.goto(server.url)
        page.locator("#resume").click()
        expect(board.button("Kumoa")).to_be_visible()


@pytest.mark.parametrize("locale", ["en", "fi", "nb"])
def test_each_task_of_a_lesson_and_a_puzzle_fits_its_panel(shared_site, new_page, locale):
    site, page = shared_site("sqlite"), new_page(**FINNISH_PHONE | {"locale": locale})
    board, task = Board(page, site.url), page.locator("#task")

    def look():
        expect(page.locator("#task-text")).not_to_be_empty()
        assert task.evaluate("(node) => node.scrollHeight <= node.clientHeight"), task.inner_text()
        assert page.evaluate(SPILLING) == []

    for lesson, actions in ("black-widow", ["1>3:3"]), ("first", LESSON):
        page.goto(f"{site.url}/learn/{lesson}")
        for action in actions:
            look()
            board.type(action)
            look()
            if action != actions[-1]:
                page.keyboard.press("Enter")
    page.goto(f"{site.url}/puzzles/daily")
    look()
    page.keyboard.press("h")
    for action in solution_of(Visitor(site).get("/puzzles/daily")):
        look()
        board.type(action)
    expect(page.locator("#task-note")).to_contain_text("(")
    look()
