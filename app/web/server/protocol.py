"""What uvicorn's fast parser leaves out: limits on a client's bytes and time, and offers to upgrade.

docs/performance.md says why another parser was not taken instead.
"""

import asyncio

import httptools
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

MAX_HEAD_BYTES = 64 * 1024
MAX_PIPELINED = 100
# For a request's head, again for its body, and for taking any more of an answer.
PATIENCE_SECONDS = 30.0
_CHECKS_IN_THAT_TIME = 6
_TOO_LONG = f"The address, headers and trailers have at most {MAX_HEAD_BYTES // 1024} KB."


class _Enough(Exception):
    """Stops the parser in the middle of what has been received."""


class BoundedProtocol(HttpToolsProtocol):
    _in_body = False
    _listening = True
    _field_bytes = 0
    # The parser keeps a field to itself until it is whole, so one without end shows only in this count.
    _bytes_without_progress = 0
    _unsent = 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._waiting_since = self._unsent_since = self.loop.time()
        self._check_patience()

    def connection_lost(self, exc: Exception | None) -> None:
        self._next_check.cancel()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._unset_keepalive_if_required()
        self._bytes_without_progress += len(data)
        while data and self._listening:
            try:
                self.parser.feed_data(data)
                data = b""
            except httptools.HttpParserUpgrade as offer:
                data = self._decline_upgrade() + data[offer.args[0] :]
            except httptools.HttpParserError:
                self._refuse("Invalid HTTP request received.")
        if self._bytes_without_progress > MAX_HEAD_BYTES:
            self._refuse(_TOO_LONG)

    def on_header(self, name: bytes, value: bytes) -> None:
        self._field_bytes += len(name) + len(value) + len(b": \r\n")
        # A trailer comes after the guards have read the headers, so it is dropped.
        if not self._in_body:
            super().on_header(name, value)

    def on_headers_complete(self) -> None:
        self._check_length()
        if self.parser.should_upgrade():
            return
        if len(self.pipeline) >= MAX_PIPELINED:
            raise _Enough
        super().on_headers_complete()
        self._in_body, self._bytes_without_progress, self._waiting_since = True, 0, self.loop.time()

    def on_body(self, body: bytes) -> None:
        self._bytes_without_progress = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._check_length()
        if self._in_body:
            super().on_message_complete()
        self._in_body, self._field_bytes, self._bytes_without_progress = False, 0, 0

    def on_response_complete(self) -> None:
        self._waiting_since = self.loop.time()
        super().on_response_complete()

    def _check_length(self) -> None:
        if len(self.url) + self._field_bytes > MAX_HEAD_BYTES:
            self._refuse(_TOO_LONG)
            raise _Enough

    def _decline_upgrade(self) -> bytes:
        """The parser skips the body of a request with an offer, so a new one gets the head again without it."""
        kept = [b"%s: %s\r\n" % field for field in self.headers if field[0] != b"upgrade"]
        if len(kept) == len(self.headers):
            self._refuse("This server is not a proxy.")
        version = self.parser.get_http_version().encode()
        start = b"%s %s HTTP/%s\r\n" % (self.parser.get_method(), self.url, version)
        self.parser = httptools.HttpRequestParser(self)
        self.parser.set_dangerous_leniencies(lenient_data_after_close=True)
        return b"".join([start, *kept, b"\r\n"])

    def _refuse(self, reason: str) -> None:
        """Earlier requests still get their answers, and a 400 never passes for one of those."""
        if not self._listening:
            return
        self._listening = False
        if self._in_body and self.pipeline:
            self.pipeline.popleft()
            if self.pipeline:
                self.pipeline[0][0].keep_alive = False
        elif self._in_body and self.cycle.response_started:
            self.transport.close()
        elif self._in_body or not self._is_answering():
            self.send_400_response(reason)
        else:
            self.cycle.keep_alive = False

    def _is_answering(self) -> bool:
        return self.cycle is not None and not self.cycle.response_complete

    def _check_patience(self) -> None:
        now, unsent = self.loop.time(), self.transport.get_write_buffer_size()
        if not unsent or unsent != self._unsent:
            self._unsent, self._unsent_since = unsent, now
        awaits_client = not self._is_answering() or (self._in_body and not self.pipeline)
        if now - self._unsent_since > PATIENCE_SECONDS:
            self.transport.abort()
        elif awaits_client and now - self._waiting_since > PATIENCE_SECONDS:
            self.transport.close()
        self._next_check = self.loop.call_later(PATIENCE_SECONDS / _CHECKS_IN_THAT_TIME, self._check_patience)
