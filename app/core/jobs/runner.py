"""Running jobs in a web worker, beside its requests."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from functools import partial

import structlog

from app.core.clock import SECOND, Millis
from app.core.errors import TryLater, Unavailable
from app.core.jobs import queue
from app.core.jobs.kinds import URGENT, JobKind, JobLane
from app.core.jobs.queue import Job
from app.core.services import Services

# Given the job's key, it may return a time at which to run again. It must be safe to run twice, also at once.
Handler = Callable[[Services, str], Awaitable[Millis | None]]

POLL_SECONDS = 0.5
# A turn is a time and not one job, or many quick jobs would each wait for a slow one.
TURN_SECONDS = 5
_GIVING_BACK_SECONDS = 1
log = structlog.get_logger()


class JobRunner:
    def __init__(
        self,
        services: Services,
        handlers: Mapping[JobKind, Handler],
        count_run: Callable[[str, str], None] | None = None,
    ) -> None:
        self._services = services
        self._handlers = dict(handlers)
        self._count_run = count_run or (lambda kind, result: None)
        self._turns = [kind for kind in JobKind if kind not in URGENT]
        self._seconds_used: defaultdict[JobKind, float] = defaultdict(float)
        self._running: dict[JobLane, asyncio.Task[None]] = {}

    async def run(self, at_start: list[JobKind]) -> None:
        """Until cancelled, through any outage. The jobs `at_start` are run afresh, as settings may have changed."""
        waking, started = self._services.job_added, False
        try:
            while True:
                waking.clear()
                try:
                    started = started or await self._enqueue(at_start)
                    await self._fill_lanes()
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

    async def _enqueue(self, kinds: list[JobKind]) -> bool:
        db, now = self._services.db, self._services.clock()
        for kind in kinds:
            await db.write(partial(queue.enqueue, kind=kind, key="", due_at=now, afresh=True))
        return True

    async def _fill_lanes(self) -> None:
        db, clock = self._services.db, self._services.clock
        if not (possible := [kind for kind in (*URGENT, *self._turns) if self._can_run(kind)]):
            return
        for kind in await db.read(partial(queue.due_kinds, kinds=possible, now=clock())):
            if self._can_run(kind) and (job := await db.write(partial(queue.claim, kind=kind, now=clock()))):
                task = self._running[kind.lane] = asyncio.create_task(self._hold(job))
                task.add_done_callback(lambda _: self._services.job_added.set())

    def _charge(self, kind: JobKind, seconds: float) -> None:
        self._seconds_used[kind] += seconds
        if kind in self._turns and self._seconds_used[kind] >= TURN_SECONDS:
            del self._seconds_used[kind]
            self._turns.remove(kind)
            self._turns.append(kind)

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

    async def _attempt(self, job: Job) -> None:
        services, label = self._services, job.kind.label
        try:
            again_at = await self._handlers[job.kind](services, job.key)
        except Exception as error:
            # Not the key, which may be a challenge's secret id.
            cause = type(error).__name__
            log.warning(
                "job failed",
                kind=label,
                attempt=job.attempts,
                cause=cause,
                exc_info=not isinstance(error, TryLater),
            )
            self._count_run(label, "retried" if job.attempts < queue.MAX_ATTEMPTS else "failed")
            await services.db.write(partial(queue.fail, job=job, error=cause, now=services.clock()))
        else:
            self._count_run(label, "done")
            await services.db.write(partial(queue.finish, job=job, again_at=again_at))

    async def _renew(self, job: Job) -> None:
        while True:
            await asyncio.sleep(queue.LEASE / SECOND / 3)
            with suppress(Unavailable):
                await self._services.db.write(partial(queue.renew, job=job, now=self._services.clock()))
