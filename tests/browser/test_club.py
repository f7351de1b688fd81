"""What an organiser does, with no shell but for the first command."""

import csv
import re
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from app.core.clock import HOUR, MINUTE, as_datetime
from tests.browser.boards import PHONE, Board
from tests.browser.pages import press
from tests.support.nginx import nginx
from tests.support.servers import free_port
from tests.support.sites import Site
from tests.support.tournaments import a_round, hold_tournament
from tests.support.visitors import PASSWORD, Visitor, unique

pytestmark = pytest.mark.slow

HELSINKI = ZoneInfo("Europe/Helsinki")
ROSTER = (
    "Luokka 7B;;\r\n;;\r\nSukunimi;Etunimi;Ryhmä\r\n"
    "Hämäläinen;Päivi;A\r\nÖberg;Åsa;B\r\nÖberg;Åsa;A\r\n;;\r\n;=1+1;B\r\n"
)


@pytest.fixture
def club(new_database, tmp_path, monkeypatch):
    """A site by invitation, and its address behind nginx."""
    port = free_port()
    address = f"http://127.0.0.1:{port}/spider"
    settings = {"public_url": address, "sign_up": "invite", "site_name": "Koulun Spider"}
    site = Site(new_database("sqlite"), solver=True, **settings)
    site.fresh_month()
    # The operator's first link would otherwise run out by the real date.
    monkeypatch.setattr("app.cli.audit.system_clock", lambda: site.now)
    with site, nginx(tmp_path, port, site.port):
        yield site, address


def follow(scope, name):
    """A page shows its controls before the scripts that listen to them have run."""
    (link := scope.get_by_role("link", name=name, exact=True)).click()
    link.page.wait_for_load_state()


