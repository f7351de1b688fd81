"""HTTP as clients speak it, byte by byte."""

import json
import re
import socket
import time
from contextlib import contextmanager, suppress

import pytest

from app.web.server.protocol import MAX_HEAD_BYTES, MAX_PIPELINED
from tests.support.deals import EASY
from tests.support.servers import eventually
from tests.support.visitors import Visitor

HEALTH = b"GET /healthz HTTP/1.1\r\nHost: here\r\n\r\n"
LAST = b"GET /healthz HTTP/1.1\r\nHost: here\r\nConnection: close\r\n\r\n"
JOIN = b"POST /api/v1/players HTTP/1.1\r\nHost: here\r\nContent-Type: application/json\r\n"
CHUNKED = b"Transfer-Encoding: chunked\r\n\r\n"
OFFER = b"Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AAMAAABk\r\n"
BOT = b'{"kind": "bot"}'


pytestmark = pytest.mark.any_database


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr("app.web.server.protocol.PATIENCE_SECONDS", 0.5)


@contextmanager
def connected(site):
    with socket.create_connection(("127.0.0.1", site.port), timeout=20) as connection:
        yield connection


def until_closed(connection):
    received = b""
    with suppress(ConnectionResetError):
        while more := connection.recv(1 << 16):
            received += more
    return received


def exchange(site, *parts):
    with connected(site) as connection:
        with suppress(ConnectionError):
            for part in parts:
                connection.sendall(part)
                time.sleep(0.05)
        return until_closed(connection)


def statuses(received):
    return [int(status) for status in re.findall(rb"HTTP/1.1 (\d+) ", received)]


def sized(body):
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


def chunk(body):
    return b"%x\r\n%s\r\n" % (len(body), body)


@pytest.mark.parametrize("body", [sized(BOT), CHUNKED + chunk(BOT) + chunk(b"")], ids=["sized", "chunked"])
@pytest.mark.parametrize("split_at", [0, 30, -len(BOT), -3])
def test_an_offer_to_upgrade_loses_neither_its_body_nor_the_next_request(site, body, split_at):
    request = JOIN + OFFER + body
    received = exchange(site, request[:split_at], request[split_at:] + request + LAST)
    assert (statuses(received), received.count(b'"kind":"bot"')) == ([201, 201, 200], 2)


def test_a_request_for_a_tunnel_is_refused(site):
    assert statuses(exchange(site, b"CONNECT here:80 HTTP/1.1\r\nHost: here\r\n\r\n")) == [400]


