"""The board's budgets, measured in Chromium against a real server. Run as `python -m benchmarks.board`.

Input to paint is the browser's own Event Timing: from a press or release to the frame that shows its effect,
rounded to 8 ms. Chromium reports nothing under 16 ms, so such inputs count as 16.
"""

import math
import sys
from typing import Any

import click
import httpx
from playwright.sync_api import Browser, Page, Request, sync_playwright

from benchmarks.servers import chromium, database, spider_server
from tests.browser.boards import PHONE, Board
from tests.support.budgets import FIRST_LOAD_BYTES

INPUT_TO_PAINT_MS = 50
CPU_SLOWDOWN = 4
PAUSE_MS = 120
DEAL = {"suits": 4, "seed": "board-benchmark"}
DESKTOP = {"viewport": {"width": 1366, "height": 768}}
OTHER_PAGES = (
    "/",
    "/standings",
    "/archive",
    "/leagues",
    "/games",
    "/statistics",
    "/account",
    "/rules",
    "/docs",
)

_OBSERVE = """() => {
  window.timing = {inputs: 0, slowest: {}};
  for (const type of ['pointerdown', 'keydown']) addEventListener(type, () => timing.inputs++, true);
  new PerformanceObserver((list) => {
    for (const {interactionId: id, duration} of list.getEntries()) {
      if (id) timing.slowest[id] = Math.max(timing.slowest[id] ?? 0, duration);
    }
  }).observe({type: 'event', durationThreshold: 16});
}"""


_KEPT = """async () => {
  const cache = await caches.open((await caches.keys())[0]);
  return (await cache.keys()).map(({url}) => url);
}"""


def report(name: str, figure: str, met: bool) -> bool:
    click.echo(f"{'ok    ' if met else 'MISSED'} {name}: {figure}")
    return met


def measure_loading(browser: Browser, url: str) -> list[bool]:
    page = browser.new_page(service_workers="block")
    requests: list[Request] = []
    page.on("request", lambda request: requests.append(request))
    page.goto(f"{url}/play?suits=4", wait_until="networkidle")
    Board(page, url).wait_for(0)
    first = [request for request in requests if not request.url.startswith("data:")]
    bodies = sum(request.sizes()["responseBodySize"] for request in first)
    headers = sum(request.sizes()["responseHeadersSize"] for request in first)
    assets = [request.response() for request in first if "/static/" in request.url]
    lasting = sum("immutable" in asset.headers["cache-control"] for asset in assets if asset)

    page.goto(page.url, wait_until="networkidle")
    fetched_again = page.evaluate(
        "performance.getEntriesByType('resource').filter((e) => e.name.includes('/static/') && e.transferSize).length"
    )

    policies = []
    for address in (page.url, f"{page.url}/replay", *(url + path for path in OTHER_PAGES)):
        response = page.goto(address)
        page.wait_for_timeout(500)
        policies.append(
            response.headers.get("content-security-policy", "") if response and response.ok else ""
        )
    strict = sum("default-src 'self'" in policy and "unsafe-" not in policy for policy in policies)
    foreign = [request.url for request in requests if not request.url.startswith((f"{url}/", "data:"))]
    page.close()
    return [
        report(
            "first load",
            f"{bodies:,} bytes compressed in {len(first)} requests, plus {headers:,} bytes of HTTP/1.1 headers",
            bodies <= FIRST_LOAD_BYTES,
        ),
        report("requests to other origins", f"{len(foreign)} on {len(policies)} pages", not foreign),
        report("policy without unsafe-inline", f"{strict} of {len(policies)} pages", strict == len(policies)),
        report(
            "assets cached for good",
            f"{lasting} of {len(assets)}; {fetched_again} fetched on a second visit",
            lasting == len(assets) and not fetched_again,
        ),
    ]


def measure_offline_copy(browser: Browser, url: str) -> None:
    """What the service worker fetches once the game is on show. The rest of its copy is in the browser's cache."""
    with browser.new_page() as page:
        page.goto(f"{url}/play?suits=4")
        page.wait_for_function("() => navigator.serviceWorker.controller", timeout=60_000)
        loaded = page.evaluate("performance.getEntriesByType('resource').map(({name}) => name)")
        kept = page.evaluate(_KEPT)
    later = [f"{url}/service-worker.js", *set(kept) - set(loaded)]
    size = sum(httpx.get(address).num_bytes_downloaded for address in later)
    click.echo(f"Afterwards, for playing offline: {size:,} bytes compressed in {len(later)} requests")


def slow_down(page: Page) -> None:
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
    page.evaluate(_OBSERVE)


def input_times(page: Page) -> tuple[int, str]:
    """The 95th percentile, and all the figures in words."""
    timing = page.evaluate("timing")
    reported = list(timing["slowest"].values())
    times = sorted(reported + [16] * (timing["inputs"] - len(reported)))
    median, p95 = (times[math.ceil(share * len(times)) - 1] for share in (0.5, 0.95))
    return p95, f"95th percentile {p95} ms, median {median} ms, worst {times[-1]} ms, {len(times)} inputs"


def measure_empty_page(browser: Browser) -> None:
    """What this machine takes to paint one changed digit: no page can do better."""
    with browser.new_page() as page:
        page.set_content("<p>0</p><script>onkeydown = () => document.body.firstChild.textContent++</script>")
        slow_down(page)
        for _ in range(60):
            page.keyboard.press("a")
            page.wait_for_timeout(PAUSE_MS)
        click.echo(f"For comparison, an empty page: {input_times(page)[1]}")


def measure_input(
    browser: Browser, url: str, name: str, device: dict[str, Any], how: str, moves: int
) -> bool:
    """Play the solver's line in a four-suit game, with animations on."""
    page = browser.new_page(**device)
    board = Board(page, url, PAUSE_MS).deal(DEAL)
    solution = board.call("POST", f"/games/{board.game_id}/analysis")["solution"][:moves]
    if how == "tap":
        board.set_option("Select, then place")
    page.wait_for_timeout(1500)
    slow_down(page)
    for action in solution:
        getattr(board, how)(action)
        page.wait_for_timeout(250)
        board.wait_until_still()
    board.wait_for(len(solution))
    p95, figure = input_times(page)
    page.close()
    return report(f"input to paint, {name}", figure, p95 < INPUT_TO_PAINT_MS)


@click.command()
@click.option("--moves", default=100, show_default=True, help="For each kind of input.")
def main(moves: int) -> None:
    """Measure the board against its budgets. Exits with 1 if one is missed."""
    with (
        database(None) as database_url,
        spider_server(database_url) as server,
        sync_playwright() as playwright,
    ):
        url = server.url
        browser = playwright.chromium.launch(executable_path=chromium())
        click.echo(f"Chromium {browser.version}, CPU slowed {CPU_SLOWDOWN} times for input")
        measure_empty_page(browser)
        measure_offline_copy(browser, url)
        results = [
            *measure_loading(browser, url),
            measure_input(browser, url, "touch at 360×740", PHONE, "tap", moves),
            measure_input(browser, url, "drag at 1366×768", DESKTOP, "drag", moves),
            measure_input(browser, url, "keys at 1366×768", DESKTOP, "type", moves),
        ]
    sys.exit(0 if all(results) else 1)


if __name__ == "__main__":
    main()