def test_a_cup_of_three_rounds_from_a_roster_to_the_spreadsheet(club, new_page, assert_accessible):
    site, address = club
    teacher = new_page(timezone_id="Europe/Helsinki", locale="de-DE")
    teacher.goto(site.command("players", "promote", "--new", "Opettaja", "--url", address).stdout.strip())
    teacher.get_by_label("New password").fill(PASSWORD)
    press(teacher, "Set the password")
    follow(teacher, "Open the console")
    follow(teacher, "Invitations")
    teacher.get_by_label("The file").set_input_files(
        {"name": "7B.csv", "mimeType": "text/csv", "buffer": ROSTER.encode("cp1252")}
    )
    expect(teacher.get_by_label("The name on line 6")).to_have_value("Åsa Öberg 2")
    # It stands apart and has no family name, so the organiser is asked.
    teacher.get_by_label("Line 8", exact=True).check()
    teacher.get_by_label("Put them in this league").fill("7B")
    teacher.locator("#roster-form").get_by_label("Why").fill("Autumn term")
    assert_accessible(teacher)
    teacher.get_by_role("button", name="Invite 4 people").dblclick()
    expect(teacher.locator(".slip h3")).to_have_text(["Päivi Hämäläinen", "Åsa Öberg", "Åsa Öberg 2", "=1+1"])
    links = teacher.locator(".slip code").all_inner_texts()

    expect(teacher.locator("#only-here")).to_be_visible()
    teacher.get_by_label("Or one name").fill("Player, Late")
    press(teacher, "Go on")
    teacher.get_by_label("They cannot change these names").check()
    press(teacher, "Invite 1 person")
    expect(teacher.locator(".slip h3").nth(4)).to_have_text("Player, Late")
    late = Visitor(site)
    late.token = late.post(
        "/welcome", {"code": teacher.locator(".slip code").last.inner_text().split("#")[1]}
    )["token"]
    assert [league["name"] for league in late.get("/leagues")["leagues"]] == ["7B"]
    assert late.code("PATCH", "/me", {"name": "Rude"}) == "forbidden"

    with teacher.expect_popup() as opened:
        follow(teacher, "Make a tournament")
    teacher = opened.value
    teacher.wait_for_url("**/tournaments/new*")
    teacher.get_by_label("Its name").fill("Syyscup")
    teacher.get_by_label("On a schedule").check()
    start = as_datetime(site.now + 10 * MINUTE).replace(second=0, microsecond=0)
    times = [f"{(start + timedelta(hours=hours)).astimezone(HELSINKI):%Y-%m-%dT%H:%M}" for hours in range(3)]
    teacher.get_by_label("Opens").first.fill(times[0])
    for fields, time in zip(teacher.locator(".round").all(), times, strict=True):
        fields.get_by_label("Game").select_option("spider 1")
        expect(fields.get_by_label("Opens")).to_have_value(time)
    teacher.get_by_label("How many of a player’s best").fill("2")
    assert_accessible(teacher)
    teacher.get_by_role("button", name="Make the tournament").dblclick()
    expect(teacher.locator("#now")).to_contain_text(re.compile(r"Round 1 opens in \d+ min"))
    page_of_cup, path = teacher.url, teacher.url.removeprefix(address)
    wall = teacher.context.new_page()
    wall.goto(f"{page_of_cup}/wall")

    stranger = new_page()
    assert stranger.goto(page_of_cup).status == 401
    expect(stranger.get_by_role("heading", level=1)).to_have_text("By invitation")

    pupil = new_page(**PHONE)
    pupil.goto(links[0])
    expect(pupil.locator("#link-preview")).to_have_text("This link signs you in as Päivi Hämäläinen.")
    press(pupil, "Come in")
    follow(pupil, "Join with a code")
    pupil.get_by_label("The code on the screen").fill(wall.locator("#short-code").inner_text().lower())
    press(pupil, "Join")
    expect(pupil).to_have_url(page_of_cup)
    rival = Visitor(site)
    rival.token = rival.post("/welcome", {"code": links[3].split("#")[1]})["token"]
    (cup,) = rival.get("/tournaments")["tournaments"]
    assert datetime.fromisoformat(cup["rounds"][0]["opens_at"]) == start
    site.wait_for_jobs()

    for number, each in enumerate(cup["rounds"], 1):
        site.now = int(datetime.fromisoformat(each["opens_at"]).timestamp() * 1000)
        # The server's clock has leapt, so it is this entry that wakes the page's stream.
        game = rival.enter(each["contest"])
        follow(pupil, f"Play round {number}")
        pupil.locator("#entry-start").click()
        board = Board(pupil, address)
        board.wait_for(0)
        board.play(["deal"], board.tap)
        expect(wall.locator("#wall-race")).to_contain_text("Päivi Hämäläinen")
        rival.play_all(game, site.solution_of(each["contest"]))
        board.from_menu("Resign")
        board.button("Resign").click()
        follow(pupil, "Back to the tournament")
        expect(teacher.locator("#standings tbody tr").first).to_contain_text(str(224 * min(number, 2)))

    site.now += HOUR
    expect(wall.locator("#wall-now")).to_have_text("=1+1 wins")
    teacher.reload()
    expect(teacher.locator("#now h2")).to_have_text("=1+1 wins")
    teacher.get_by_text("Details").click()
    with teacher.expect_download() as download:
        follow(teacher, "Download as CSV")
    lines = download.value.path().read_text(encoding="utf-8-sig").splitlines()
    assert [row[:7] for row in csv.reader(lines, delimiter=";")] == [
        ["rank", "name", "kind", "points", "round_1", "round_2", "round_3"],
        ["1", "'=1+1", "human", "448", "224", "224", "224"],
        ["2", "Päivi Hämäläinen", "human", "0", "0", "0", "0"],
        *(["", name, "human", "", "", "", ""] for name in ("Player, Late", "Åsa Öberg", "Åsa Öberg 2")),
    ]
    assert site.command("verify", address + path, "--token", rival.token).exit_code == 0


def test_the_wall_says_when_the_network_is_away_and_recovers_by_itself(shared_site, page, assert_accessible):
    site = shared_site("sqlite")
    host = Visitor(site).register()
    path, (only,) = hold_tournament(host, a_round(site))
    page.goto(f"{site.url}{path}/wall")
    page.context.set_offline(True)
    expect(page.locator("#status")).to_have_text("No connection. Trying again…")
    host.win(only)
    page.context.set_offline(False)
    expect(page.locator("#wall-standings")).to_contain_text(host.name)
    expect(page.locator("#status")).to_be_empty()
    assert_accessible(page)


