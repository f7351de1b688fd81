"""The pages around the board, used as a person would."""

import json
import re

import pytest
from playwright.sync_api import expect
from sqlalchemy import update

from app.core.clock import DAY
from app.core.db.tables import contests
from tests.browser.boards import PHONE, Board
from tests.browser.pages import press, sign_in, visit
from tests.support.deals import EASY
from tests.support.servers import eventually
from tests.support.visitors import PASSWORD, unique

pytestmark = pytest.mark.any_database


def test_a_guest_chooses_a_name_on_the_leaderboard_and_a_rivals_name_stays_text(site, page, me, new_player):
    me.finish(site.daily())
    sign_in(page, me)
    page.goto(f"{site.url}/contests/{site.daily()}")
    (rival := new_player(name=unique("<img src=x>"))).win(site.daily())
    expect(page.locator("#entries tbody th").first).to_have_text(rival.name)
    expect(page.locator("#result")).to_contain_text("2 of 2")
    for name, answer in (
        (rival.name, "already has that name"),
        (" ", "Your name on the leaderboards: must have 1 to 24"),
        (unique("Ada"), "Saved"),
    ):
        page.get_by_label("Your name on the leaderboards").fill(name)
        press(page, "Save name")
        expect(page.locator("#name-form")).to_contain_text(answer)
    expect(page.locator("#entries tr[aria-current]")).to_contain_text(name)


@pytest.mark.slow
def test_a_final_contest_checks_itself_also_without_https_and_notices_a_swapped_seed(site, page, me):
    contest, lan = site.daily("spider-4"), site.url.replace("127.0.0.1", "spider.test")
    me.finish(contest, "deal")
    page.goto(lan)
    page.wait_for_function("() => localStorage.length > 0")
    site.next_day()
    page.goto(f"{lan}/contests/{contest}")
    expect(page.locator("#checks .holds")).to_have_count(3)
    with site.database(writing=True) as connection:
        connection.execute(update(contests).where(contests.c.id == contest).values(seed="swapped"))
    page.reload()
    expect(page.locator("#checks .fails")).to_have_count(2)
    expect(page.locator("#checks")).to_be_visible()


@pytest.mark.slow
def test_a_challenge_is_made_with_rule_options_which_every_page_names(site, page, me):
    site.wait_for_solver()
    sign_in(page, me)
    page.goto(f"{site.url}/challenges/new")
    for option in "No undo", "Relaxed deals":
        page.locator("#challenge").get_by_label(option).check()
    press(page, "Make a challenge")
    title = "Spider, 1 suit, no undo, relaxed deals"
    expect(page.get_by_role("heading", name=title)).to_be_visible()
    expect(page.get_by_role("link", name="Without undo")).to_have_count(0)
    me.finish(page.url.rsplit("/")[-1], "deal")
    for address in "/challenges", "/games", "/statistics":
        page.goto(site.url + address)
        expect(page.locator("main")).to_contain_text(title)
    expect(page.get_by_role("heading", name="With rule options")).to_be_visible()


