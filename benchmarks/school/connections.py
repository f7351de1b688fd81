"""A browser's connections to one server. A full HTTP client would use more of the two cores than the server does."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field

import httptools

AT_A_TIME = 6
"""As browsers have over HTTP/1.1."""


@dataclass(frozen=True, slots=True)
class Request:
    method: str
    target: str
    headers: dict[str, str] = field(default_factory=dict)
    body: str = ""

    def as_bytes(self, cookies: dict[str, str]) -> bytes:
        body = self.body.encode()
        headers = {"host": "school.test", **self.headers, "content-length": str(len(body))}
        headers["cookie"] = "; ".join(f"{name}={value}" for name, value in cookies.items())
        lines = [f"{self.method} {self.target} HTTP/1.1", *map(": ".join, headers.items()), "", ""]
        return "\r\n".join(lines).encode() + body


@dataclass(slots=True)
class Answer:
    status: int = 0
    """0 if the connection ended without one."""
    headers: dict[bytes, bytes] = field(default_factory=dict)
    body: bytes = b""
    size: int = 0
    """As it came over the network."""


class _Connection(asyncio.Protocol):
    """httptools calls the methods that begin with `on_`."""

    transport: asyncio.Transport

    def ask(
        self, request: Request, cookies: dict[str, str], listener: Callable[[bytes], None] | None
    ) -> "asyncio.Future[Answer]":
        self._answer, self._is_head, self._listener = Answer(), request.method == "HEAD", listener
        self._parser = httptools.HttpResponseParser(self)
        self._answered: asyncio.Future[Answer] = asyncio.get_running_loop().create_future()
        self.transport.write(request.as_bytes(cookies))
        return self._answered

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        self.transport = transport

    def connection_lost(self, _: Exception | None) -> None:
        self.on_message_complete()

    def data_received(self, data: bytes) -> None:
        self._answer.size += len(data)
        self._parser.feed_data(data)

    def on_header(self, name: bytes, value: bytes) -> None:
        self._answer.headers[name.lower()] = value

    def on_headers_complete(self) -> None:
        self._answer.status = self._parser.get_status_code()
        if self._is_head:
            self.on_message_complete()

    def on_body(self, body: bytes) -> None:
        if self._listener and self._answer.status == 200:
            self._listener(body)
        else:
            self._answer.body += body

    def on_message_complete(self) -> None:
        if not self._answered.done():
            self._answered.set_result(self._answer)


class Connections:
    def __init__(self, port: int) -> None:
        self.cookies: dict[str, str] = {}
        self._port = port
        self._idle: list[_Connection] = []
        self._room = asyncio.Semaphore(AT_A_TIME)

    async def send(self, request: Request, listener: Callable[[bytes], None] | None = None) -> Answer:
        """A `listener` gets the body of a success as it arrives."""
        async with self._room:
            # The server closes idle connections. A browser that meets one sends its request again on another.
            while self._idle:
                if (connection := self._idle.pop()).transport.is_closing():
                    continue
                if (answer := await self._ask(connection, request, listener)).status:
                    return answer
            _, connection = await asyncio.get_running_loop().create_connection(
                _Connection, "127.0.0.1", self._port
            )
            return await self._ask(connection, request, listener)

    def close(self) -> None:
        while self._idle:
            self._idle.pop().transport.close()

    async def _ask(
        self, connection: _Connection, request: Request, listener: Callable[[bytes], None] | None
    ) -> Answer:
        try:
            answer = await connection.ask(request, self.cookies, listener)
        except asyncio.CancelledError:
            connection.transport.close()
            raise
        self._idle.append(connection)
        if cookie := answer.headers.get(b"set-cookie"):
            name, _, value = cookie.decode().split(";")[0].partition("=")
            self.cookies[name] = value
        return answer
