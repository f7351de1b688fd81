"""A real server on a thread of the test process, where a test can move its clock."""

import asyncio
import sqlite3
import sys
import tempfile
import threading
from contextlib import closing, contextmanager
from datetime import UTC, date, datetime, timedelta
from functools import cache
from pathlib import Path
from unittest.mock import patch

import uvicorn
import uvloop
from click.testing import CliRunner
from sqlalchemy import exists, select

from app.cli import main
from app.competition.contests.daily_jobs import store_daily
from app.competition.contests.model import daily_id
from app.core.clock import HOUR, day_at, start_of
from app.core.db.migrate import migrate
from app.core.db.tables import jobs
from app.core.db.urls import parse_url, sqlite_file
from app.core.engine.client import EngineClient
from app.core.jobs.kinds import JobKind
from app.core.settings import Settings
from app.core.uptime import NOTE_EVERY
from app.main import create_app
from app.web.server.protocol import BoundedProtocol
from spider_daily.rules.modes import MODES
from tests.support.deals import PROOFS
from tests.support.servers import ENGINE_START_SECONDS, Server, eventually, free_port

_QUICK = {"rate_limits": "off", "days_ahead": 0, "par_seconds": 0, "house_players": "off", "graded_deals": 0}


def moment(text):
    return int(datetime.fromisoformat(text).timestamp() * 1000)


class _LogStreams:
    """`CliRunner` captures standard error for every thread, and a site's log is not a command's output."""

    def __init__(self):
        self._command, self._outside = threading.current_thread(), sys.stderr

    @property
    def stderr(self):
        return sys.stderr if threading.current_thread() is self._command else self._outside


def run_command(database_url, *arguments, typed=None):
    with patch("app.web.monitoring.logs.sys", _LogStreams()):
        return CliRunner().invoke(
            main,
            arguments,
            typed,
            env={"SPIDER_DATABASE_URL": database_url, "SPIDER_LOG_LEVEL": "warning"},
            catch_exceptions=False,
        )


class _NeverStarted(EngineClient):
    async def start(self):
        pass


class _WithoutBackups(Settings):
    """For a site whose clock many tests move on by a month."""

    @property
    def backups(self):
        return None


@cache
def _newly_migrated():
    with tempfile.TemporaryDirectory() as folder:
        migrate(parse_url(f"sqlite:///{folder}/new.db"))
        return Path(folder, "new.db").read_bytes()


def _start_from_a_copy(file):
    """Many times quicker than running the migrations."""
    file.parent.mkdir(parents=True, exist_ok=True)
    file.touch(mode=0o600)
    file.write_bytes(_newly_migrated())
    with closing(sqlite3.connect(file, isolation_level=None)) as connection:
        connection.execute("UPDATE site SET id = lower(hex(randomblob(4)))")


class Site(Server):
    """Its clock stands still at `now` until a test changes that. A solver costs seconds, so it must be asked for."""

    def __init__(self, database_url, now=None, solver=False, metrics=None, backups=True, **settings):
        self.metrics = metrics
        self._solver = EngineClient if solver else _NeverStarted
        self.database_url = database_url
        self.settings = (Settings if backups else _WithoutBackups)(
            database_url=database_url, **_QUICK | settings
        )
        self.now = now or start_of(date(2030, 1, 1), UTC)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        if (file := sqlite_file(url := parse_url(database_url))) and not file.exists():
            _start_from_a_copy(file)
        else:
            migrate(url)

    def __enter__(self):
        self.app = create_app(self.settings, lambda: self.now, self.metrics)
        self._server = uvicorn.Server(
            uvicorn.Config(self.app, port=self.port, http=BoundedProtocol, log_config=None, access_log=False)
        )
        self._thread = threading.Thread(target=uvloop.run, args=[self._serve()], daemon=True)
        with patch("app.main.EngineClient", self._solver):
            self._thread.start()
            eventually(lambda: self._server.started)
        return self

    def __exit__(self, *_):
        self._server.should_exit = True
        self._thread.join(60)

    async def _serve(self):
        self._loop = asyncio.get_running_loop()
        await self._server.serve()

    def on_its_loop(self, awaitable):
        async def wait():
            return await awaitable

        return asyncio.run_coroutine_threadsafe(wait(), self._loop).result(60)

    def is_connected_to(self, client):
        return any(
            each.client == client.getsockname() for each in list(self._server.server_state.connections)
        )

    @property
    def today(self):
        return day_at(self.now, self.settings.timezone)

    def daily(self, mode="spider-1"):
        return daily_id(self.today, MODES[mode])

    def go_to(self, day, at=12 * HOUR):
        """Store the dailies of `day`, and go to `at` after its midnight. Jobs see every step, so this is only one."""
        then = start_of(day, self.settings.timezone) + at
        with self.database(writing=True) as connection:
            for mode, proof in PROOFS.items():
                store_daily(connection, day, mode, proof, self.settings.timezone, then)
        self.now = then

    def next_day(self, at=12 * HOUR):
        self.go_to(self.today + timedelta(days=1), at)

    def fresh_month(self):
        """The second Monday of a month that no test has used."""
        eighth = (self.today.replace(day=1) + timedelta(days=32)).replace(day=8)
        self.go_to(eighth + timedelta(days=-eighth.weekday() % 7))

    def wait_for_solver(self):
        eventually(lambda: self.app.state.services.engine.has("solver"), ENGINE_START_SECONDS)

    def wait_for_expert(self):
        eventually(lambda: self.app.state.services.engine.has("expert"), ENGINE_START_SECONDS)

    def wait_for_jobs(self):
        """Until every job that is due has been done."""
        self.wait_for_expert()
        self._wait_for(list(JobKind))

    def wait_for_database_jobs(self):
        """The same for those that need no engine."""
        self._wait_for([kind for kind in JobKind if not kind.need])

    def _wait_for(self, kinds):
        self._loop.call_soon_threadsafe(self.app.state.services.job_added.set)
        under_way = (jobs.c.due_at <= self.now) | jobs.c.lease.is_not(None)
        noted_now = (jobs.c.kind == JobKind.NOTE_UPTIME.label) & (jobs.c.due_at <= self.now + NOTE_EVERY)

        def all_done():
            with self.database() as connection:
                busy = exists().where(under_way, jobs.c.kind.in_([kind.label for kind in kinds]))
                return connection.scalar(select(exists().where(noted_now) & ~busy))

        eventually(all_done, seconds=300)

    @contextmanager
    def set_to(self, **settings):
        """Other settings for a while, on a running site."""
        services = self.app.state.services
        object.__setattr__(services, "settings", self.settings.model_copy(update=settings))
        try:
            yield
        finally:
            object.__setattr__(services, "settings", self.settings)

    def command(self, *arguments):
        return run_command(self.database_url, *arguments)
