import socket

import pytest

from app.server.protocol import MAX_HEAD_BYTES
from tests.support.visitors import Visitor


@pytest.fixture
def site(shared_site):
    return shared_site("sqlite")


def test_headers_without_end_are_refused(site):
    with socket.create_connection(("127.0.0.1", site.port), timeout=60) as connection:
        connection.sendall(b"GET / HTTP/1.1\r\nX-Long: ".ljust(MAX_HEAD_BYTES + 1, b"x"))
        assert connection.recv(1000).startswith(b"HTTP/1.1 400")


@pytest.mark.parametrize("sent", [b"", b"GET / HT"])
def test_a_connection_that_never_finishes_asking_is_closed_but_a_stream_is_not(site, me, monkeypatch, sent):
    monkeypatch.setattr("app.server.protocol.HEAD_SECONDS", 0.5)
    with Visitor(site).watching(site.daily()) as events:
        with socket.create_connection(("127.0.0.1", site.port), timeout=60) as connection:
            connection.sendall(sent)
            assert connection.recv(1000) == b""
        me.finish(site.daily())
        assert events.until("leaderboard", lambda board: board["total"])
