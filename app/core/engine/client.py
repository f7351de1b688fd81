"""The engine's client: bounded queues in front of a child process that is kept alive."""

import asyncio
import contextlib
import logging
from dataclasses import dataclass, field
from typing import Any, cast, get_args

from app.core import reasons
from app.core.engine.child import Child, ChildGone
from app.core.errors import NotReady
from spider_daily.rules.actions import Play
from spider_daily.rules.layouts import Layout
from spider_daily.rules.modes import Mode
from spider_daily.rules.positions import Position
from spider_daily.rules.records import Record
from spider_engine.expert.answers import Advice, Decision, Grade, Level, Report
from spider_engine.expert.sight import SeenGame, Sight, Stretch
from spider_engine.process.protocol import LANES, Cancel, Component, Lane, Loaded, Reply, Request
from spider_engine.solver.answers import Proof, Review, SearchResult

logger = logging.getLogger(__name__)

# A child that takes longer than this to start, or this much longer than a request's own limit, has hung.
START_SECONDS = 300.0
GRACE_SECONDS = 30.0
# For work that is counted rather than timed. It allows for a slow and busy machine.
_COUNTED_WORK_SECONDS = 300.0
# Hints take milliseconds, and a whole class may ask at once.
_QUEUE_FACTOR: dict[Lane, int] = {"hint": 8}
_FIRST_PAUSE, _LONGEST_PAUSE = 0.1, 30.0


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class _Call:
    request: Request
    seconds: float
    answer: asyncio.Future[Any]


@dataclass(slots=True)
class _Queue:
    waiting: list[_Call] = field(default_factory=list)
    running: _Call | None = None
    added: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def calls(self) -> list[_Call]:
        return [*self.waiting, self.running] if self.running else self.waiting


