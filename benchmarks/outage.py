"""How soon each page shows something useful while the server hangs or is down. Run as `python -m benchmarks.outage`."""

import sys
import time

import click
from playwright.sync_api import sync_playwright

from benchmarks.board import DEAL, report
from benchmarks.servers import chromium, database, spider_server
from tests.browser.boards import USEFUL, Board
from tests.support.bad_network import BadNetwork

LONGEST_SECONDS = 3
PAGES = ("/", "/statistics", "/games", "/play?suits=1", "/puzzles/daily", "/games/not-kept")


@click.command()
def main() -> None:
    """Exits with 1 if a page takes too long."""
    results = []
    with (
        database(None) as database_url,
        spider_server(database_url) as server,
        BadNetwork(server.url) as network,
        sync_playwright() as playwright,
    ):
        page = playwright.chromium.launch(executable_path=chromium()).new_page(
            viewport={"width": 360, "height": 740}
        )
        kept = f"/games/{Board(page, network.url).deal(DEAL).game_id}"
        page.wait_for_function("() => navigator.serviceWorker.controller", timeout=60_000)
        page.goto(f"{network.url}/learn")
        page.wait_for_function("() => localStorage['spider.puzzles.pack']")
        for fault in ("hang", "502"):
            for address in (kept, *PAGES):
                with network.spoiling(fault):
                    began = time.perf_counter()
                    page.goto(network.url + address, wait_until="commit")
                    page.locator(USEFUL).locator("visible=true").first.wait_for()
                    seconds = time.perf_counter() - began
                results.append(report(f"{fault}, {address}", f"{seconds:.2f} s", seconds <= LONGEST_SECONDS))
    sys.exit(0 if all(results) else 1)


if __name__ == "__main__":
    main()
