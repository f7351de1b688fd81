"""A proxy in front of a server that can spoil any request, before or after the server has acted on it.

It works on sockets, since Playwright's own routing does not reach a service worker.
"""

import math
import re
import socket
import socketserver
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from urllib.parse import urlsplit

DELAY_SECONDS = 2.5
"""Longer than the service worker waits."""


def _answer(status, *headers):
    page = f"<!doctype html><title>Proxy</title><h1>The proxy says {status}</h1>"
    lines = [f"HTTP/1.1 {status} Proxy", "Content-Type: text/html", f"Content-Length: {len(page)}", *headers]
    return "\r\n".join([*lines, "Connection: close", "", page]).encode()


_ANSWERS = {
    "502": _answer(502),
    "404": _answer(404),
    "401": _answer(401),
    "portal": _answer(200),
    "login": _answer(302, "Location: /proxy-login"),
}


@dataclass
class Spoiling:
    fault: str
    pattern: str
    after: bool
    times: float
    spoilt: list[str] = field(default_factory=list)
    over: threading.Event = field(default_factory=threading.Event)


class BadNetwork(socketserver.ThreadingTCPServer):
    daemon_threads, request_queue_size = True, 128

    def __init__(self, url: str) -> None:
        super().__init__(("127.0.0.1", 0), _Connection)
        self.target = ("127.0.0.1", urlsplit(url).port)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.heads, self._spoiling, self._lock = [], None, threading.Lock()

    def __enter__(self) -> "BadNetwork":
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.shutdown()
        self.server_close()

    @contextmanager
    def spoiling(
        self, fault: str, pattern: str = "", *, after: bool = False, times: float = math.inf
    ) -> Iterator[Spoiling]:
        """`fault` is `drop`, `hang`, `delay` or one of `_ANSWERS`, and `pattern` is looked for in `METHOD /path`.

        With `after`, the server acts first, and it is the answer that is spoilt.
        """
        self._spoiling = spoiling = Spoiling(fault, pattern, after, times)
        try:
            yield spoiling
        finally:
            self._spoiling = None
            spoiling.over.set()

    def spoiling_of(self, request):
        with self._lock:
            spoiling = self._spoiling
            if spoiling and len(spoiling.spoilt) < spoiling.times and re.search(spoiling.pattern, request):
                spoiling.spoilt.append(request)
                return spoiling
        return None


class _Connection(socketserver.StreamRequestHandler):
    """One request for each connection: Chromium would silently repeat one that is dropped on a used connection."""

    def handle(self):
        with suppress(OSError):
            if head := b"".join(iter(self._line, b"")):
                self._serve(head)

    def _line(self):
        return b"" if (line := self.rfile.readline()) == b"\r\n" else line

    def _serve(self, head):
        length = re.search(rb"(?im)^content-length: *(\d+)", head)
        body = self.rfile.read(int(length[1])) if length else b""
        whole = re.sub(rb"(?im)^connection:.*\n", b"", head) + b"Connection: close\r\n\r\n" + body
        request = head.decode("latin-1").partition(" HTTP/")[0]
        self.server.heads.append(head.decode("latin-1"))
        if request == "GET /proxy-login":
            self.wfile.write(_ANSWERS["portal"])
        elif spoiling := self.server.spoiling_of(request):
            self._spoil(whole, spoiling)
        else:
            self._pass_on(whole, self.wfile.write)

    def _spoil(self, request, spoiling):
        answer = []
        if spoiling.after:
            self._pass_on(request, answer.append)
        if spoiling.fault in ("hang", "delay"):
            spoiling.over.wait(DELAY_SECONDS if spoiling.fault == "delay" else None)
        if spoiling.fault != "delay":
            self.wfile.write(_ANSWERS.get(spoiling.fault, b""))
        elif spoiling.after:
            self.wfile.write(b"".join(answer))
        else:
            self._pass_on(request, self.wfile.write)

    def _pass_on(self, request, write):
        with socket.create_connection(self.server.target) as upstream:
            upstream.sendall(request)
            while chunk := upstream.recv(65536):
                write(chunk)