@pytest.mark.parametrize(
    "sent",
    [
        b"GET / HTTP/1.1\r\nX-Long: ".ljust(MAX_HEAD_BYTES + 1, b"x"),
        b"GET / HTTP/1.1\r\nX-Long: ".ljust(MAX_HEAD_BYTES + 100, b"x") + b"\r\n\r\n",
        b"GET /?".ljust(MAX_HEAD_BYTES + 100, b"x") + b" HTTP/1.1\r\n\r\n",
        b"GET / HTTP/1.1\r\n" + b"X: y\r\n" * (MAX_HEAD_BYTES // 6 + 1) + b"\r\n",
        JOIN + CHUNKED + chunk(BOT) + b"0\r\n" + b"X: y\r\n" * (MAX_HEAD_BYTES // 6) + b"\r\n",
    ],
    ids=["endless", "in one write", "address", "many headers", "trailers"],
)
def test_a_long_head_is_refused_however_it_comes(site, sent):
    assert statuses(exchange(site, sent)) == [400]


def test_a_trailer_without_end_is_cut_off(site):
    with connected(site) as connection:
        connection.sendall(JOIN + CHUNKED + chunk(BOT) + b"0\r\nX-Long: ")
        with pytest.raises(ConnectionError):
            connection.sendall(b"x" * 40_000_000)


def test_a_trailer_is_not_a_header(site, me):
    deal = JOIN.replace(b"players", b"games")
    token = f"Authorization: Bearer {me.token}\r\n".encode()
    as_trailer = deal + CHUNKED + chunk(b"{}") + b"0\r\n" + token + b"\r\n"
    as_header = deal + token + CHUNKED + chunk(b"{}") + chunk(b"")
    assert statuses(exchange(site, as_trailer + as_header + LAST)) == [401, 201, 200]


@pytest.mark.parametrize("split_at", [0, 10])
def test_a_long_body_is_not_taken_for_the_head_of_the_next_request(site, split_at):
    sent = JOIN + sized(BOT.ljust(70_000)) + LAST[:split_at]
    assert statuses(exchange(site, sent, LAST[split_at:])) == [201, 200]


def test_requests_sent_ahead_are_answered_up_to_a_limit(site):
    assert statuses(exchange(site, HEALTH * 500)) == [200] * (1 + MAX_PIPELINED)


@pytest.mark.parametrize("broken", [b"NONSENSE\r\n\r\n", JOIN + CHUNKED + b"no chunk\r\n"])
def test_a_broken_request_does_not_take_the_answers_of_those_before_it(site, broken):
    assert statuses(exchange(site, HEALTH + JOIN + sized(BOT) + broken)) == [200, 201]


@pytest.mark.usefixtures("impatient")
@pytest.mark.parametrize(
    ("opening", "drip"),
    [
        (b"", b""),
        (b"GET / HTTP/1.1\r\nX-Slow: ", b"x"),
        (JOIN + b"Content-Length: 9000\r\n\r\n", b" "),
        (JOIN + CHUNKED + chunk(BOT) + b"0\r\nX-Slow: ", b"x"),
        (HEALTH, b"\r\n"),
        (HEALTH.replace(b"\r\n\r\n", b"\r\nContent-Length: 9000\r\n\r\n"), b" "),
    ],
    ids=["silence", "head", "body", "trailer", "line ends after an answer", "body after its answer"],
)
def test_a_client_that_never_finishes_asking_is_let_go(site, opening, drip):
    def is_closed():
        try:
            connection.sendall(drip)
            return connection.recv(1 << 16) == b""
        except TimeoutError:
            return False
        except ConnectionError:
            return True

    with connected(site) as connection:
        connection.sendall(opening)
        connection.settimeout(0.05)
        eventually(is_closed, seconds=20)


def test_a_client_that_never_reads_its_answers_is_let_go(site, me, request, monkeypatch):
    game = me.deal(**EASY, actions=["deal", "undo"] * 500)
    asking = f"GET /api/v1/games/{game['id']}/replay HTTP/1.1\r\nAuthorization: Bearer {me.token}\r\n\r\n"
    # The server loses its patience only once the test has seen the connection, and then notices soon.
    monkeypatch.setattr("app.web.server.protocol._CHECKS_IN_THAT_TIME", 100)
    with connected(site) as connection:
        connection.sendall(asking.encode() * 60)
        connection.recv(1, socket.MSG_PEEK)
        assert site.is_connected_to(connection)
        request.getfixturevalue("impatient")
        eventually(lambda: not site.is_connected_to(connection))
        assert len(statuses(until_closed(connection))) < 60


def test_a_quiet_stream_stays_open(site, me, monkeypatch):
    monkeypatch.setattr("app.web.server.protocol.PATIENCE_SECONDS", 1)
    with Visitor(site).watching(site.daily()) as events:
        assert exchange(site) == b""
        monkeypatch.undo()
        me.finish(site.daily())
        assert events.until("leaderboard", lambda board: board["total"])


@pytest.mark.parametrize("path", ["/healthz", "/readyz", "/rules", "/api/v1/daily", "/api/v1/me", "/nowhere"])
def test_head_is_get_without_the_body(nobody, path):
    head, get = (nobody.fetch(method, path) for method in ("HEAD", "GET"))
    assert (head.status_code, head.content) == (get.status_code, b"")
    for name in ("content-type", "content-length"):
        assert head.headers[name] == get.headers[name]


def test_head_of_a_stream_ends_and_the_connection_goes_on(site):
    received = exchange(site, f"HEAD /api/v1/contests/{site.daily()}/events HTTP/1.1\r\n\r\n".encode() + LAST)
    assert statuses(received) == [200, 200]
    assert json.loads(received.split(b"\r\n\r\n", 2)[2]) == {"status": "ok"}
    eventually(lambda: not site.app.state.live.open_streams)
