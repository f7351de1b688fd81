"""Limits how many requests one caller has under way. The rest wait in that caller's own queue."""

import asyncio
import time
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from app.core.errors import RateLimited

# A whole school behind one address may open its slips at once.
MOST_WAITING = 2000
MOST_WAITING_BYTES = 16 * 1024 * 1024
# A slot is freed after this long, so that a slow request cannot block its caller's queue.
LONGEST_HOLD_SECONDS = 2.0
# A request during which the process used this much CPU is heavy.
_HEAVY_SECONDS = 0.01
_LONGEST_PAUSE_SECONDS = 0.25


@dataclass(slots=True)
class _Queue:
    key: str
    under_way: int = 0
    waiting: deque[asyncio.Future[None]] = field(default_factory=deque)


class WaitingBodies:
    """Counts the bytes of each caller's request bodies that are arriving or waiting for a slot."""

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
    """A semaphore for each caller."""

    def __init__(self, at_a_time: int, *, always_pause: bool = False) -> None:
        """A heavy request's slot is handed on after a pause if others wait for it, or with `always_pause`."""
        self.always_pause = always_pause
        self._at_a_time = at_a_time
        self._queues: dict[str, _Queue] = {}

    async def acquire(self, key: str) -> "Slot":
        queue = self._queues.get(key) or self._queues.setdefault(key, _Queue(key))
        if queue.under_way < self._at_a_time:
            queue.under_way += 1
            return Slot(self, queue)
        if len(queue.waiting) >= MOST_WAITING:
            raise RateLimited
        queue.waiting.append(admitted := asyncio.get_running_loop().create_future())
        try:
            await admitted
        except asyncio.CancelledError:
            # A request may be cancelled after it was given the slot, and before it woke.
            if not admitted.cancelled():
                self.hand_on(queue)
            raise
        return Slot(self, queue)

    def hand_on(self, queue: _Queue) -> None:
        while queue.waiting:
            if not (admitted := queue.waiting.popleft()).cancelled():
                admitted.set_result(None)
                return
        queue.under_way -= 1
        if not queue.under_way:
            del self._queues[queue.key]


class Slot:
    def __init__(self, slots: Slots, queue: _Queue) -> None:
        self._slots, self._queue, self._loop = slots, queue, asyncio.get_running_loop()
        # Not the event loop's clock, which stands still while a request blocks the loop.
        self._began, self._cpu_before = time.monotonic(), time.process_time()
        self._expiry: asyncio.TimerHandle | None = self._loop.call_later(LONGEST_HOLD_SECONDS, self.release)

    def release(self) -> None:
        """After a heavy request the slot stays shut for as long again, which leaves other callers half the time."""
        if not self._expiry:
            return
        self._expiry.cancel()
        self._expiry = None
        heavy = time.process_time() - self._cpu_before > _HEAVY_SECONDS
        pausing = heavy and (self._queue.waiting or self._slots.always_pause)
        pause = min(time.monotonic() - self._began, _LONGEST_PAUSE_SECONDS) if pausing else 0
        # The pause starts in the loop's next iteration, when its clock has caught up. That also lets requests
        # that have just arrived join the queue, instead of each finding the slot free.
        self._loop.call_soon(self._loop.call_later, pause, self._slots.hand_on, self._queue)
