"""Time is whole milliseconds since 1970 in UTC, in memory and in the database alike.

SQLite would lose the offset of a timestamp. The clock is passed in, so that tests can move it.
"""

import time
from collections.abc import Callable
from datetime import UTC, date, datetime, timedelta, tzinfo

Millis = int
Clock = Callable[[], Millis]

SECOND: Millis = 1000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def system_clock() -> Millis:
    return time.time_ns() // 1_000_000


def as_datetime(moment: Millis) -> datetime:
    return _EPOCH + timedelta(milliseconds=moment)


def as_millis(moment: datetime) -> Millis:
    return (moment - _EPOCH) // timedelta(milliseconds=1)


def day_at(moment: Millis, zone: tzinfo) -> date:
    return as_datetime(moment).astimezone(zone).date()


def start_of(day: date, zone: tzinfo) -> Millis:
    """Local midnight. Where the clocks skip midnight, this is the moment they do."""
    return int(datetime(day.year, day.month, day.day, tzinfo=zone).timestamp()) * SECOND


def clock_time(elapsed_ms: int) -> str:
    """`6:42`, or `1:06:42`."""
    minutes, seconds = divmod(elapsed_ms // SECOND, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
