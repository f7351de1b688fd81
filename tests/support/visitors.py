"""Someone who calls the API, in as few words as a test needs."""

import json
import queue
import re
import secrets
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import httpx
from argon2 import PasswordHasher

from tests.support.servers import NO_CERTIFICATES, eventually

PASSWORD = "eight legs good"
CHEAP_HASHER = PasswordHasher(time_cost=1, memory_cost=8, parallelism=1)
# By default uvicorn and httpx both keep an idle connection for five seconds, so a request could meet its closing.
_BRIEFLY_IDLE = httpx.Limits(keepalive_expiry=1)


def unique(name):
    return f"{name} {secrets.token_hex(3)}"


def side_by_side(work, times):
    with ThreadPoolExecutor(times) as pool:
        return list(pool.map(lambda _: work(), range(times)))


def request_for(action):
    if move := re.fullmatch(r"(\d)>(\d):(\d+)", action):
        return "move", dict(zip(("from", "to", "count"), map(int, move.groups()), strict=True))
    return "deal-stock" if action == "deal" else action, {}


class Visitor:
    def __init__(self, server, token=None):
        self.server = server
        self.token = token
        self.http = httpx.Client(
            base_url=server.url, timeout=60, verify=NO_CERTIFICATES, limits=_BRIEFLY_IDLE
        )

    def register(self, **body):
        player = self.post("/players", body, 201)
        self.id, self.name, self.token = player["id"], player["name"], player["token"]
        return self

    def add_password(self):
        self.call("PUT", "/me/password", {"password": PASSWORD})
        return self

    def sign_in_as(self, account):
        answer = self.post("/session", {"name": account.name, "password": PASSWORD})
        self.id, self.name, self.token = answer["id"], answer["name"], answer["token"]
        return answer

    def as_operator(self):
        self.add_password().sign_in_as(self)
        assert self.server.command("players", "promote", self.id).exit_code == 0
        return self

    def fetch(self, method, address, body=None, headers=None, **options):
        credentials = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        return self.http.request(method, address, json=body, headers=credentials | (headers or {}), **options)

    def send(self, method, path, body=None, **options):
        return self.fetch(method, f"/api/v1{path}", body, **options)

    def call(self, method, path, body=None, status=200, **options):
        response = self.send(method, path, body, **options)
        assert response.status_code == status, response.text
        return response.json() if response.content else None

    def get(self, path, **query):
        return self.call("GET", path, params=query)

    def post(self, path, body=None, status=200):
        return self.call("POST", path, body, status)

    def refusal(self, method, path, body=None, **options):
        response = self.send(method, path, body, **options)
        assert response.headers["content-type"] == "application/problem+json", response.text
        assert response.json()["status"] == response.status_code
        return response.json()

    def code(self, method, path, body=None, **options):
        return self.refusal(method, path, body, **options)["code"]

    def deal(self, **body):
        return self.post("/games", body, 201)

    def play(self, game, *actions):
        for action in actions:
            route, body = request_for(action)
            game = self.post(f"/games/{game['id']}/{route}", {**body, "version": game["version"]})
        return game

    def play_all(self, game, actions):
        """In one request, where a test is not about the single actions."""
        game = self.post(f"/games/{game['id']}/actions", {"actions": actions, "version": game["version"]})
        assert (game.pop("played"), game.pop("refusal")) == (len(actions), None)
        return game

    def enter(self, contest_id, status=201):
        return self.post(f"/contests/{contest_id}/games", status=status)

    def finish(self, contest_id, *actions):
        """Enter, play `actions`, and resign."""
        return self.play(self.enter(contest_id), *actions, "resign")

    def win(self, contest_id, *detour):
        return self.play_all(self.enter(contest_id), [*detour, *self.server.solution_of(contest_id)])

    def leaderboard(self, contest_id, **query):
        return self.get(f"/contests/{contest_id}/leaderboard", **query)

    def report(self, game):
        def ask():
            response = self.send("GET", f"/games/{game['id']}/report")
            return response.status_code != 503 and response.raise_for_status().json()

        return eventually(ask)

    def ranking(self, contest_id, **query):
        return [entry["player"]["name"] for entry in self.leaderboard(contest_id, **query)["entries"]]

    @contextmanager
    def watching(self, contest_id, among="contests", **query):
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        with self.http.stream(
            "GET", f"/api/v1/{among}/{contest_id}/events", params=query, headers=headers
        ) as response:
            assert response.headers["content-type"].startswith("text/event-stream")
            events = Events(response)
            try:
                yield events
            finally:
                # Wakes the reading thread, and tells the server at once.
                with suppress(OSError):
                    response.extensions["network_stream"].get_extra_info("socket").shutdown(2)


class Events:
    """A stream's events as they come. The end of the stream is the event `closed`."""

    def __init__(self, response):
        self._queue = queue.Queue()
        self.seen = []
        threading.Thread(target=self._read, args=[response], daemon=True).start()

    def until(self, name, check=lambda data: True):
        while True:
            self.seen.append(event := self._queue.get(timeout=60))
            if event[0] == name and check(event[1]):
                return event[1]
            assert event[0] not in ("closed", "broken"), event[0]

    def _read(self, response):
        name, ending = None, "broken"
        with suppress(httpx.HTTPError):
            for line in response.iter_lines():
                field, _, value = line.partition(": ")
                if field == "event":
                    name = value
                elif field == "data":
                    self._queue.put((name, json.loads(value)))
            ending = "closed"
        self._queue.put((ending, None))
