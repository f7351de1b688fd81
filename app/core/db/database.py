"""The one way into the database from a request: `await db.read(work)` and `await db.write(work)`."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar

import structlog
from sqlalchemy import URL, Connection

from app.core.db import failures, postgres
from app.core.db.batching import BatchWriter
from app.core.db.connections import open_engine, transaction
from app.core.db.gathering import Gatherer
from app.core.db.urls import sqlite_file
from app.core.errors import Unavailable

T = TypeVar("T")
Item = TypeVar("Item")
Work = Callable[[Connection], T]

# For PostgreSQL to answer, the wait for a connection included. SQLite waits only for its lock.
ANSWER_SECONDS = 6.0
# With one more for `write_together`, these are the pool's connections, so no thread waits for one.
_READERS, _WRITERS = 4, 3
log = structlog.get_logger()


class Database:
    """`work` runs in one transaction. It may run again, so it only touches the database."""

    def __init__(self, url: URL) -> None:
        self.engine = open_engine(url)
        # Apart, so that writers who wait for a lock hold up no reader and no move.
        self._readers = ThreadPoolExecutor(_READERS, thread_name_prefix="database-read")
        self._writers = ThreadPoolExecutor(_WRITERS, thread_name_prefix="database-write")
        self._together = ThreadPoolExecutor(1, thread_name_prefix="database-together")
        self._sqlite = BatchWriter(self.engine) if sqlite_file(url) else None
        self.writes = 0
        """How many have been asked for."""
        self._gatherers: dict[object, Gatherer[Any, Any]] = {}

    async def read(self, work: Work[T]) -> T:
        if self._sqlite:
            loop = asyncio.get_running_loop()
            return await self._answer(loop.run_in_executor(self._readers, self._read_sqlite, work))
        return await self._answer(postgres.transact(self.engine, self._readers, work, writing=False))

    async def write(self, work: Work[T], *, brief: bool = False) -> T:
        """Returns once committed. If `work` raises, nothing that it wrote is kept.

        `brief` promises a few statements by key, which may then run on the event loop.
        """
        return await self._write(work, self._writers, brief=brief)

    async def write_together(self, work: Callable[[Connection, list[Item]], Sequence[T]], item: Item) -> T:
        """One `work` serves all the items that wait for it, and gives a result for each.

        It must be brief and wait for no lock, or all of them would.
        """
        if work not in self._gatherers:
            # While PostgreSQL works on one lot, the event loop can answer the last, so smaller lots do better.
            self._gatherers[work] = Gatherer(partial(self._write_all, work), 64 if self._sqlite else 32)
        gatherer: Gatherer[Item, T] = self._gatherers[work]
        return await self._answer(gatherer.submit(item))

    async def close(self) -> None:
        for gatherer in self._gatherers.values():
            await gatherer.close()
        if self._sqlite:
            await self._sqlite.close()
        for threads in (self._readers, self._writers, self._together):
            await asyncio.to_thread(threads.shutdown, cancel_futures=True)
        self.engine.dispose()

    async def _write_all(self, work: Callable[[Connection, list[Item]], T], items: list[Item]) -> T:
        return await self._write(lambda connection: work(connection, items), self._together, brief=True)

    async def _write(self, work: Work[T], threads: ThreadPoolExecutor, *, brief: bool) -> T:
        self.writes += 1
        if self._sqlite:
            return await self._answer(self._sqlite.submit(work, brief=brief))
        return await self._answer(postgres.transact(self.engine, threads, work, writing=True))

    def _read_sqlite(self, work: Work[T]) -> T:
        with transaction(self.engine, writing=False) as connection:
            return work(connection)

    async def _answer(self, pending: Awaitable[T]) -> T:
        try:
            if self._sqlite:
                return await pending
            async with asyncio.timeout(ANSWER_SECONDS):
                return await pending
        except TimeoutError:
            cause = f"no answer in {ANSWER_SECONDS:g} s"
        except Exception as error:
            if not failures.is_outage(error):
                raise
            cause = failures.summary(error)
        log.error("database unavailable", cause=cause)
        raise Unavailable(retry_after=2)
