"""Limits on a request's head, which uvicorn's fast parser would read without end and wait for forever."""

import asyncio

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

MAX_HEAD_BYTES = 64 * 1024
HEAD_SECONDS = 30


class BoundedProtocol(HttpToolsProtocol):
    _in_head = True
    _head_bytes = 0
    _deadline: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._start_deadline()

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if self._in_head and not self.transport.is_closing():
            self._head_bytes += len(data)
            self._start_deadline()
            if self._head_bytes > MAX_HEAD_BYTES:
                self.send_400_response(f"The address and headers have at most {MAX_HEAD_BYTES // 1024} KB.")

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._in_head = True

    def on_headers_complete(self) -> None:
        super().on_headers_complete()
        self._in_head, self._head_bytes = False, 0
        if self._deadline:
            self._deadline.cancel()
            self._deadline = None

    def _start_deadline(self) -> None:
        self._deadline = self._deadline or self.loop.call_later(HEAD_SECONDS, self.transport.close)
