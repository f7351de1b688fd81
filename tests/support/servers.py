"""Real `spider-daily serve` processes."""

import os
import signal
import socket
import ssl
import subprocess
import sys
import time
from contextlib import contextmanager
from functools import cache

import httpx
from sqlalchemy import select

from app.core.db.connections import open_engine, transaction
from app.core.db.tables import contests
from app.core.db.urls import parse_url

COMMAND = [sys.executable, "-m", "app"]
# Loading the certificates anew for each client would be most of a test's time.
NO_CERTIFICATES = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
QUICK_SETTINGS = {
    "SPIDER_RATE_LIMITS": "off",
    "SPIDER_DAYS_AHEAD": "0",
    "SPIDER_PAR_SECONDS": "0",
    "SPIDER_HOUSE_PLAYERS": "off",
    "SPIDER_GRADED_DEALS": "0",
}
ENGINE_START_SECONDS = 300
"""With an empty cache, the engine first compiles its kernels."""


@cache
def _zone_at_noon():
    """A real process follows the real clock. In this zone no test of it meets midnight.

    It is chosen once, so that servers which share a database agree on the day.
    """
    return f"Etc/GMT{time.gmtime().tm_hour - 12:+d}"


def free_port():
    """A closed connection leaves it in TIME_WAIT, so that for a minute only one who names it can get it."""
    with socket.create_server(("127.0.0.1", 0)) as listener, socket.create_connection(listener.getsockname()):
        listener.accept()[0].close()
        return listener.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def eventually(check, seconds=180):
    """The first truthy answer of `check`. The limit is for a hang, not a measure of speed."""
    deadline = time.monotonic() + seconds
    pause = 0.005
    while not (answer := check()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(pause := min(2 * pause, 0.1))
    return answer


def environment(**settings):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("SPIDER_")}
    return {**inherited, **QUICK_SETTINGS, **settings}


def command_after(*statements):
    """The command, in a process that first runs these, as to shorten a wait."""
    return [sys.executable, "-c", "; ".join([*statements, "import app.cli", "app.cli.main()"])]


@cache
def _engine(database_url):
    return open_engine(parse_url(database_url))


class Server:
    """What tests ask of a server, wherever it runs."""

    url: str
    database_url: str

    @contextmanager
    def database(self, writing=False):
        engine = _engine(self.database_url)
        try:
            with transaction(engine, writing=writing) as connection:
                yield connection
        finally:
            engine.dispose()

    def wait_for_dailies(self):
        with httpx.Client(base_url=self.url, timeout=30, verify=NO_CERTIFICATES) as http:
            return eventually(lambda: http.get("/api/v1/daily").json().get("contests"), ENGINE_START_SECONDS)

    def solution_of(self, contest_id):
        return self._contest(contest_id).solution.split()

    def seed_of(self, contest_id):
        return (contest := self._contest(contest_id)) and contest.seed

    def _contest(self, contest_id):
        with self.database() as connection:
            return connection.execute(select(contests).where(contests.c.id == contest_id)).first()


class ServerProcess(Server):
    def __init__(self, folder, database_url=None, workers=1, command=COMMAND, **settings):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.database_url = database_url or f"sqlite:///{folder}/spider.db"
        self.log = folder / f"server-{self.port}.log"
        self._folder = folder
        self.arguments = [*command, "serve", "--port", str(self.port), "--workers", str(workers)]
        settings.setdefault("SPIDER_TIMEZONE", _zone_at_noon())
        self._environment = environment(SPIDER_DATABASE_URL=self.database_url, **settings)
        self.process = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()

    def launch(self):
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                self.arguments,
                env=self._environment,
                cwd=self._folder,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

    def start(self):
        self.launch()
        return self.wait_until_serving()

    def wait_until_serving(self):
        eventually(self._serving)
        return self

    def stop(self):
        self.process.terminate()
        return self.process.wait(60)

    def kill(self):
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def _serving(self):
        assert self.process.poll() is None, self.log.read_text()
        try:
            return httpx.get(f"{self.url}/healthz", timeout=30, verify=NO_CERTIFICATES).is_success
        except httpx.TransportError:
            return False
