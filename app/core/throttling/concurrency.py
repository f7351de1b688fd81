"""A caller has a few requests under way at a time. The rest of theirs wait in line, where they cost nobody else."""

import asyncio
import time
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from app.core.errors import RateLimited

# A class behind one address may ask for all of a page's files at once.
MOST_WAITING = 2000
MOST_WAITING_BYTES = 16 * 1024 * 1024
# So that a line moves on whatever its first requests wait for.
LONGEST_HOLD_SECONDS = 2.0
_HEAVY_SECONDS = 0.01
_LONGEST_REST_SECONDS = 0.25


@dataclass(slots=True)
class _Line:
    key: str
    under_way: int = 0
    waiting: deque[asyncio.Future[None]] = field(default_factory=deque)


class WaitingBodies:
    """The bytes that each caller has on their way in, or waiting for a turn."""

    def __init__(self) -> None:
        self._bytes: Counter[str] = Counter()

    @contextmanager
    def holding(self, key: str, size: int) -> Iterator[None]:
        if self._bytes[key] + size > MOST_WAITING_BYTES:
            raise RateLimited
        self._bytes[key] += size
        try:
            yield
        finally:
            self._bytes[key] -= size
            if not self._bytes[key]:
                del self._bytes[key]


class Slots:
    def __init__(self, at_a_time: int, *, always_resting: bool = False) -> None:
        """A heavy turn is followed by a rest if others of that caller's are waiting, or else if `always_resting`."""
        self.always_resting = always_resting
        self._at_a_time = at_a_time
        self._lines: dict[str, _Line] = {}

    async def take(self, key: str) -> "Slot":
        line = self._lines.get(key) or self._lines.setdefault(key, _Line(key))
        if line.under_way < self._at_a_time:
            line.under_way += 1
            return Slot(self, line)
        if len(line.waiting) >= MOST_WAITING:
            raise RateLimited
        line.waiting.append(called := asyncio.get_running_loop().create_future())
        await called
        return Slot(self, line)

    def pass_on(self, line: _Line) -> None:
        while line.waiting:
            if not (called := line.waiting.popleft()).cancelled():
                called.set_result(None)
                return
        line.under_way -= 1
        if not line.under_way:
            del self._lines[line.key]


class Slot:
    def __init__(self, turns: Slots, line: _Line) -> None:
        self._turns, self._line, self._loop = turns, line, asyncio.get_running_loop()
        # Not the loop's own time, which stands still while the loop is held up.
        self._began, self._began_working = time.monotonic(), time.process_time()
        self._overdue: asyncio.TimerHandle | None = self._loop.call_later(LONGEST_HOLD_SECONDS, self.end)

    def end(self) -> None:
        """After a heavy turn, the others get as long before this caller's next."""
        if not self._overdue:
            return
        self._overdue.cancel()
        self._overdue = None
        heavy = time.process_time() - self._began_working > _HEAVY_SECONDS
        resting = heavy and (self._line.waiting or self._turns.always_resting)
        rest = min(time.monotonic() - self._began, _LONGEST_REST_SECONDS) if resting else 0
        # From the loop's next round, when its time is right again. Requests that wait for nothing would also
        # each be over before the next had joined the line.
        self._loop.call_soon(self._loop.call_later, rest, self._turns.pass_on, self._line)
