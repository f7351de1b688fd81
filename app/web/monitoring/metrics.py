"""Prometheus metrics. They are served on a port of their own, never on the public one."""

import os
from collections.abc import Callable
from pathlib import Path

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, multiprocess, start_http_server
from prometheus_client.registry import Collector

# With this set when a process starts, prometheus_client keeps that process's values in files there.
FOLDER_VARIABLE = "PROMETHEUS_MULTIPROC_DIR"
_METHODS = ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE")
_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5, 15)


class Metrics:
    """One worker's."""

    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        self._requests = Counter(
            "spider_requests", "Answers", ["method", "route", "status"], registry=registry
        )
        self._seconds = Histogram(
            "spider_request_seconds", "Time to the first byte", ["route"], buckets=_SECONDS, registry=registry
        )
        self._streams = Gauge(
            "spider_event_streams", "Open streams", multiprocess_mode="livesum", registry=registry
        )
        self._queued = Gauge(
            "spider_solver_jobs",
            "Searches waiting or under way",
            multiprocess_mode="livesum",
            registry=registry,
        )
        self._job_runs = Counter(
            "spider_job_runs", "Runs of background jobs", ["kind", "result"], registry=registry
        )
        self._readings: dict[Gauge, Callable[[], int]] = {}

    def count_request(self, method: str, route: str, status: int, seconds: float) -> None:
        self._requests.labels(method if method in _METHODS else "other", route, status).inc()
        self._seconds.labels(route).observe(seconds)

    def count_job_run(self, kind: str, result: str) -> None:
        self._job_runs.labels(kind, result).inc()

    def watch(self, open_streams: Callable[[], int], queued_searches: Callable[[], int]) -> None:
        _forget_dead_workers()
        self._readings = {self._streams: open_streams, self._queued: queued_searches}

    def sample(self) -> None:
        """With several workers, a gauge cannot be read at the scrape: that happens in another process."""
        for gauge, reading in self._readings.items():
            gauge.set(reading())


def _forget_dead_workers() -> None:
    """A crashed worker's gauges would stay in the sum, so the worker that replaces it removes them."""
    folder = os.environ.get(FOLDER_VARIABLE)
    for file in Path(folder).glob("gauge_live*.db") if folder and os.name == "posix" else ():
        pid = int(file.stem.rpartition("_")[2])
        try:
            os.kill(pid, 0)
        except ProcessLookupError:
            file.unlink(missing_ok=True)


def serve_metrics(host: str, port: int, source: Metrics | Path, site: Collector) -> None:
    """Serve one worker's metrics, or the sum over all the workers that will be started with folder `source`."""
    if isinstance(source, Metrics):
        registry = source.registry
    else:
        os.environ[FOLDER_VARIABLE] = str(source)
        multiprocess.MultiProcessCollector(registry := CollectorRegistry(), str(source))  # type: ignore[no-untyped-call]
    registry.register(site)
    start_http_server(port, host, registry)
