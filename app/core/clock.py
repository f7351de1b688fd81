"""Time is whole milliseconds since 1970 in UTC, in memory and in the database alike."""

import threading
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
# While it is ahead of the system clock, a steady one loses a second in a thousand, until they meet.
_PACE_WHEN_AHEAD = 0.999


def system_clock() -> Millis:
    return time.time_ns() // 1_000_000


class SteadyClock:
    """The system clock, except that when that is set back, this one goes on from where it was."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._reading, self._read_at = 0.0, time.monotonic()

    def __call__(self) -> Millis:
        return self.reach(system_clock())

    def reach(self, moment: Millis) -> Millis:
        """Go forward to `moment`, unless that is past. Returns the time."""
        with self._lock:
            before, self._read_at = self._read_at, time.monotonic()
            self._reading = max(moment, self._reading + (self._read_at - before) * SECOND * _PACE_WHEN_AHEAD)
            return int(self._reading)

    @property
    def ahead(self) -> Millis:
        return self() - system_clock()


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
