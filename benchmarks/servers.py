"""Servers to measure, each a real process on a throwaway database."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import click
import httpx
import psutil

database_option = click.option(
    "--database-url", help="An empty PostgreSQL database to fill. Without it, a temporary SQLite file."
)


@dataclass(frozen=True, slots=True)
class Server:
    url: str
    pid: int
    settings: dict[str, str]
    checkout: Path | None

    @property
    def port(self) -> int:
        return int(self.url.rpartition(":")[2])

    def command(self, *arguments: str) -> str:
        """Runs `spider-daily` beside the server, and returns what it printed."""
        line = [sys.executable, "-m", "app", *arguments]
        return subprocess.run(
            line,
            env=os.environ | self.settings,
            cwd=self.checkout,
            capture_output=True,
            text=True,
            check=True,
        ).stdout


def chromium() -> str:
    names = ("chromium", "chromium-browser", "google-chrome", "chromium-headless-shell")
    if not (program := next(filter(None, map(shutil.which, names)), None)):
        raise click.ClickException("This benchmark needs Chromium on PATH.")
    return program


@contextmanager
def database(url: str | None) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        yield url or f"sqlite:///{folder}/spider.db"


@contextmanager
def spider_server(
    database_url: str, workers: int = 1, checkout: Path | None = None, **settings: str
) -> Iterator[Server]:
    """Logging as by default, and handed over once the solver has proved the dailies and gone quiet.

    A `checkout` is that of another release, to run in place of this one.
    """
    defaults = {
        "SPIDER_DATABASE_URL": database_url,
        "SPIDER_DAYS_AHEAD": "0",
        "SPIDER_RATE_LIMITS": "off",
        "SPIDER_HOUSE_PLAYERS": "off",
        "SPIDER_GRADED_DEALS": "0",
    }
    with _process(
        ["app", "serve", "--workers", str(workers)], defaults | settings, "/api/v1/daily", checkout
    ) as server:
        wait_until_quiet(server)
        yield server


def wait_until_quiet(server: Server) -> None:
    """The expert may still be compiling, or playing the house's games."""
    processes = psutil.Process(server.pid).children(recursive=True)
    while True:
        before = sum(each.cpu_times().user for each in processes)
        time.sleep(1)
        if sum(each.cpu_times().user for each in processes) - before < 0.05:
            return


@contextmanager
def empty_server() -> Iterator[Server]:
    with _process(["uvicorn", "benchmarks.empty_app:app", "--no-access-log"], {}, "/") as server:
        yield server


@contextmanager
def _process(
    arguments: list[str], settings: dict[str, str], ready_path: str, checkout: Path | None = None
) -> Iterator[Server]:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    url, command = f"http://127.0.0.1:{port}", [sys.executable, "-m", *arguments, "--port", str(port)]
    with (
        tempfile.TemporaryFile("w+") as log,
        subprocess.Popen(command, env=os.environ | settings, cwd=checkout, stdout=log, stderr=log) as process,
    ):
        try:
            while not _answers(url + ready_path):
                if process.poll() is not None:
                    log.seek(0)
                    raise click.ClickException(f"The server stopped: {log.read()}")
                time.sleep(0.3)
            yield Server(url, process.pid, settings, checkout)
        finally:
            process.terminate()


def _answers(url: str) -> bool:
    try:
        return httpx.get(url).is_success
    except httpx.TransportError:
        return False
