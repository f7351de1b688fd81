"""What Chromium asks for while one pupil plays a round, as a proxy in front of the server sees it.

The site is on plain HTTP, as on a school's own network, so there is no offline copy.
"""

import socket
import socketserver
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace

import httptools
from playwright.sync_api import Locator, Page, sync_playwright

from benchmarks.school.connections import Request
from benchmarks.school.teacher import Cup, Teacher
from benchmarks.servers import chromium

_QUIET_MS = 700
_PATIENCE_SECONDS = 90


@dataclass(frozen=True, slots=True)
class Recording:
    steps: dict[str, list[Request]]
    ids: dict[str, str]
    """Those in the requests that another pupil or cup replaces with its own."""


class _Listener:
    """httptools calls these methods."""

    def __init__(self, heard: list[Request]) -> None:
        self.parser, self._heard = httptools.HttpRequestParser(self), heard

    def on_message_begin(self) -> None:
        self._target, self._body, self._headers = b"", b"", dict[str, str]()

    def on_url(self, part: bytes) -> None:
        self._target += part

    def on_header(self, name: bytes, value: bytes) -> None:
        self._headers[name.decode().lower()] = value.decode()

    def on_body(self, part: bytes) -> None:
        self._body += part

    def on_message_complete(self) -> None:
        method = self.parser.get_method().decode()
        self._heard.append(Request(method, self._target.decode(), self._headers, self._body.decode()))


@contextmanager
def _proxy(port: int, heard: list[Request]) -> Iterator[int]:
    def copy(source: socket.socket, target: socket.socket, listener: _Listener | None) -> None:
        with suppress(OSError):
            while data := source.recv(65536):
                if listener:
                    listener.parser.feed_data(data)
                target.sendall(data)
            target.shutdown(socket.SHUT_RDWR)

    class Handler(socketserver.BaseRequestHandler):
        def handle(self) -> None:
            with socket.create_connection(("127.0.0.1", port)) as server:
                threading.Thread(target=copy, args=(server, self.request, None), daemon=True).start()
                copy(self.request, server, _Listener(heard))

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler) as proxy:
        proxy.daemon_threads = True
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        try:
            yield proxy.server_address[1]
        finally:
            proxy.shutdown()


def record(
    port: int, teacher: Teacher, player: str, slip: str, *, last_step: str = "time is up"
) -> Recording:
    """The pupil resigns the first round of a cup of their own, and is still playing the second when it is ended."""
    heard: list[Request] = []
    cup, steps = teacher.hold_cup(2), {}
    with _proxy(port, heard) as proxy_port, sync_playwright() as playwright:
        arguments = ["--host-resolver-rules=MAP school.test 127.0.0.1", "--no-proxy-server"]
        page = playwright.chromium.launch(executable_path=chromium(), args=arguments).new_page()
        page.set_default_timeout(_PATIENCE_SECONDS * 1000)
        for step, last_ones in _play(page, f"http://school.test:{proxy_port}", cup, slip, teacher):
            _wait_to_hear(page, heard, last_ones)
            steps[step] = heard.copy()
            del heard[: len(steps[step])]
            if step == last_step:
                break
    game = _game_of(steps["move"])
    if "time is up" in steps:
        second_game = _game_of(steps["second move"])
        steps["time is up"] = [
            replace(each, target=each.target.replace(second_game, game).replace(cup.rounds[1], cup.rounds[0]))
            for each in steps["time is up"]
        ]
    ids = {"slip": slip, "player": player, "cup": cup.id, "code": cup.code}
    return Recording(steps, ids | {"round": cup.rounds[0], "game": game})


def _game_of(move: list[Request]) -> str:
    return next(each for each in move if each.method == "POST").target.split("/")[-2]


def _play(page: Page, site: str, cup: Cup, slip: str, teacher: Teacher) -> Iterator[tuple[str, list[str]]]:
    """Names each step once its keys are pressed, with parts of the addresses that it asks for last."""
    page.goto(f"{site}/welcome#{slip}")
    page.get_by_role("button", name="Come in").click()
    page.wait_for_url(f"{site}/")
    yield "slip", []
    page.goto(f"{site}/go/{cup.code}")
    yield "code", [f"{cup.id}/events"]
    page.get_by_role("link", name="Play round 1").click()
    _press(page.locator("#entry-start"))
    yield "board", [f"{cup.rounds[0]}/events"]
    page.keyboard.press("d")
    yield "move", ["/actions"]
    page.keyboard.press("m")
    _press(page.locator("#menu").get_by_text("Resign", exact=True))
    _press(page.locator("#question").get_by_role("button", name="Resign"))
    yield "finish", ["/summary", "/report"]
    page.goto(f"{site}/play?contest={cup.rounds[1]}")
    _press(page.locator("#entry-start"))
    yield "second board", [f"{cup.rounds[1]}/events"]
    page.keyboard.press("d")
    yield "second move", ["/actions"]
    teacher.end(cup)
    yield "time is up", ["/summary", "/report"]


def _wait_to_hear(page: Page, heard: list[Request], parts: list[str]) -> None:
    gives_up_at = time.monotonic() + _PATIENCE_SECONDS
    while not all(any(part in request.target for request in heard) for part in parts):
        if time.monotonic() > gives_up_at:
            raise TimeoutError(f"The browser did not ask for {parts}")
        page.wait_for_timeout(50)
    page.wait_for_timeout(_QUIET_MS)


def _press(button: Locator) -> None:
    """By the keyboard: the board ignores a tap that follows another at once."""
    button.wait_for()
    button.press("Enter")
