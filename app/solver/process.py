"""The solver as a web worker sees it: a bounded queue in front of a child process that is kept alive."""

import asyncio
import contextlib
import logging
from dataclasses import dataclass
from typing import Any, cast

from app.errors import NotReady
from app.rules.layouts import Layout
from app.rules.positions import Position
from app.rules.records import Record
from app.rules.variants import Mode, Variant
from app.solver.child import Child, ChildGone
from app.solver.outcomes import Outcome, Proof, Review

logger = logging.getLogger(__name__)

# A child that takes longer than this to start, or this much longer than a job's own limit, has hung.
START_SECONDS = 300.0
GRACE_SECONDS = 30.0
_FIRST_PAUSE, _LONGEST_PAUSE = 0.1, 30.0


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class _Job:
    name: str
    arguments: tuple[object, ...]
    seconds: float
    answer: asyncio.Future[Any]


class Solver:
    """Jobs run one at a time, the shortest first, so that a deal never waits for a row of reviews.

    `queue_limit` counts the running one too.
    """

    def __init__(self, queue_limit: int = 16) -> None:
        self._queue_limit = queue_limit
        self._waiting: list[_Job] = []
        self._running: _Job | None = None
        self._child: Child | None = None
        self._supervisor: asyncio.Task[None] | None = None
        self._ready = asyncio.Event()
        self._job_added = asyncio.Event()

    @property
    def ready(self) -> bool:
        return self._ready.is_set()

    @property
    def pid(self) -> int | None:
        return self._child.pid if self._child else None

    @property
    def queued(self) -> int:
        return len(self._waiting) + (self._running is not None)

    async def start(self) -> None:
        """Launch the child, without waiting for it to compile or load its kernels."""
        if self._supervisor is None:
            self._launch()
            self._supervisor = asyncio.create_task(self._supervise())

    async def wait_ready(self) -> None:
        while not self.ready:
            await self._ready.wait()

    async def close(self) -> None:
        supervisor, self._supervisor = self._supervisor, None
        if supervisor:
            supervisor.cancel()
            await asyncio.wait([supervisor])
        await self._retire()

    async def analyse(self, variant: Variant, layout: Layout, position: Position, seconds: float) -> Outcome:
        return cast("Outcome", await self._ask("analyse", (variant, layout, position, seconds), seconds))

    async def prove_deal(self, mode: Mode, *, secret: bool, shorten_seconds: float) -> Proof:
        """A random seed that the solver has won."""
        return cast("Proof", await self._ask("prove_deal", (mode, secret, shorten_seconds), shorten_seconds))

    async def review(self, record: Record, seconds: float) -> Review:
        return cast("Review", await self._ask("review", (record, seconds), seconds))

    async def _ask(self, name: str, arguments: tuple[object, ...], seconds: float) -> object:
        if not self.ready:
            raise NotReady("The solver is still starting. Try again in a moment.", retry_after=2)
        if self.queued >= self._queue_limit:
            raise NotReady("The solver is busy. Try again in a moment.", retry_after=2)
        job = _Job(name, arguments, seconds, asyncio.get_running_loop().create_future())
        self._waiting.append(job)
        self._job_added.set()
        try:
            answer = await job.answer
        finally:
            # A cancelled caller gives up its place. If its job has begun, `_serve` still reads the answer.
            with contextlib.suppress(ValueError):
                self._waiting.remove(job)
        if isinstance(answer, Exception):
            raise answer
        return answer

    def _launch(self) -> None:
        try:
            self._child = Child()
        except OSError as error:
            logger.error("The solver's process could not be started: %s", error)

    async def _supervise(self) -> None:
        pause = _FIRST_PAUSE
        while True:
            if child := self._child:
                await self._watch(child)
                pause = _FIRST_PAUSE if self.ready else pause
                await self._retire()
                logger.warning("The solver's process ended (%d); starting another.", child.exit_code.result())
            await asyncio.sleep(pause)
            pause = min(2 * pause, _LONGEST_PAUSE)
            self._launch()

    async def _watch(self, child: Child) -> None:
        """Serve jobs until the child dies, even while idle, or hangs."""
        serving = asyncio.create_task(self._serve(child))
        endings: list[asyncio.Future[Any]] = [serving, child.exit_code]
        try:
            await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
        finally:
            serving.cancel()

    async def _serve(self, child: Child) -> None:
        with contextlib.suppress(ChildGone, TimeoutError):
            async with asyncio.timeout(START_SECONDS):
                await child.receive()
            self._ready.set()
            while True:
                while not self._waiting:
                    self._job_added.clear()
                    await self._job_added.wait()
                job = self._running = min(self._waiting, key=lambda waiting: waiting.seconds)
                self._waiting.remove(job)
                async with asyncio.timeout(job.seconds + GRACE_SECONDS):
                    answer = await child.ask((job.name, job.arguments))
                self._running = None
                if not job.answer.done():
                    job.answer.set_result(answer)

    async def _retire(self) -> None:
        self._ready.clear()
        for job in (self._running, *self._waiting):
            if job and not job.answer.done():
                job.answer.set_result(NotReady("The solver was interrupted. Try again in a moment."))
        self._running = None
        self._waiting.clear()
        if self._child:
            await self._child.end()
            self._child = None
