"""A challenge between two devices, from its link to its rematch."""

import re

import pytest
from playwright.sync_api import expect

from app.core.clock import DAY, MINUTE, SECOND
from tests.browser.boards import PHONE, Board
from tests.browser.pages import press, sign_in
from tests.support.challenges import challenge_by
from tests.support.visitors import unique

pytestmark = pytest.mark.slow


@pytest.fixture
def site(shared_site):
    site = shared_site("sqlite")
    site.wait_for_solver()
    return site


def start(page, site):
    press(page, "Start")
    page.wait_for_url("**/games/*")
    (board := Board(page, site.url)).wait_for(0)
    return board


def finish(board, actions):
    """All but the last are sent at once."""
    board.call("POST", f"/games/{board.game_id}/actions", {"actions": actions[:-1]})
    board.page.reload()
    expect(board.page.locator("#finish")).to_have_text("Finish in 1 move")
    board.page.locator("#finish").click()


def test_two_devices_race_see_each_other_learn_who_won_and_meet_in_a_rematch(
    site, new_page, new_player, assert_accessible
):
    ada, ben = new_player(name=unique("Ada")), new_player(name=unique("<b>Ben"))
    laptop, phone = new_page(), new_page(**PHONE)
    sign_in(laptop, ada), sign_in(phone, ben)
    laptop.goto(site.url)
    laptop.get_by_role("link", name="Challenge a friend").click()
    press(laptop, "Make a challenge")
    link = laptop.get_by_label("Send this link").input_value()
    for page in laptop, phone:
        page.goto(link)
        page.get_by_role("link", name="Play").click()
    adas, bens = start(laptop, site), start(phone, site)
    win = site.solution_of(link.rsplit("/")[-1])

    adas.play(win[:3], adas.drag)
    bens.play(win[:2], bens.type)
    expect(phone.locator("#race")).to_contain_text(re.compile(f"{ada.name}.*3 moves"))
    expect(laptop.locator("#race")).to_contain_text(re.compile(f"{ben.name}.*2 moves"))

    site.now += 3 * MINUTE
    finish(bens, win[2:])
    expect(phone.get_by_role("region", name="You lead the race")).to_contain_text(
        "1 player is still playing."
    )
    site.now += 7 * SECOND
    finish(adas, win[3:])
    expect(laptop.locator("#ending-title")).to_have_text(f"\u2068{ben.name}\u2069 wins the race")
    expect(phone.get_by_role("region", name="You win the race")).to_contain_text("time decided")
    for page in laptop, phone:
        expect(page.locator("#ending-race .number")).to_have_text(["3:00", "3:07"])
    assert_accessible(phone)

    tab = phone.context.new_page()
    tab.goto(link)
    for table in "#racers", "#entries":
        expect(tab.locator(f"{table} tbody bdi")).to_have_text([ben.name, ada.name])
        expect(tab.locator(f"{table} [data-field=time]:visible")).to_have_text(["3:00", "3:07"])

    adas.button("Offer a rematch").dblclick()
    laptop.wait_for_url("**/play?contest=*")
    rematch = laptop.url.rsplit("=")[-1]
    tab.goto(site.url)
    expect(tab.locator(f"#waiting-{rematch}")).to_contain_text(f"Rematch from {ada.name}")
    tab.get_by_role("link", name="Your challenges").click()
    expect(tab.locator(".items li")).to_contain_text(["Rematch", "won in"])
    bens.button(f"Accept the rematch from \u2068{ada.name}\u2069").tap()
    assert [start(page, site).game()["contest"] for page in (laptop, phone)] == [rematch] * 2


def test_a_rematch_that_has_run_out_is_offered_again_also_after_a_cut(site, page, me, new_player):
    friend, challenge = new_player(), challenge_by(site, me, 10 * MINUTE)
    friend.finish(challenge, "deal")
    game = me.finish(challenge)
    first = friend.post(f"/contests/{challenge}/rematch", status=201)["id"]
    sign_in(page, me)
    page.goto(f"{site.url}/games/{game['id']}")
    button = page.locator("#ending-rematch")
    expect(button).to_contain_text("Accept the rematch")
    site.now += DAY
    page.reload()
    expect(button).to_have_text("Offer a rematch")
    page.route("**/rematch", lambda route: route.abort(), times=1)
    button.click()
    expect(page.locator("#toast")).to_contain_text("cannot be reached")
    button.click()
    page.wait_for_url("**/play?contest=*")
    assert friend.get("/me/challenges")["rematches"] == [page.url.rsplit("=")[-1]] != [first]
