"""An organiser's day on a phone, in Finnish."""

import csv
import re

import pytest
from playwright.sync_api import expect

from app.core.clock import HOUR, MINUTE, as_datetime
from app.manage.announcements.jobs import LOOK_EVERY
from tests.browser.boards import Board
from tests.browser.pages import FINNISH_PHONE, SPILLING, press, sign_in
from tests.support.receivers import Receiver
from tests.support.sites import Site
from tests.support.tournaments import a_round, hold_tournament
from tests.support.visitors import Visitor, unique
from tests.support.workbooks import xlsx

WORKBOOK = {
    "Ohjeet": [["Täytä seuraava taulukko"]],
    "9C": [
        ["Luokka 9C"],
        [],
        ["Oppilasnumero", "Sukunimi", "Etunimi", "Pisteet"],
        [4101, "Kärkkäinen-Mäki", "Wilhelmi", 5],
        [4107, "Öhman", "Åke", 8],
        [4104, "Ylitalo", "Säde", 2],
        ["Yhteensä", "kaikki", "", 15],
    ],
}
# Whatever holds text that is wider than itself, and so is cut off.
_CUT_OFF = "(nodes) => nodes.filter((node) => node.scrollWidth > node.clientWidth + 1).map((node) => node.textContent)"
# The fields that are narrower than they would make themselves. They cut their text off without scrolling.
_SQUEEZED = """(fields) => fields.filter((field) => {
  const given = field.offsetWidth;
  Object.assign(field.style, {width: "max-content", maxWidth: "none"});
  return field.offsetWidth > given + 1;
}).map((field) => field.name)"""


def page_of(visitor, new_page, **options):
    page = new_page(**options)
    sign_in(page, visitor)
    return page


def enrol_from_the_workbook(teacher, site):
    """Returns the slips' links."""
    teacher.goto(f"{site.url}/admin/invitations")
    file = {"name": "luokat.xlsx", "mimeType": "application/octet-stream", "buffer": xlsx(WORKBOOK)}
    teacher.locator("#roster-file").set_input_files(file)
    teacher.get_by_label("Taulukko, jossa nimet ovat").select_option(label="9C")
    expect(teacher.locator("#roster-rows .unclear")).to_contain_text("Yhteensä")
    names = teacher.locator("#roster-rows input:not([type])")
    names.nth(3).fill("Åke Ö.")
    given_names = teacher.locator("#roster-columns").get_by_label("Etunimi")
    given_names.uncheck()
    expect(names.nth(4)).to_have_value("Ylitalo")
    given_names.check()
    expect(names.nth(4)).to_have_value("Ylitalo Säde")
    expect(names.nth(3)).to_have_value("Åke Ö.")
    last_row = names.nth(4).element_handle()
    teacher.locator("#roster-id").select_option(label="Oppilasnumero")
    last_row.wait_for_element_state("hidden")
    teacher.locator("#roster-form [name=league]").fill("9C")
    teacher.locator("#roster-form [name=reason]").fill("Kevät")
    assert teacher.evaluate(SPILLING) == []
    teacher.locator("#roster-make").click()
    expect(teacher.locator(".slip h3")).to_have_text(["Kärkkäinen-Mäki Wilhelmi", "Åke Ö.", "Ylitalo Säde"])
    return teacher.locator(".slip code").all_inner_texts()


def make_a_cup_of_two_rounds(teacher, site):
    teacher.goto(
        site.url + teacher.locator("#roster-tournament").get_attribute("href").removeprefix(site.url)
    )
    teacher.locator("#tournament-form [name=name]").fill("Kevätcup")
    teacher.locator("[name=when][value=scheduled]").check()
    teacher.locator("[data-remove]").last.click()
    second_opening = teacher.locator("[name=opens_at]").last
    suggested = second_opening.input_value()
    second_opening.fill(f"{site.today.year + 2}-01-05T10:00")
    teacher.locator("#tournament-form .primary").click()
    expect(teacher.locator("#tournament-form [role=status]")).to_contain_text("Kierros 2, Aukeaa: ")
    second_opening.fill(suggested)
    teacher.locator("#tournament-form .primary").click()
    expect(teacher.locator("#attendance summary")).to_have_text("Kirjautuneita 0/3")


def give_the_class_a_channel(teacher, site, chat):
    console = teacher.context.new_page()
    console.goto(f"{site.url}/admin/announcements")
    form = console.locator("#channel-form")
    form.locator("[name=league]").select_option(index=1)
    form.locator("[name=address]").fill(chat.address("9c"))
    form.locator("[name=reason]").fill("Kevät")
    form.get_by_role("button").click()
    expect(console.locator("#channels li")).to_contain_text("9C")
    assert console.evaluate(SPILLING) == []
    console.close()


def last_announcement(site, chat):
    site.now += LOOK_EVERY
    site.wait_for_database_jobs()
    return chat.messages("9c")[-1]


@pytest.fixture
def school(new_database):
    """A site of its own, since a channel would go on hearing of other tests' days."""
    with Receiver() as chat, Site(new_database("sqlite"), solver=True, backups=False) as site:
        site.fresh_month()
        yield site, chat