@pytest.mark.slow
def test_an_account_is_made_signed_in_to_elsewhere_and_deleted(site, new_page, me, new_player):
    laptop, phone, guest = new_page(), new_page(**PHONE), new_player()
    sign_in(laptop, me)
    laptop.goto(f"{site.url}/account")
    me.name = unique("Typed")
    laptop.get_by_label("Your name on the leaderboards").fill(me.name)
    laptop.get_by_label("Choose a password").fill(PASSWORD)
    press(laptop, "Add the password")
    expect(laptop.locator("#password-form")).to_contain_text("Saved")
    laptop.get_by_label("A name for a new token").fill("my bot")
    press(laptop, "Make a token")
    expect(laptop.locator("#token-form")).to_contain_text("sd_")
    secret = laptop.locator("#token-form .secret").inner_text()
    expect(laptop.get_by_role("button", name="Copy")).to_have_attribute("data-copy", secret)
    laptop.on("dialog", lambda question: question.accept())
    press(laptop, "Revoke my bot")
    expect(laptop.locator("#status")).to_have_text("The token “my bot” is revoked.")

    guest.deal()
    sign_in(phone, guest)
    phone.goto(f"{site.url}/account")
    form = phone.locator("#sign-in-form")
    form.get_by_label("Name").fill(me.name)
    for password, answer in (("wrong", "do not match"), (PASSWORD, "1 game came along")):
        form.get_by_label("Password").fill(password)
        press(phone, "Sign in")
        expect(phone.locator("main")).to_contain_text(answer)

    phone.on("dialog", lambda question: question.accept())
    phone.get_by_text("Delete my account").click()
    phone.get_by_label("Your password").fill(PASSWORD)
    press(phone, "Delete everything")
    expect(phone.locator(".account-link")).to_have_text("Sign in")
    expect(phone.locator("#status")).to_contain_text(f"{me.name} is deleted")
    assert me.code("GET", "/me") == "unauthenticated"


def test_a_reset_link_says_what_it_will_do_signs_in_and_then_says_that_it_is_used(
    site, page, me, new_player, monkeypatch
):
    monkeypatch.setattr("app.cli.audit.system_clock", lambda: site.now)
    (guest := new_player()).deal()
    sign_in(page, guest)
    page.goto(link := site.command("players", "reset-link", me.id, "--url", site.url).output.strip())
    expect(page.locator("#link-preview")).to_contain_text(
        re.compile(f"of {me.name}.*{guest.name}.*with 1 game")
    )
    page.get_by_label("New password").fill(PASSWORD)
    press(page, "Set the password")
    expect(page.locator(".account-link")).to_have_text(me.name)
    page.goto(link)
    expect(page.locator("#link-preview")).to_contain_text("has been used")
    expect(page.get_by_label("New password")).to_be_hidden()


@pytest.mark.slow
def test_a_league_is_started_joined_by_its_link_and_left(site, new_page):
    owner, friend = new_page(), new_page()
    owner.goto(f"{site.url}/leagues")
    owner.get_by_label("Its name").fill("Tuesday club")
    owner.get_by_label("Your name").fill(" ")
    press(owner, "Start")
    expect(owner.locator("main")).to_contain_text("Your name, as the others know you: must have 1 to 24")
    owner.get_by_label("Your name").fill(host := unique("Host"))
    press(owner, "Start")
    friend.goto(owner.get_by_label("Anyone with this link").input_value())
    expect(friend.get_by_text(f"{host} invites you to a league")).to_be_visible()
    friend.get_by_label("Your name").fill(name := unique("李"))
    press(friend, "Join")
    expect(owner.locator("#membership")).to_contain_text(name)
    expect(friend.get_by_role("heading", name="2 members")).to_be_visible()
    friend.on("dialog", lambda question: question.accept())
    press(friend, "Leave")
    expect(friend.get_by_text("You are in none yet")).to_be_visible()
    expect(friend.locator("#status")).to_have_text("You have left Tuesday club.")


def test_a_record_is_downloaded_and_opened_and_a_faulty_one_is_explained(site, page, me, tmp_path):
    me.play(me.deal(**EASY), "deal")
    sign_in(page, me)
    page.goto(f"{site.url}/games")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    text = json.dumps(json.loads(download.value.path().read_text()), indent=2).replace("TS", "10s")
    (file := tmp_path / "record.json").write_text(text.replace('"6S"', '"6X"', 1))
    page.get_by_label("A record file").set_input_files(file)
    expect(page.locator("#record-status")).to_contain_text("'6X' is not a card")
    file.write_text(text, encoding="utf-16", newline="\r\n")
    page.get_by_label("A record file").set_input_files(file)
    Board(page, site.url).wait_for(1)


