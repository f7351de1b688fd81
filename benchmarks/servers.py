"""Servers to measure, each a real process on a throwaway database."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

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


@contextmanager
def database(url: str | None) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        yield url or f"sqlite:///{folder}/spider.db"


@contextmanager
def spider_server(database_url: str, workers: int = 1, **settings: str) -> Iterator[Server]:
    """Logging as by default, and handed over once the solver has proved the dailies and gone quiet."""
    defaults = {
        "SPIDER_DATABASE_URL": database_url,
        "SPIDER_DAYS_AHEAD": "0",
        "SPIDER_RATE_LIMITS": "off",
        "SPIDER_HOUSE_PLAYERS": "off",
        "SPIDER_GRADED_DEALS": "0",
    }
    with _process(
        ["app", "serve", "--workers", str(workers)], defaults | settings, "/api/v1/daily"
    ) as server:
        _wait_until_quiet(server)
        yield server


def _wait_until_quiet(server: Server) -> None:
    """The expert may still be compiling."""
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
def _process(arguments: list[str], settings: dict[str, str], ready_path: str) -> Iterator[Server]:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    url, command = f"http://127.0.0.1:{port}", [sys.executable, "-m", *arguments, "--port", str(port)]
    with (
        tempfile.TemporaryFile("w+") as log,
        subprocess.Popen(command, env=os.environ | settings, stdout=log, stderr=log) as process,
    ):
        try:
            while not _answers(url + ready_path):
                if process.poll() is not None:
                    log.seek(0)
                    raise click.ClickException(f"The server stopped: {log.read()}")
                time.sleep(0.3)
            yield Server(url, process.pid)
        finally:
            process.terminate()


def _answers(url: str) -> bool:
    try:
        return httpx.get(url).is_success
    except httpx.TransportError:
        return False
