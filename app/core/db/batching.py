"""SQLite's one writer. It commits all waiting writes together, for the price of one sync.

Whatever may take a while happens on a thread. A brief write, such as a move, runs on the event loop: its
statements take microseconds, and on a thread each could wait milliseconds to win back Python's global lock.
"""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from sqlalchemy import Connection, Engine

from app.core.db.connections import transaction
from app.core.db.failures import is_outage

T = TypeVar("T")

MAX_BATCH = 256
# Writes that have not begun by then go to the next batch, so that a move waits for one long write at most.
_BATCH_SECONDS = 0.02


@dataclass(slots=True, eq=False)
class _Write:
    work: Callable[[Connection], Any]
    brief: bool
    answer: asyncio.Future[Any]
    result: Any = None
    error: Exception | None = None


class BatchWriter:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._loop = asyncio.get_running_loop()
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="sqlite-commit")
        self._waiting: list[_Write] = []
        self._writing: asyncio.Task[None] | None = None

    def submit(self, work: Callable[[Connection], T], *, brief: bool) -> asyncio.Future[T]:
        write = _Write(work, brief, self._loop.create_future())
        self._waiting.append(write)
        if not self._writing or self._writing.done():
            self._writing = self._loop.create_task(self._write_all())
        return write.answer

    async def close(self) -> None:
        if self._writing:
            await self._writing
        self._thread.shutdown()

    async def _write_all(self) -> None:
        while self._waiting:
            batch: list[_Write] = []
            try:
                await self._commit(batch)
            except Exception as error:
                # Refusals go too: they may rest on a neighbour's write that is now undone.
                batch = batch or self._take(len(self._waiting))
                for write in batch:
                    write.error = error
            _answer(batch)

    async def _commit(self, batch: list[_Write]) -> None:
        """Fills `batch` once the lock is held, so that those who came meanwhile are in it."""
        with ExitStack() as open_transaction:
            begin = partial(open_transaction.enter_context, transaction(self._engine, writing=True))
            connection = await self._loop.run_in_executor(self._thread, begin)
            batch += self._take(MAX_BATCH)
            for write in batch:
                if write.brief:
                    _attempt(connection, write)
            others = deque(write for write in batch if not write.brief)

            def finish() -> None:
                ends_at = time.monotonic() + _BATCH_SECONDS
                while others:
                    _attempt(connection, others.popleft())
                    if time.monotonic() > ends_at:
                        break
                open_transaction.close()

            try:
                await self._loop.run_in_executor(self._thread, finish)
            finally:
                batch[:] = [write for write in batch if write not in others]
                self._waiting[:0] = others

    def _take(self, most: int) -> list[_Write]:
        self._waiting.sort(key=lambda write: not write.brief)
        taken, self._waiting = self._waiting[:most], self._waiting[most:]
        return taken


def _attempt(connection: Connection, write: _Write) -> None:
    """A savepoint keeps one write's failure from undoing its neighbours."""
    cursor = connection.connection.cursor()
    cursor.execute("SAVEPOINT write")
    try:
        write.result = write.work(connection)
    except Exception as error:
        if is_outage(error):
            # SQLite may have rolled the whole transaction back.
            raise
        write.error = error
        cursor.execute("ROLLBACK TO write")
    cursor.execute("RELEASE write")


def _answer(batch: list[_Write]) -> None:
    for write in batch:
        if write.answer.cancelled():
            continue
        if write.error:
            write.answer.set_exception(write.error)
        else:
            write.answer.set_result(write.result)
