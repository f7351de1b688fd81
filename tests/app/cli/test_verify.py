import pytest
from sqlalchemy import update

from app.core.db.tables import contests, games, results
from spider_daily.rules.seeds import layout_for
from tests.support.servers import free_port

pytestmark = pytest.mark.any_database


@pytest.fixture
def final(site, me, new_player):
    contest = site.daily()
    me.win(contest, "deal", "undo")
    new_player(kind="bot").enter(contest)
    site.next_day()
    return contest


def test_an_honest_contest_holds_by_its_page_or_by_the_site(site, final):
    by_page = site.command("verify", f"{site.url}/contests/{final}?view=top")
    assert (by_page.exit_code, by_page.output.endswith("ranked games replayed: 2\n")) == (0, True)
    by_site = site.command("verify", site.url)
    assert (by_site.exit_code, by_site.output.count("ok  ")) == (0, 4)


@pytest.mark.parametrize(
    ("table", "change", "fault"),
    [
        (results, {"moves": 50}, "the board says moves 50"),
        (results, {"undos": 0}, "the board says undos 0, its record 1"),
        (games, {"layout": layout_for("other", 1).text}, "not played on the contest's cards"),
        (contests, {"solution": "deal deal"}, "does not win"),
        (contests, {"seed": "swapped afterwards"}, "the commitment that you noted"),
    ],
)
def test_tampering_is_found(site, nobody, final, table, change, fault):
    noted = nobody.get(f"/contests/{final}")["commitment"]
    with site.database(writing=True) as connection:
        connection.execute(
            update(table).where(table.c.get("contest_id", table.c.get("id")) == final).values(change)
        )
    result = site.command("verify", f"{site.url}/contests/{final}", "--commitment", noted)
    assert (result.exit_code, fault in result.output) == (1, True), result.output


def test_what_cannot_be_verified_gets_one_line(site):
    for url, reason in [
        (f"{site.url}/contests/{site.daily()}", "is final at"),
        (f"{site.url}/contests/unknown", "no such contest"),
        (f"http://127.0.0.1:{free_port()}", "cannot reach"),
        ("spider", "must look like"),
    ]:
        result = site.command("verify", url)
        assert (result.exit_code, len(result.output.splitlines()), reason in result.output) == (1, 1, True), (
            result.output
        )


@pytest.mark.parametrize("token", ["“quoted”", "two\nlines"])
def test_a_token_that_cannot_be_sent_is_refused_and_not_shown(site, token):
    result = site.command("verify", site.url, "--token", token)
    assert (result.exit_code, result.output.endswith("--token: is not a token\n")) == (2, True)
