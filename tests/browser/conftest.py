"""Real pages in a real Chromium. A script error, a CSP violation or a foreign request fails any test."""

import shutil
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import Browser, ConsoleMessage, Page, Request, expect, sync_playwright

from tests.browser.boards import Board
from tests.support.bad_network import BadNetwork
from tests.support.servers import ServerProcess
from tests.support.sites import Site

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
OWN_HOSTS = {"127.0.0.1", "localhost", "spider.test"}
PATIENCE_MS = 180_000
"""For a hang. The engine gives way to every other process, so on a busy machine a report can take minutes."""


@pytest.fixture(autouse=True)
def _same_puzzles(daily_puzzles_repeat: None) -> None:
    """Their cards and words decide what fits a screen."""


@pytest.fixture(scope="package")
def browser() -> Iterator[Browser]:
    # The headless shell opens a page for a tenth of the CPU, as it has no toolbar to draw.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    if not program:
        pytest.skip(
            "Browser tests need Chromium on PATH: `apt install chromium-headless-shell`, or your system's like."
        )
    if not AXE.exists():
        pytest.skip("Browser tests need axe-core: install Node.js 20 or newer and run `npm ci`.")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        # http://spider.test is this machine without a secure context, as on a LAN address.
        arguments = ["--host-resolver-rules=MAP spider.test 127.0.0.1", "--no-proxy-server"]
        chromium = playwright.chromium.launch(executable_path=program, args=arguments)
        yield chromium
        chromium.close()


@pytest.fixture
def new_page(browser: Browser) -> Iterator[Callable[..., Page]]:
    """Opens a page with cookies of its own. Takes the options of Playwright's `new_context`."""
    faults: list[str] = []

    def on_console(message: ConsoleMessage) -> None:
        # Chromium also logs each refused or dropped request, which pages are expected to meet.
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            faults.append(f"console: {message.text}")

    def on_request(request: Request) -> None:
        address = urlsplit(request.url)
        if address.scheme in ("http", "https") and address.hostname not in OWN_HOSTS:
            faults.append(f"request to another origin: {request.url}")

    def open_page(*, offline_copy_at_once: bool = True, **options: Any) -> Page:
        defaults = {"viewport": {"width": 1366, "height": 768}, "reduced_motion": "reduce"}
        # A service worker would fetch the whole board again for each test.
        defaults["service_workers"] = "block"
        context = browser.new_context(**(defaults | options))
        if offline_copy_at_once and options.get("service_workers") == "allow":
            context.add_init_script("try { localStorage['spider.offline-copy'] = '0' } catch {}")
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", on_console)
        context.on("request", on_request)
        context.on("weberror", lambda error: faults.append(f"uncaught: {error.error.stack or error.error}"))
        return context.new_page()

    yield open_page
    for context in browser.contexts:
        context.close()
    assert not faults


@pytest.fixture
def page(new_page: Callable[..., Page]) -> Page:
    return new_page()


@pytest.fixture
def board(page: Page, live_server: ServerProcess) -> Board:
    return Board(page, live_server.url)


@pytest.fixture
def network(site: Site) -> Iterator[BadNetwork]:
    """The site, through a proxy that can spoil any request."""
    with BadNetwork(site.url) as proxy:
        yield proxy


@pytest.fixture
def daily(live_server: ServerProcess) -> dict[str, Any]:
    """Also means that the solver is up."""
    return next(contest for contest in live_server.wait_for_dailies() if contest["suits"] == 2)


@pytest.fixture
def assert_accessible() -> Callable[[Page], None]:
    """Runs axe-core on the page as it stands, in the light theme and in the dark."""

    def check(page: Page) -> None:
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE.read_text(encoding="utf-8"))
        findings = []
        for theme in ("light", "dark"):
            page.emulate_media(color_scheme=theme)
            for violation in page.evaluate("axe.run({preload: false}).then((result) => result.violations)"):
                findings += [
                    f"{theme}: {violation['id']} at {node['target']}: {node['failureSummary']}"
                    for node in violation["nodes"]
                ]
        assert not findings, "\n".join(findings)

    return check