class EngineClient:
    """A lane runs one request at a time, the shortest first, so that a deal never waits for a row of reviews.

    `queue_limit` is for each lane, and counts the running one too.
    """

    def __init__(self, queue_limit: int = 16) -> None:
        self._queue_limit = queue_limit
        self._queues = {lane: _Queue() for lane in LANES}
        self._loaded = {component: asyncio.Event() for component in get_args(Component)}
        self._child: Child | None = None
        self._supervisor: asyncio.Task[None] | None = None
        self.failed_starts = 0
        """How many processes in a row have ended before they had loaded everything."""

    def has(self, component: Component) -> bool:
        return self._loaded[component].is_set()

    @property
    def pid(self) -> int | None:
        return self._child.pid if self._child else None

    @property
    def queued(self) -> int:
        return sum(len(queue.calls) for queue in self._queues.values())

    async def start(self) -> None:
        """Launch the child, without waiting for it to compile or load its kernels."""
        if self._supervisor is None:
            self._launch()
            self._supervisor = asyncio.create_task(self._supervise())

    async def wait_for(self, component: Component) -> None:
        while not self.has(component):
            await self._loaded[component].wait()

    async def close(self) -> None:
        supervisor, self._supervisor = self._supervisor, None
        if supervisor:
            supervisor.cancel()
            await asyncio.wait([supervisor])
        await self._retire()

    async def analyse(self, mode: Mode, layout: Layout, position: Position, seconds: float) -> SearchResult:
        request = Request("solver", "search", "analyse", (mode, layout, position, seconds))
        return cast("SearchResult", await self._ask(request, seconds))

    async def prove_deal(
        self, mode: Mode, *, secret: bool, shorten_seconds: float, background: bool = False
    ) -> Proof:
        """A random seed that the solver has won."""
        request = Request(
            "solver", "background" if background else "search", "prove_deal", (mode, secret, shorten_seconds)
        )
        return cast("Proof", await self._ask(request, shorten_seconds))

    async def review(self, record: Record, seconds: float) -> Review:
        return cast(
            "Review", await self._ask(Request("solver", "search", "review", (record, seconds)), seconds)
        )

    async def luck(self, record: Record) -> float:
        return cast(
            "float",
            await self._ask(Request("solver", "background", "luck", (record,)), _COUNTED_WORK_SECONDS),
        )

    async def advise(self, sight: Sight, idea: int) -> Advice:
        return cast("Advice", await self._ask(Request("expert", "hint", "advise", (sight, idea)), 0))

    async def report(self, game: SeenGame) -> Report:
        return cast(
            "Report", await self._ask(Request("expert", "report", "report", (game,)), _COUNTED_WORK_SECONDS)
        )

    async def judge(self, mode: Mode, stretch: Stretch) -> Decision:
        """One decision, which passes the whole reports that wait."""
        return cast("Decision", await self._ask(Request("expert", "report", "judge", (mode, stretch)), 0))

    async def grade(self, mode: Mode, layout: Layout, *, background: bool) -> Grade:
        request = Request("expert", "background" if background else "report", "grade", (mode, layout))
        return cast("Grade", await self._ask(request, _COUNTED_WORK_SECONDS))

    async def play_house(self, mode: Mode, layout: Layout, level: Level) -> tuple[Play, ...]:
        request = Request("expert", "background", "play_house", (mode, layout, level))
        return cast("tuple[Play, ...]", await self._ask(request, _COUNTED_WORK_SECONDS))

    async def agreement(self, record: Record) -> float | None:
        request = Request("expert", "background", "agreement", (record,))
        return cast("float | None", await self._ask(request, _COUNTED_WORK_SECONDS))

    async def _ask(self, request: Request, seconds: float) -> object:
        queue = self._queues[request.lane]
        if not self.has(request.component):
            raise NotReady(reasons.SOLVER_STARTING(), retry_after=2)
        if len(queue.calls) >= self._queue_limit * _QUEUE_FACTOR.get(request.lane, 1):
            raise NotReady(reasons.SOLVER_BUSY(), retry_after=2)
        call = _Call(request, seconds, asyncio.get_running_loop().create_future())
        queue.waiting.append(call)
        queue.added.set()
        try:
            answer = await call.answer
        finally:
            # A cancelled caller gives up its place. If its request has begun, `_reply_to` has it stopped.
            with contextlib.suppress(ValueError):
                queue.waiting.remove(call)
        if isinstance(answer, Exception):
            raise answer
        return answer

    def _launch(self) -> None:
        try:
            self._child = Child()
        except OSError as error:
            logger.error("The engine's process could not be started: %s", error)

    async def _supervise(self) -> None:
        while True:
            if child := self._child:
                await self._watch(child)
            self.failed_starts = 0 if all(map(self.has, self._loaded)) else self.failed_starts + 1
            if child:
                await self._retire()
                logger.warning("The engine's process ended (%d); starting another.", child.exit_code.result())
            await asyncio.sleep(min(_FIRST_PAUSE * 2 ** min(self.failed_starts, 10), _LONGEST_PAUSE))
            self._launch()

    async def _watch(self, child: Child) -> None:
        """Serve requests until the child dies, even while idle, or hangs."""
        replies: dict[Lane, asyncio.Queue[object]] = {lane: asyncio.Queue() for lane in LANES}
        loops = [self._receive(child, replies), *(self._serve(child, lane, replies[lane]) for lane in LANES)]
        tasks = [asyncio.create_task(loop) for loop in loops]
        endings: list[asyncio.Future[Any]] = [*tasks, child.exit_code]
        try:
            await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()

    async def _receive(self, child: Child, replies: dict[Lane, asyncio.Queue[object]]) -> None:
        with contextlib.suppress(ChildGone, TimeoutError):
            async with asyncio.timeout(START_SECONDS) as starting:
                while True:
                    match await child.receive():
                        case Reply(lane, answer):
                            replies[lane].put_nowait(answer)
                        case Loaded(component):
                            self._loaded[component].set()
                            if all(map(self.has, self._loaded)):
                                starting.reschedule(None)

    async def _serve(self, child: Child, lane: Lane, replies: asyncio.Queue[object]) -> None:
        queue = self._queues[lane]
        with contextlib.suppress(ChildGone, TimeoutError):
            while True:
                while not queue.waiting:
                    queue.added.clear()
                    await queue.added.wait()
                call = queue.running = min(queue.waiting, key=lambda waiting: waiting.seconds)
                queue.waiting.remove(call)
                async with asyncio.timeout(call.seconds + GRACE_SECONDS):
                    await child.send(call.request)
                    answer = await _reply_to(call, child, replies)
                queue.running = None
                if not call.answer.done():
                    call.answer.set_result(answer)

    async def _retire(self) -> None:
        for loaded in self._loaded.values():
            loaded.clear()
        for queue in self._queues.values():
            for call in queue.calls:
                if not call.answer.done():
                    call.answer.set_result(NotReady(reasons.SOLVER_INTERRUPTED()))
            queue.running = None
            queue.waiting.clear()
        if self._child:
            await self._child.end()
            self._child = None


async def _reply_to(call: _Call, child: Child, replies: asyncio.Queue[object]) -> object:
    reply = asyncio.create_task(replies.get())
    try:
        await asyncio.wait([reply, call.answer], return_when=asyncio.FIRST_COMPLETED)
        if not reply.done():
            await child.send(Cancel(call.request.lane))
        return await reply
    finally:
        reply.cancel()
