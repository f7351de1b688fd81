"""Metrics of the site as a whole, read from its database and its backups at each scrape."""

from collections.abc import Iterator

import structlog
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector
from sqlalchemy.exc import DBAPIError

from app.competition.contests.daily_jobs import missing_dailies
from app.core.clock import Clock, as_datetime, day_at, system_clock
from app.core.db import failures
from app.core.db.connections import open_engine, transaction
from app.core.db.urls import parse_url
from app.core.jobs.queue import backlog
from app.core.settings import Settings

log = structlog.get_logger()


class SiteMetrics(Collector):
    def __init__(self, settings: Settings, clock: Clock = system_clock) -> None:
        self._settings, self._clock = settings, clock
        self._engine = open_engine(parse_url(settings.database_url))

    def collect(self) -> Iterator[GaugeMetricFamily]:
        yield from self._of_backups()
        try:
            yield from self._of_database()
        except DBAPIError as error:
            # The workers' own metrics matter most during an outage, so the scrape goes on.
            log.warning("site metrics not read", cause=failures.summary(error))

    def _of_backups(self) -> Iterator[GaugeMetricFamily]:
        if backups := self._settings.backups:
            existing, now = backups.existing(), as_datetime(self._clock())
            latest = next((each.made_at.timestamp() for each in existing if each.made_at <= now), 0)
            yield GaugeMetricFamily("spider_backups", "Backups that are kept", len(existing))
            yield GaugeMetricFamily(
                "spider_last_backup_timestamp_seconds", "When the latest was made", latest
            )

    def _of_database(self) -> Iterator[GaugeMetricFamily]:
        now = self._clock()
        with transaction(self._engine, writing=False) as connection:
            counts = backlog(connection, now)
            missing = missing_dailies(connection, day_at(now, self._settings.timezone))
        jobs = GaugeMetricFamily("spider_jobs", "Background jobs", labels=["kind", "state"])
        for labels, count in counts.items():
            jobs.add_metric(labels, count)
        yield jobs
        yield GaugeMetricFamily("spider_dailies_missing", "Today's dailies that have no deal", len(missing))