@pytest.mark.slow
def test_the_home_page_turns_to_the_new_day_by_itself(site, page):
    site.now += DAY // 2 - 100
    page.goto(site.url)
    site.next_day()
    expect(page.locator(f"a[href='/contests/{site.daily()}']")).to_be_visible()


@pytest.mark.slow
@pytest.mark.parametrize("state", ["empty", "ordinary"])
def test_every_page_fits_a_phone_and_has_no_accessibility_finding(
    site, new_page, new_player, assert_accessible, state
):
    page, me, final = new_page(**PHONE), new_player(name=unique("W" * 17)), site.daily()
    league = me.post("/leagues", {"name": "Tuesday club"}, 201)
    addresses = [
        "/",
        "/standings",
        "/archive",
        "/leagues",
        "/games",
        "/challenges",
        "/challenges/new",
        "/statistics",
        "/account",
        f"/contests/{final}",
    ]
    if state == "empty":
        addresses += ["/rules", "/fairness", "/reset", "/nothing", f"/join/{league['invitation']}"]
        addresses += ["/learn", "/link", "/go", "/privacy", "/tournaments", "/admin"]
    else:
        sign_in(page, me)
        me.add_password().win(final)
        addresses += [f"/archive/{site.today}", f"/leagues/{league['id']}"]
        site.next_day()
        site.wait_for_solver()
        me.finish(site.daily())
        me.finish(challenge := me.post("/contests", {"suits": 1}, 201)["id"])
        addresses += [f"/contests/{challenge}"]
    refusals = {"/nothing": 404, "/admin": 401}
    for address in addresses:
        visit(page, site.url + address, refusals.get(address, 200))
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, address
        assert_accessible(page)


@pytest.mark.slow
def test_the_api_explorer_calls_the_api_and_has_no_accessibility_finding(site, page, assert_accessible):
    page.goto(f"{site.url}/docs")
    page.locator("#operations-tag-Players").click()
    page.locator("#operations-Players-create_player .opblock-summary-control").click()
    press(page, "Try it out")
    page.get_by_label("Request body").fill('{"kind": "bot"}')
    press(page, "Execute")
    expect(page.locator(".live-responses-table")).to_contain_text('"token": "sd_')
    assert_accessible(page)


@pytest.mark.slow
def test_the_api_explorer_never_acts_as_the_browsers_player(site, page, me):
    sign_in(page, me)
    page.goto(f"{site.url}/docs")
    page.locator("#operations-tag-Accounts").click()
    page.locator("#operations-Accounts-delete_me .opblock-summary-control").click()
    press(page, "Try it out")
    press(page, "Execute")
    expect(page.locator(".live-responses-table")).to_contain_text("unauthenticated")
    assert me.get("/me")["id"] == me.id


@pytest.mark.slow
def test_two_new_tabs_on_plain_http_make_one_guest_and_one_ranked_game(site, page):
    tabs, held = [page, page.context.new_page()], []
    # The first tab's turn would otherwise run out after a few real seconds.
    page.clock.set_fixed_time(site.now / 1000)
    page.context.route("**/session/guest", lambda route: held.append(route), times=1)
    for tab in tabs:
        tab.goto(f"{site.url.replace('127.0.0.1', 'spider.test')}/play?contest={site.daily()}")
    for tab in tabs:
        press(tab, "Start")
    eventually(lambda: page.evaluate("true") and held)[0].continue_()
    for tab in tabs:
        tab.wait_for_url("**/games/*")
    assert tabs[0].url == tabs[1].url


def test_a_ranked_game_that_expires_on_the_board_says_so(site, page, me):
    game = me.enter(site.daily())
    sign_in(page, me)
    page.goto(f"{site.url}/games/{game['id']}")
    (board := Board(page, site.url)).wait_for(0)
    site.next_day()
    board.type("deal")
    expect(page.locator(".ending")).to_have_attribute("data-status", "expired")
    board.wait_for(0)