@pytest.mark.slow
def test_a_cup_from_a_workbook_is_run_announced_and_downloaded(school, new_page, assert_accessible):
    site, chat = school
    operator = Visitor(site).register(name=unique("Opettaja")).as_operator()
    teacher = page_of(operator, new_page, **FINNISH_PHONE, timezone_id="Europe/Helsinki")
    teacher.on("dialog", lambda dialog: dialog.accept())
    links = enrol_from_the_workbook(teacher, site)
    make_a_cup_of_two_rounds(teacher, site)
    give_the_class_a_channel(teacher, site, chat)
    path = teacher.url.removeprefix(site.url)
    first, second = (each["contest"] for each in operator.get(path)["rounds"])
    winner, slow = Visitor(site), Visitor(site)
    for pupil, link in zip((winner, slow), links, strict=False):
        pupil.token = pupil.post("/welcome", {"code": link.split("#")[1]})["token"]
    site.wait_for_jobs()

    teacher.get_by_text("Aloita kierros 1 nyt").click()
    press(teacher, "Aloita kierros")
    expect(teacher.locator("#status")).to_have_text("Kierros 1 on aloitettu.")
    assert last_announcement(site, chat).startswith("Kevätcup: kierros 1 ")
    winner.win(first)
    game = slow.enter(first)
    site.now += 55 * MINUTE
    board = Board(page_of(slow, new_page, **FINNISH_PHONE), site.url)
    board.page.goto(f"{site.url}/games/{game['id']}")
    expect(board.page.locator("#race")).to_contain_text("Wilhelmi")
    expect(board.page.locator("#kind")).to_contain_text(re.compile(r"\d:\d\d"))

    teacher.get_by_text("Pidennä kierrosta 1").click()
    teacher.get_by_label("Lisättävä aika").select_option(label="30 minuuttia")
    press(teacher, "Pidennä kierrosta")
    expect(teacher.locator("#schedule .notice.success").first).to_have_text("Kierrosta on pidennetty.")
    expect(teacher.locator("#status")).to_be_empty()
    expect(board.page.locator("#kind")).not_to_contain_text(re.compile(r"\d:\d\d"))
    assert operator.get(path)["rounds"][1]["opens_at"] == operator.get(path)["rounds"][0]["closes_at"]
    teacher.locator("#attendance summary").click()
    expect(teacher.locator("#attendance p").first).to_have_text("Ylitalo Säde")
    assert teacher.evaluate(SPILLING) == []
    assert_accessible(teacher)
    wall = teacher.context.new_page()
    wall.goto(f"{site.url}{path}/wall")
    for width, height in (360, 740), (1366, 768):
        wall.set_viewport_size({"width": width, "height": height})
        assert wall.locator("#wall :is(h1, h2, th), #wall-now").evaluate_all(_CUT_OFF) == []
    wall.close()

    teacher.locator("#organising summary").click()
    teacher.locator("#organising .danger").click()
    expect(board.page.locator("#ending-title")).to_be_visible()
    expect(teacher.locator("#now h2")).to_contain_text("Kärkkäinen-Mäki Wilhelmi")
    assert "\n1. Kärkkäinen-Mäki Wilhelmi, " in last_announcement(site, chat)
    assert operator.code("GET", f"/contests/{second}") == "not_found"
    teacher.locator("#details summary").click()
    with teacher.expect_download() as download:
        teacher.locator("#details a[download]").click()
    assert download.value.suggested_filename == f"Kevätcup-pistetilanne-{site.today}.csv"
    lines = download.value.path().read_text(encoding="utf-8-sig").splitlines()
    assert [(*row[:2], row[-1]) for row in csv.reader(lines, delimiter=";")] == [
        ("sija", "nimi", "tunnus"),
        ("1", "Kärkkäinen-Mäki Wilhelmi", "4101"),
        ("2", "Åke Ö.", "4107"),
        ("", "Ylitalo Säde", "4104"),
    ]
    operator.post(f"/admin/players/{winner.get('/me')['id']}/ban", {"reason": "Vilppi"}, 204)
    expect(teacher.locator("#now h2")).to_contain_text("Åke Ö.")


def test_a_scheduled_rounds_game_and_time_are_shown_whole_on_a_laptop(shared_site, page):
    page.goto(f"{shared_site('sqlite').url}/tournaments/new")
    page.locator("[name=when][value=scheduled]").check()
    fields = page.get_by_role("group", name="Round 1").locator("select:visible, input:visible")
    expect(fields).to_have_count(3)
    assert fields.evaluate_all(_SQUEEZED) == []


def test_moving_a_round_into_the_past_asks_first(shared_site, new_page):
    site = shared_site("sqlite")
    host = Visitor(site).register()
    path, _ = hold_tournament(host, a_round(site, HOUR))
    page = page_of(host, new_page, timezone_id="UTC")
    page.goto(site.url + path)
    page.get_by_text("Move or cancel round 1").click()
    page.get_by_label("Opens").fill(f"{as_datetime(site.now - HOUR):%Y-%m-%dT%H:%M}")
    asked = []
    page.once("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    press(page, "Move the round")
    assert (asked[0].endswith("Open it now?"), host.get(path)["state"]) == (True, "waiting")
    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "Move the round")
    expect(page.locator("#now h2")).to_have_text("Round 1 is open")
    expect(page.locator("#status")).to_have_text("Saved.")
