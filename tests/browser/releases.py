"""What a guest's browser kept under each release, with the database that it was left against.

Add this release's with `python -m tests.browser.releases`. An earlier one is never made again.
"""

import gzip
import json
import shutil
import tempfile
from importlib.metadata import version
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from app.core.clock import system_clock
from app.core.db.sqlite_files import copy_database
from tests.browser.boards import API, DEAL, Board
from tests.support.puzzles import solution_of
from tests.support.servers import ServerProcess

FIXTURES = Path(__file__).with_name("fixtures")
RELEASES = sorted(path.stem for path in FIXTURES.glob("*.json"))


def kept_from(release):
    return json.loads((FIXTURES / f"{release}.json").read_text())


def database_of(release, folder):
    (folder / "release.db").write_bytes(gzip.decompress((FIXTURES / f"{release}.db.gz").read_bytes()))
    return f"sqlite:///{folder}/release.db"


def storage_state(kept, origin):
    """For Playwright, with cookies that have not expired however old the release is."""
    cookies = [
        {"name": name, "value": value, "domain": "127.0.0.1", "path": "/", "httpOnly": True}
        for name, value in kept["cookies"].items()
    ]
    stored = [{"name": name, "value": value} for name, value in kept["storage"].items()]
    return {"cookies": cookies, "origins": [{"origin": origin, "localStorage": stored}]}


def leave_games_unsent(board):
    """One game is ahead of the server, and the server has never heard of another."""
    page = board.page
    board.deal(DEAL).set_option("Hide the timer")
    player = board.call("GET", "/me")["id"]
    board.play(["0>2:1"], board.type)
    page.context.route(API, lambda route: route.abort())
    board.type("4>2:1")
    expect(page.locator("#moves")).to_have_text("2")
    page.goto(f"{board.url}/play?suits=4&seed=spider")
    expect(board.toast).to_contain_text("Dealt offline")
    board.type("0>3:1")
    expect(page.locator("#moves")).to_have_text("1")
    return {"player": player, "games": [["0>2:1", "4>2:1"], ["0>3:1"]]}


def _leave_a_puzzle_unsent(board, puzzle):
    board.page.goto(f"{board.url}/puzzles/daily")
    for left, action in zip(range(len(solution_of(puzzle)), 0, -1), solution_of(puzzle), strict=True):
        expect(board.page.locator("#task")).to_contain_text(f"{left} move")
        board.type(action)
    expect(board.page.locator("#task")).to_contain_text("rated when the network is back")
    return {"puzzle": puzzle["id"]}


def _use_the_site(board):
    board.sign_in()
    board.page.goto(f"{board.url}/puzzles/daily")
    board.page.wait_for_function("() => localStorage['spider.puzzles.pack']")
    puzzle = board.call("GET", "/puzzles/daily")
    return leave_games_unsent(board) | _leave_a_puzzle_unsent(board, puzzle)


def save(release, url, database, use):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium-headless-shell"))
        page = browser.new_page(reduced_motion="reduce", service_workers="block")
        page.goto(f"{url}/rules")
        page.locator("[data-theme-choice]").select_option("dark")
        kept = use(Board(page, url)) | {
            "now": system_clock(),
            "cookies": {cookie["name"]: cookie["value"] for cookie in page.context.cookies()},
            "storage": page.evaluate("({...localStorage})"),
        }
    with (FIXTURES / f"{release}.json").open("x") as record:
        json.dump(kept, record, separators=(",", ":"))
    copy_database(database, copy := database.with_name("copy.db"))
    (FIXTURES / f"{release}.db.gz").write_bytes(gzip.compress(copy.read_bytes(), mtime=0))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, ServerProcess(Path(folder)) as server:
        save(version("spider-daily"), server.url, Path(folder, "spider.db"), _use_the_site)
