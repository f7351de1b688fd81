"""The scheduler of all background work. Every web worker runs one, beside its requests."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Protocol

import structlog
from sqlalchemy import Connection

from app.core.clock import SECOND, Millis
from app.core.errors import TryLater, Unavailable
from app.core.jobs import queue
from app.core.jobs.kinds import RECURRING, URGENT, JobKind, JobLane
from app.core.jobs.queue import Job
from app.core.services import Services

# Given the job's key, it may return a time at which to run again. It must be safe to run early, and twice at once.
Handler = Callable[[Services, str], Awaitable[Millis | None]]

POLL_SECONDS = 0.5
# Kinds share a lane by time and not by number of jobs, or many quick jobs would each wait for a slow one.
SLICE_SECONDS = 5
# A smaller step is a clock's ordinary correction.
_STEP_BACK = 2 * SECOND
_GIVING_BACK_SECONDS = 1
log = structlog.get_logger()


class JobFailed(Exception):
    """A failure whose text holds no secret, and is shown to the operator."""


class Observer(Protocol):
    def count_job_run(self, kind: str, result: str) -> None: ...

    def sample(self) -> None:
        """Called at every poll."""


class JobRunner:
    def __init__(
        self, services: Services, handlers: Mapping[JobKind, Handler], observer: Observer | None
    ) -> None:
        self._services = services
        self._handlers = dict(handlers)
        self._observer = observer
        self._rotation = [kind for kind in JobKind if kind not in URGENT]
        self._seconds_used: defaultdict[JobKind, float] = defaultdict(float)
        self._running: dict[JobLane, asyncio.Task[None]] = {}
        # Settings may have changed while no server ran, and so may the clock.
        self._to_enqueue = [(kind, "") for kind in (JobKind.CLOCK_SET_BACK, *RECURRING, JobKind.GRADED_DEALS)]
        self._last_poll = services.clock(), time.monotonic()
        self._next_look_at_awaited = 0.0

    async def run(self) -> None:
        """Until cancelled, through any outage."""
        waking = self._services.job_added
        try:
            while True:
                waking.clear()
                try:
                    await self._poll()
                except Unavailable:
                    await asyncio.sleep(1)
                except Exception:
                    log.exception("jobs not read")
                    await asyncio.sleep(30)
                with suppress(TimeoutError):
                    async with asyncio.timeout(POLL_SECONDS):
                        await waking.wait()
        finally:
            for task in self._running.values():
                task.cancel()
            await asyncio.gather(*self._running.values(), return_exceptions=True)

    async def _poll(self) -> None:
        db, clock = self._services.db, self._services.clock
        if self._observer:
            self._observer.sample()
        self._notice_clock_set_back()
        if self._to_enqueue:
            await db.write(self._enqueue)
            self._to_enqueue.clear()
        await self._wake_requests()
        if not (possible := [kind for kind in (*URGENT, *self._rotation) if self._can_run(kind)]):
            return
        for kind in await db.read(partial(queue.due_kinds, kinds=possible, now=clock())):
            claim = partial(queue.claim, kind=kind, now=clock(), awaited=self._awaited(kind))
            if self._can_run(kind) and (job := await db.write(claim)):
                task = self._running[kind.lane] = asyncio.create_task(self._hold(job))
                task.add_done_callback(lambda _: self._services.job_added.set())

    def _awaited(self, kind: JobKind) -> list[str]:
        """The keys of the jobs that a request in this worker is waiting for."""
        return [key for label, key in self._services.awaited_jobs if label == kind.label]

    async def _wake_requests(self) -> None:
        """One read serves all the requests that wait. It is made after each job, and for other workers' on a timer."""
        if time.monotonic() < self._next_look_at_awaited:
            return
        self._next_look_at_awaited = time.monotonic() + POLL_SECONDS
        services = self._services
        labels = {label for label, _ in services.awaited_jobs}
        for kind in (kind for kind in JobKind if kind.label in labels):
            ended = partial(queue.ended_among, kind=kind, keys=self._awaited(kind), now=services.clock())
            for key in await services.db.read(ended):
                if has_ended := services.awaited_jobs.pop((kind.label, key), None):
                    has_ended.set()

    def _notice_clock_set_back(self) -> None:
        """No job could notice it, as they are all due later then. The key is the step, in milliseconds."""
        before, ticks_before = self._last_poll
        now, ticks = self._last_poll = self._services.clock(), time.monotonic()
        if now < before - _STEP_BACK:
            step = before - now + round((ticks - ticks_before) * SECOND)
            self._to_enqueue.append((JobKind.CLOCK_SET_BACK, str(step)))

    def _enqueue(self, connection: Connection) -> None:
        for kind, key in self._to_enqueue:
            queue.enqueue(connection, kind, key, self._services.clock(), afresh=True)

    def _charge(self, kind: JobKind, seconds: float) -> None:
        self._seconds_used[kind] += seconds
        if kind in self._rotation and self._seconds_used[kind] >= SLICE_SECONDS:
            del self._seconds_used[kind]
            self._rotation.remove(kind)
            self._rotation.append(kind)

    def _can_run(self, kind: JobKind) -> bool:
        lane_is_free = kind.lane not in self._running or self._running[kind.lane].done()
        return (
            lane_is_free
            and kind in self._handlers
            and (not kind.need or self._services.engine.has(kind.need))
        )

    async def _hold(self, job: Job) -> None:
        """If the result cannot be written, the lease runs out and the job is run again."""
        db, clock = self._services.db, self._services.clock
        renewing, began = asyncio.create_task(self._renew(job)), time.monotonic()
        try:
            with suppress(Unavailable):
                await self._attempt(job)
        except asyncio.CancelledError:
            with suppress(Unavailable, TimeoutError):
                async with asyncio.timeout(_GIVING_BACK_SECONDS):
                    await db.write(partial(queue.give_back, job=job, now=clock()))
            raise
        finally:
            renewing.cancel()
            self._charge(job.kind, time.monotonic() - began)
            self._next_look_at_awaited = 0

    async def _attempt(self, job: Job) -> None:
        services, label = self._services, job.kind.label
        try:
            again_at = await self._handlers[job.kind](services, job.key)
        except Exception as error:
            # Neither the key nor just any error's text, which may hold a challenge's secret id.
            is_expected = isinstance(error, TryLater | JobFailed)
            cause = str(error) if is_expected else type(error).__name__
            log.warning("job failed", kind=label, attempt=job.attempts, cause=cause, exc_info=not is_expected)
            result = "retried" if job.will_be_retried else "failed"
            record = partial(queue.fail, job=job, error=cause, now=services.clock())
        else:
            result, record = "done", partial(queue.finish, job=job, again_at=again_at)
        if self._observer:
            self._observer.count_job_run(label, result)
        await services.db.write(record)

    async def _renew(self, job: Job) -> None:
        while True:
            await asyncio.sleep(queue.LEASE / SECOND / 3)
            with suppress(Unavailable):
                await self._services.db.write(partial(queue.renew, job=job, now=self._services.clock()))
