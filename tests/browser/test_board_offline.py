"""The service worker, against a server that is really away. Playwright's own switch does not reach a worker."""

import shutil
import sys

import pytest
from playwright.sync_api import expect

from app.core.paths import STATIC
from tests.browser.boards import DEAL, PHONE, Board
from tests.support.servers import ServerProcess, eventually

pytestmark = pytest.mark.slow

_OTHER_RELEASE = """
import pathlib, sys, app.core.paths
app.core.paths.STATIC = pathlib.Path(sys.argv.pop(1))
from app.cli import main
main()
"""


def wait_until_kept(page):
    page.wait_for_function("() => navigator.serviceWorker.controller")


def test_without_a_server_the_board_reloads_starts_from_the_home_screen_and_deals(new_page, tmp_path):
    page = new_page(service_workers="allow", **PHONE)
    with ServerProcess(tmp_path) as server:
        board = Board(page, server.url).deal(DEAL)
        first = board.game_id
        wait_until_kept(page)
        server.kill()
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
        board.type("0>2:1")
        page.reload()
        expect(page.locator("#moves")).to_have_text("1")
        page.goto(server.url)
        page.get_by_role("link", name="Resume").click()
        expect(page.locator("#moves")).to_have_text("1")
        board.type("4>2:1")
        page.goto(f"{server.url}/statistics")
        page.get_by_role("link", name="Spider, 4 suits").click()
        expect(page.locator("#moves")).to_have_text("2")

        page.goto(f"{server.url}/play?suits=4&seed=spider")
        expect(board.toast).to_contain_text("Dealt offline")
        assert " ".join(each["cards"][0] for each in board.columns()) == "8C 4D 8S 9C JD 9D QH QS 4C QC"
        board.type("0>3:1")
        board.from_menu("Restart deal")
        board.button("Go back to it").click()
        board.from_menu("Resign")
        page.locator("#question").get_by_role("button", name="Resign").click()
        expect(page.get_by_role("heading", name="of 8 runs")).to_be_visible()

        server.start()
        board.wait_for(1)
        assert (board.recorded(), board.game()["status"]) == (["0>3:1"], "resigned")
        eventually(lambda: board.call("GET", f"/games/{first}")["moves"] == 2)


def test_a_new_release_reaches_the_board_and_is_the_one_kept(new_page, tmp_path):
    page = new_page(service_workers="allow")
    with ServerProcess(tmp_path) as server:
        board = Board(page, server.url).deal(DEAL)
        wait_until_kept(page)
        [old] = page.evaluate("caches.keys()")
        server.kill()

        static = shutil.copytree(STATIC, tmp_path / "static")
        with (static / "js/board/main.js").open("a") as script:
            script.write("window.release = 2;")
        server.arguments[:3] = [sys.executable, "-c", _OTHER_RELEASE, str(static)]
        server.start()
        # On a busy machine the worker would tire of waiting, and rightly show the board that it keeps.
        page.context.service_workers[0].evaluate("void (self.setTimeout = () => 0)")
        page.reload()
        assert page.evaluate("window.release") == 2
        eventually(lambda: old not in page.evaluate("caches.keys()"))
        server.kill()
        page.reload()
        board.wait_for(0)
        assert page.evaluate("window.release") == 2
