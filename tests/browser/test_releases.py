"""A browser that an earlier release left with unsent play comes back to this one."""

import pytest
from playwright.sync_api import expect

from tests.browser.boards import Board
from tests.browser.releases import RELEASES, database_of, kept_from, storage_state
from tests.support.servers import eventually
from tests.support.sites import Site


@pytest.fixture
def _same_puzzles():
    """In place of the package's fixture: a kept attempt is at its day's real puzzle."""


def histories(board):
    replays = (
        board.call("GET", f"/games/{game['id']}/replay") for game in board.call("GET", "/games")["games"]
    )
    return sorted([frame["action"] for frame in replay["frames"][1:]] for replay in replays)


@pytest.mark.parametrize("release", RELEASES)
def test_what_a_browser_kept_under_each_release_opens_whole(new_page, tmp_path, release):
    kept = kept_from(release)
    with Site(database_of(release, tmp_path), now=kept["now"]) as site:
        board = Board(page := new_page(storage_state=storage_state(kept, site.url)), site.url)
        page.goto(f"{site.url}/healthz")
        assert (board.call("GET", "/me")["id"], histories(board)) == (kept["player"], [["0>2:1"]])

        page.goto(f"{site.url}/rules")
        expect(page.locator("html")).to_have_attribute("data-theme", "dark")
        eventually(lambda: histories(board) == kept["games"])
        if "puzzle" in kept:
            (attempt,) = eventually(lambda: board.call("GET", "/me/export")["puzzle_attempts"])
            assert (attempt["puzzle_id"], attempt["solved"]) == (kept["puzzle"], True)

        for game in board.call("GET", "/games")["games"]:
            page.goto(f"{site.url}/games/{game['id']}")
            board.wait_for(game["moves"])
            board.assert_matches_server()
            expect(page.locator("#time")).to_be_hidden()
