"""Spans of time whose whole days are those of a time zone, and so last 23 or 25 hours when its clocks change.

Without a zone, every day has 24 hours.
"""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from app.core.clock import DAY, Millis, as_datetime, as_millis


def after(moment: Millis, span: Millis, zone: str | None) -> Millis:
    """`span` may be negative."""
    days = int(span / DAY)
    if not (days and zone):
        return moment + span
    return as_millis((_local(moment, zone) + timedelta(days=days)).astimezone(UTC)) + span - days * DAY


def span_between(start: Millis, end: Millis, zone: str | None) -> Millis:
    """The span that `after` takes from `start` to `end`."""
    if not zone:
        return end - start
    # Two times of one zone are subtracted as its clocks show them.
    days = int((_local(end, zone) - _local(start, zone)) / timedelta(days=1))
    return days * DAY + end - after(start, days * DAY, zone)


def _local(moment: Millis, zone: str) -> datetime:
    return as_datetime(moment).astimezone(ZoneInfo(zone))
