"""The organiser chooses whom a slip is for, where a name could mean two people."""

from playwright.sync_api import expect

from tests.browser.boards import Board
from tests.support.visitors import PASSWORD, Visitor, unique


def test_a_replacement_slip_opens_the_chosen_persons_account(shared_site, page, assert_accessible):
    site = shared_site("sqlite")
    operator, name, nickname = Visitor(site).register().as_operator(), unique("Ann"), unique("Zed")

    def holder(link):
        person = Visitor(site)
        person.id = person.post("/welcome", {"code": link.split("#")[1]})["id"]
        return person

    def enrol(name, league):
        roster = {"people": [{"name": name}], "league": league, "reason": "Autumn"}
        return holder(operator.post("/admin/rosters", roster, 201)["slips"][0]["link"])

    ann = enrol(name, "7B")
    site.next_day()
    bob = enrol(unique("Bob"), "7C")
    ann.call("PATCH", "/me", {"name": nickname})
    bob.call("PATCH", "/me", {"name": name})
    page.goto(f"{site.url}/healthz")
    Board(page, site.url).call("POST", "/session", {"name": operator.name, "password": PASSWORD})
    page.goto(f"{site.url}/admin/invitations")
    page.get_by_label("Or one name").fill(name)
    page.get_by_role("button", name="Go on").click()
    choices = page.get_by_role("group", name="Choose who this is").locator("label")
    expect(choices).to_contain_text(
        [f"{nickname} · 7B · enrolled", f"{name} · 7C · enrolled", "A new person"]
    )
    expect(page.locator("#roster-make")).to_be_disabled()
    expect(page.get_by_role("group", name="Columns that make up a name")).to_be_hidden()
    assert_accessible(page)
    choices.filter(has_text="7B").click()
    page.locator("#roster-form").get_by_label("Why").fill("A lost slip")
    page.get_by_role("button", name="Invite 1 person").dblclick()
    expect(page.locator(".slip h3")).to_have_text([name])
    expect(page.locator(".slip")).to_contain_text(f"Plays as {nickname}.")
    assert (holder(page.locator(".slip code").inner_text()).id, bob.get("/me")["id"]) == (ann.id, bob.id)
    main_action = page.locator("#roster .primary:visible")
    expect(main_action).to_have_text(["Print the slips"])
    page.get_by_label("Or one name").fill(unique("Late"))
    page.get_by_role("button", name="Go on").click()
    expect(main_action).to_have_text(["Invite 1 person"])