def test_a_copy_keeps_its_hours_into_summer_time_and_a_round_can_be_moved(
    shared_site, new_page, assert_accessible
):
    site, page = shared_site("sqlite"), new_page(timezone_id="Europe/Helsinki")
    year = site.today.year + (site.today.month > 2)
    first = datetime(year, 3, 10, 18, tzinfo=HELSINKI)
    site.go_to(first.date() - timedelta(days=1))
    rounds = [
        {"suits": 2, "duration_s": 420, "opens_at": (first + timedelta(days=day)).isoformat()}
        for day in (0, 7)
    ]
    path, _ = hold_tournament(Visitor(site).register(), *rounds, best_of=1)
    page.goto(site.url + path)
    page.get_by_text("Share", exact=True).click()
    follow(page, "Copy for next month")
    press(page, "Add a round")
    for fields, day in zip(page.locator(".round").all(), (7, 14, 21), strict=True):
        expect(fields.get_by_label("Opens")).to_have_value(f"{year}-04-{day:02}T18:00")
    skipped = max(day for day in range(25, 32) if first.replace(day=day).weekday() == 6)
    page.get_by_label("Opens").first.fill(f"{year}-03-{skipped}T03:30")
    page.get_by_label("Your name").fill(unique("Host"))
    press(page, "Make the tournament")
    expect(page.locator("form [role=status]")).to_contain_text("The clocks in Europe/Helsinki never show")
    page.get_by_role("button", name="Remove").first.click()
    press(page, "Make the tournament")

    page.get_by_text("Move or cancel round 2").click()
    second = page.locator("#schedule li").last
    expect(second.get_by_label("Opens")).to_have_value(f"{year}-04-21T18:00")
    assert_accessible(page)
    second.get_by_label("Opens").fill(f"{year}-04-22T19:30")
    second.get_by_role("button", name="Move the round").click()
    expect(second.get_by_role("status").first).to_have_text("Saved.")
    copy = Visitor(site).get(page.url.removeprefix(site.url))
    assert (
        copy["best_of"],
        [(each["suits"], each["opens_at"], each["closes_at"]) for each in copy["rounds"]],
    ) == (
        1,
        [
            (2, f"{year}-04-14T15:00:00Z", f"{year}-04-14T15:07:00Z"),
            (2, f"{year}-04-22T16:30:00Z", f"{year}-04-22T16:37:00Z"),
        ],
    )


def test_an_operator_renames_a_rude_player_and_invites_someone(shared_site, new_page, assert_accessible):
    site, page = shared_site("sqlite"), new_page()
    rude, operator = Visitor(site).register(), Visitor(site).register().as_operator()
    with site.set_to(sign_up="invite"):
        page.goto(f"{site.url}/standings")
        assert_accessible(page)
        page.get_by_label("Name").fill(operator.name)
        page.get_by_label("Password").fill(PASSWORD)
        press(page, "Sign in")
        expect(page.get_by_role("heading", level=1)).to_have_text("Standings")
        follow(page, "Console")
        page.get_by_label("Part of a name").fill(rude.name)
        press(page, "Find")
        follow(page, rude.name)
        renaming = page.locator("details", has_text="Rename")
        renaming.locator("summary").click()
        renaming.get_by_label("New name").fill(f"Kind {rude.id}")
        renaming.get_by_label("Why").fill("A rude name")
        renaming.get_by_role("button").dblclick()
        expect(page.get_by_role("heading", level=1)).to_have_text(f"Kind {rude.id}")
        expect(page.get_by_text("A rude name")).to_have_count(1)
        assert_accessible(page)

        follow(page.get_by_role("navigation", name="Console"), "Invitations")
        page.get_by_label("Whom it is for").fill("The office")
        press(page, "Make a link")
        newcomer = new_page()
        newcomer.goto(page.locator(".secret").inner_text())
        newcomer.get_by_label("Your name").fill(f"New {rude.id}")
        press(newcomer, "Come in")
        expect(newcomer.locator(".account-link")).to_have_text(f"New {rude.id}")
