"""Players who deal and undo as fast as they can, and remember exactly what was acknowledged."""

import random
import threading
import time

import httpx

from tests.support.servers import eventually
from tests.support.visitors import Visitor


def action_number(number):
    return "undo" if number % 2 else "deal"


class BusyPlayer:
    def __init__(self, servers):
        first = Visitor(servers[0]).register()
        self.token, self.path, self.version = first.token, f"/games/{first.deal()['id']}", 0
        self.refusals = []
        self._visitors = [Visitor(server, self.token) for server in servers]

    def play_until(self, stop):
        """After a failure the same request goes again, as a careful client sends it."""
        while not stop.is_set():
            route = "undo" if self.version % 2 else "deal-stock"
            try:
                response = random.choice(self._visitors).send(
                    "POST", f"{self.path}/{route}", {"version": self.version}
                )
            except httpx.TransportError:
                time.sleep(0.05)
                continue
            if response.is_success and response.json()["version"] == self.version + 1:
                self.version += 1
            else:
                is_problem = response.headers["content-type"] == "application/problem+json"
                self.refusals.append(response.json()["code"] if is_problem else response.text)
                time.sleep(0.05)

    def stored_version(self, server):
        """Having checked that the log has each action once, and that the position is the log's."""
        visitor = Visitor(server, self.token)
        game, record = visitor.get(self.path), visitor.get(f"{self.path}/record")
        assert record["actions"] == [action_number(number) for number in range(game["version"])]
        assert game["stock_rows"] == 5 - game["version"] % 2
        return game["version"]


class Load:
    def __init__(self, servers, players=6):
        self.players = [BusyPlayer(servers) for _ in range(players)]
        self._stop = threading.Event()
        self._threads = [
            threading.Thread(target=player.play_until, args=[self._stop]) for player in self.players
        ]

    def __enter__(self):
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, *_):
        self._stop.set()
        for thread in self._threads:
            thread.join()

    def versions(self):
        return [player.version for player in self.players]

    def refusals(self):
        return {code for player in self.players for code in player.refusals}

    def wait_for_more(self, actions=10):
        goals = [version + actions for version in self.versions()]
        eventually(lambda: all(version >= goal for version, goal in zip(self.versions(), goals, strict=True)))

    def assert_nothing_lost_or_doubled(self, server):
        assert [player.stored_version(server) for player in self.players] == self.versions()
