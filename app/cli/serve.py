"""`spider-daily serve`."""

import os
import socket
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import click
import structlog
import uvicorn
from uvicorn.supervisors import Multiprocess

from app.cli.setup import load_settings, migrate_with_backup, one_line_errors, shown_url
from app.core.db.urls import parse_url
from app.core.settings import Settings
from app.main import worker_app
from app.web.monitoring.logs import configure_logging
from app.web.monitoring.metrics import Metrics, serve_metrics
from app.web.monitoring.site_metrics import SiteMetrics
from app.web.server.protocol import BoundedProtocol
from app.web.server.stopping import GRACE_SECONDS

_OPEN_FILES = 16384


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 serves other machines too.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(1, 65535))
@click.option("--workers", default=1, show_default=True, type=click.IntRange(1, 64), help="Web processes.")
def serve(host: str, port: int, workers: int) -> None:
    """Migrate the database, then serve the pages and the API."""
    settings = load_settings()
    configure_logging(settings.log_level)
    with _listening_on(host, port):
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    with listener:
        url = parse_url(settings.database_url)
        with one_line_errors(url):
            migrate_with_backup(url, structlog.get_logger().warning)
        _run(
            settings,
            listener,
            workers,
            f"http://{f'[{host}]' if ':' in host else host}:{port}",
            shown_url(url),
        )


def _run(settings: Settings, listener: socket.socket, workers: int, address: str, database: str) -> None:
    _allow_many_connections()
    options: dict[str, Any] = {
        "workers": workers,
        "log_config": None,
        "access_log": False,
        "server_header": False,
        "http": BoundedProtocol,
        "ws": "none",
        "proxy_headers": bool(settings.trusted_proxies),
        "forwarded_allow_ips": settings.trusted_proxies,
        # Longer than httpx keeps an idle connection, or a bot's request could meet one that is just closing.
        "timeout_keep_alive": 15,
        "timeout_graceful_shutdown": GRACE_SECONDS,
        # A busy worker is slow to answer its supervisor, which must not take it for a dead one.
        "timeout_worker_healthcheck": 30,
    }

    def start_metrics_and_log(metrics_source: Metrics | Path | None) -> None:
        if settings.metrics_port and metrics_source:
            with _listening_on(settings.metrics_host, settings.metrics_port):
                serve_metrics(
                    settings.metrics_host, settings.metrics_port, metrics_source, SiteMetrics(settings)
                )
        structlog.get_logger().info("serving", address=address, database=database, workers=workers)

    if workers == 1:
        metrics = Metrics() if settings.metrics_port else None
        start_metrics_and_log(metrics)
        try:
            uvicorn.Server(uvicorn.Config(worker_app(metrics), **options)).run([listener])
        except KeyboardInterrupt:
            return
    else:
        with tempfile.TemporaryDirectory(prefix="spider-metrics-") as folder:
            start_metrics_and_log(Path(folder))
            Multiprocess(uvicorn.Config("app.main:worker_app", factory=True, **options), [listener]).run()


def _allow_many_connections() -> None:
    """The usual 1,024 open files would run out long before the limit on event streams is met."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(_OPEN_FILES, hard)), hard))


@contextmanager
def _listening_on(host: str, port: int) -> Iterator[None]:
    try:
        yield
    except (OSError, TypeError, UnicodeError) as error:
        code = getattr(error, "errno", None)
        reason = os.strerror(code) if code and code > 0 else "that is not an address of this machine"
        raise click.ClickException(f"cannot listen on {host}, port {port}: {reason}") from None
