import subprocess
import sys
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import httpx
import pytest

from spider_daily.client import ApiError, Client
from tests.support.servers import environment

pytestmark = pytest.mark.any_database

BOT = Path(__file__).parents[3] / "examples" / "bot.py"


@pytest.fixture
def client(site):
    with Client(site.url) as client:
        client.register()
        yield client


@pytest.fixture
def pauses(monkeypatch):
    taken = []
    monkeypatch.setattr("spider_daily.client.transport.sleep", taken.append)
    return taken


@contextmanager
def through_a_proxy(site, token, *mishaps):
    """Each POST meets the next mishap: `lost` drops the answer, and `busy` refuses with Retry-After."""
    coming = list(mishaps)

    class Proxy(BaseHTTPRequestHandler):
        def do_POST(self):
            mishap = coming.pop(0) if coming else None
            body = self.rfile.read(int(self.headers["content-length"]))
            if mishap == "busy":
                answer = httpx.Response(
                    429,
                    content=b'{"code": "rate_limited"}',
                    headers={"Retry-After": "7", "Content-Type": "application/problem+json"},
                )
            else:
                answer = httpx.post(
                    site.url + self.path, content=body, headers=dict(self.headers), timeout=60
                )
            if mishap != "lost":
                self.send_response(answer.status_code)
                for name in ("content-type", "retry-after"):
                    self.send_header(name, answer.headers.get(name, ""))
                self.end_headers()
                self.wfile.write(answer.content)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Proxy) as proxy:
        threading.Thread(target=proxy.serve_forever, args=[0.02], daemon=True).start()
        with Client(f"http://127.0.0.1:{proxy.server_port}", token) as client:
            yield client
        proxy.shutdown()


def test_a_daily_is_played_to_its_result(site, client):
    game = client.enter(client.dailies(site.today)[0].id)
    game = client.play(client.play(game, game.legal_moves[0]), "undo")
    for action in site.solution_of(game.contest):
        game = client.play(game, action)
    assert (game.status, game.finished, client.own_entry(game.contest).undos) == ("won", True, 1)


def test_pages_are_followed(site, client, new_player, monkeypatch):
    monkeypatch.setattr("spider_daily.client.connection._PAGE_SIZE", 2)
    for _ in range(5):
        new_player().finish(site.daily())
        client.deal()
    assert [entry.rank for entry in client.leaderboard(site.daily())] == [1, 2, 3, 4, 5]
    assert len({game.id for game in client.games()}) == 5


def test_a_refusal_is_raised_with_its_code_at_once(client, pauses):
    with pytest.raises(ApiError, match="nothing to undo") as caught:
        client.play(client.deal(), "undo")
    assert (caught.value.status, caught.value.code, pauses) == (409, "nothing_to_undo", [])


def test_an_action_whose_answer_is_lost_is_played_once_and_retry_after_is_honoured(site, client, pauses):
    with through_a_proxy(site, client.token, "lost", "busy") as troubled:
        assert troubled.play(client.deal(), "deal").stock_rows == 4
    assert pauses == [0.25, 7]


def test_a_deal_whose_answer_is_lost_is_not_dealt_twice(site, client, pauses):
    with through_a_proxy(site, client.token, "busy", "lost") as troubled, pytest.raises(httpx.TransportError):
        troubled.deal()
    assert (len(list(client.games())), pauses) == (1, [7])


def test_patience_has_an_end(site, client, pauses):
    with through_a_proxy(site, client.token, "busy") as troubled:
        troubled.patience = 6
        with pytest.raises(ApiError, match="rate_limited"):
            troubled.deal()


def test_the_example_bot_is_short_and_gets_onto_the_bots_board(site, nobody):
    said = subprocess.run(
        [sys.executable, BOT, site.url], env=environment(), capture_output=True, text=True, check=True
    )
    (entry,) = nobody.leaderboard(site.daily(), kind="bot")["entries"]
    assert f"after {entry['moves']} moves" in said.stdout
    assert entry["hidden"] < 44
    assert len(BOT.read_text().splitlines()) < 60


def test_the_library_works_beside_a_users_own_app(tmp_path):
    (tmp_path / "app.py").write_text("raise SystemExit('the wrong app')")
    script = "from spider_daily import Client; import spider_daily.rules.records, spider_daily.strategies.lookahead"
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
